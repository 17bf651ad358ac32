import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

import { agentOf, post, type Answer, type Caller } from "./api.js";
import { CALL_TIMEOUT_MS, Client } from "./client.js";
import { ANSWER_PARTS, type History } from "./history.js";
import { Key } from "./key.js";
import type { Options } from "./options.js";
import { Postgres } from "./postgres.js";
import { outputOf, Program, type Variables } from "./program.js";
import { Wire } from "./wire.js";

// It prints what `answerOf` expects, slowly enough for faults to fall in the middle.
const AGENT = `echo "$SPOKE_RUN_ID" >> executions
for i in $(seq ${String(ANSWER_PARTS)}); do printf '%s:%s→ ' "$SPOKE_RUN_ID" "$i"; sleep 0.25; done`;

// Sanitizers exit with 1 by default, which is also how a hub refuses to start.
const SANITIZERS = {
  ASAN_OPTIONS: "exitcode=99",
  UBSAN_OPTIONS: "exitcode=99",
  TSAN_OPTIONS: "halt_on_error=1",
};

/** Something whose links can be broken. */
export interface Party {
  name: string;
  wires: Wire[];
}

export class Hub implements Caller {
  token = "";

  constructor(
    readonly program: Program,
    private readonly flags: string[],
    private readonly env: Variables,
  ) {}

  start(): Promise<void> {
    const listen = ["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"];
    const command = ["spoke-hub", "serve", "--json", ...listen, ...this.flags];
    return this.program.start(command, this.env, () => this.port("url") !== undefined);
  }

  port(listener: "url" | "httpUrl"): number | undefined {
    const { output } = this.program;
    if (!output.endsWith("\n")) return undefined;
    return Number(new URL((JSON.parse(output) as Record<typeof listener, string>)[listener]).port);
  }

  /** Past every wire. */
  call(method: string, params: object): Promise<Answer> {
    const url = `http://127.0.0.1:${String(this.port("httpUrl"))}/api/${method}`;
    return post(url, this.token, params, CALL_TIMEOUT_MS);
  }
}

export class Node implements Caller {
  private readonly env: Variables;
  private readonly addressFile: string;
  private address?: { url: string; token: string };

  constructor(
    readonly program: Program,
    private readonly directory: string,
    env: Variables,
  ) {
    mkdirSync(directory);
    this.env = { ...env, SPOKE_HOME: join(directory, "home") };
    this.addressFile = join(directory, "home", "node.json");
  }

  async join(invite: string, urls: string[]): Promise<void> {
    const { name } = this.program;
    const link = invite.replace(/^.*(?=\/join#)/, urls[0] ?? "");
    await outputOf(this.env, "spoke", "join", link, "--name", name, "--no-start");
    if (urls.length > 1) await outputOf(this.env, "spoke", "hub-url", ...urls);
    await this.start();
    const flags = ["--cwd", this.directory, "--others", "deny", "--", "sh", "-c", AGENT];
    await outputOf(this.env, "spoke", "agent", "add", agentOf(name), ...flags);
    // So a fault that makes the node doubt a signature, or take it for a replay, fails the run.
    await outputOf(this.env, "spoke", "agent", "allow", agentOf(name), "operator", "read");
  }

  async start(): Promise<void> {
    rmSync(this.addressFile, { force: true });
    await this.program.start(["spoke", "node"], this.env, () => existsSync(this.addressFile));
    this.address = JSON.parse(readFileSync(this.addressFile, "utf8")) as typeof this.address;
  }

  async stop(signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    this.address = undefined;
    await this.program.stop(signal);
  }

  /** As a `spoke` command would, but that starts a node where there is none. */
  async call(method: string, params: object): Promise<Answer> {
    if (!this.address) return { outcome: "unknown", code: "lost" };
    const { url, token } = this.address;
    return post(`${url}/call`, token, { method, params }, CALL_TIMEOUT_MS);
  }

  /** The id of each run that its agent has been started for, as the agent itself wrote it down. */
  executions(): string[] {
    const file = join(this.directory, "executions");
    return existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  }
}

/** The real programs, with a wire of the campaign's own between every two of them. */
export class Cluster {
  readonly hubs: Hub[] = [];
  readonly nodes: Node[] = [];
  readonly parties: Party[] = [];
  /** Each hub's way to PostgreSQL. */
  readonly storeParties: Party[] = [];
  readonly data: string;
  readonly key = new Key();
  postgres?: Postgres;

  private readonly env: Variables;
  private readonly clients: Client[] = [];
  private token = "";

  constructor(
    private readonly options: Options,
    private readonly directory: string,
    private readonly history: History,
  ) {
    this.data = join(directory, "hub-0");
    this.env = {
      ...SANITIZERS,
      PATH: `${options.bin}:/usr/bin:/bin`,
      HOME: directory,
      SPOKE_HEARTBEAT: `${String(options.heartbeatMs)}ms`,
    };
  }

  async start(): Promise<void> {
    if (this.options.store === "postgres") {
      this.postgres = new Postgres(
        this.program("postgres"),
        join(this.directory, "postgres"),
        this.env,
      );
      await this.postgres.create();
    }
    for (let i = 0; i < this.options.hubs; i++) await this.addHub(`hub-${String(i)}`);
    await Promise.all(this.hubs.map((hub) => hub.start()));

    const params = { invite: await this.invite("admin"), name: "operator" };
    const joined = await this.hubs[0]?.call("invites.accept", params);
    if (joined?.outcome !== "acknowledged") throw new Error("the admin could not join");
    this.token = joined.payload.token ?? "";
    for (const hub of this.hubs) hub.token = this.token;
    const device = await this.hubs[0]?.call("devices.register", {
      deviceId: this.key.id,
      vouches: [],
    });
    if (device?.outcome !== "acknowledged") throw new Error("the admin's key was not listed");
    for (let i = 0; i < this.options.nodes; i++) await this.addNode(`node-${String(i)}`);
  }

  /** It knows these hubs, or else all. Clients begin at different ones. */
  async client(name: string, hubs?: Hub[]): Promise<Client> {
    const wires = await this.wire(name, hubs ?? this.hubsInTurn(), "httpUrl");
    const client = new Client(wires, this.token, this.options.heartbeatMs);
    this.clients.push(client);
    return client;
  }

  /** Behind the hubs' backs. */
  async tamper(sql: string): Promise<void> {
    await outputOf(this.env, "sqlite3", "-cmd", ".timeout 60000", join(this.data, "hub.db"), sql);
  }

  async stop(): Promise<void> {
    for (const client of this.clients) client.close();
    await Promise.all(this.nodes.map((node) => node.stop("SIGTERM")));
    await Promise.all(this.hubs.map((hub) => hub.program.stop("SIGTERM")));
    for (const { wires } of [...this.parties, ...this.storeParties]) {
      for (const wire of wires) wire.close();
    }
    await this.postgres?.stop("SIGINT");
  }

  private async addHub(name: string): Promise<void> {
    const flags = ["--data", join(this.directory, name), "--rate-limit", "0"];
    const { postgres } = this;
    if (postgres) {
      const wire = await Wire.open(() => postgres.port);
      this.storeParties.push({ name, wires: [wire] });
      const timeout = `${String(2 * this.options.heartbeatMs)}ms`;
      flags.push("--database", postgres.url(wire.port), "--database-timeout", timeout);
    }
    this.hubs.push(new Hub(this.program(name), flags, this.env));
  }

  private async addNode(name: string): Promise<void> {
    const node = new Node(this.program(name), join(this.directory, name), this.env);
    this.nodes.push(node);
    const wires = await this.wire(name, this.hubsInTurn(), "url");
    const urls = wires.map((wire) => `https://127.0.0.1:${String(wire.port)}`);
    await node.join(await this.invite("member"), urls);
  }

  private invite(role: string): Promise<string> {
    const store = this.postgres ? ["--database", this.postgres.url()] : ["--data", this.data];
    return outputOf(this.env, "spoke-hub", "invite", "--role", role, ...store);
  }

  private hubsInTurn(): Hub[] {
    const first = this.parties.length % this.hubs.length;
    return [...this.hubs.slice(first), ...this.hubs.slice(0, first)];
  }

  private async wire(name: string, hubs: Hub[], listener: "url" | "httpUrl"): Promise<Wire[]> {
    const wires = await Promise.all(hubs.map((hub) => Wire.open(() => hub.port(listener))));
    this.parties.push({ name, wires });
    return wires;
  }

  private program(name: string): Program {
    const log = join(this.directory, `${name}.log`);
    return new Program(name, log, this.options.patienceMs, (rule, what) => {
      this.history.add({ type: "trouble", rule, what });
    });
  }
}
