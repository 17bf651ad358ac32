import { rmSync } from "node:fs";
import { join } from "node:path";

import { Client } from "./client.js";
import { Disk } from "./disk.js";
import type { History } from "./history.js";
import { Key } from "./key.js";
import { compilePreload, Machine } from "./machine.js";
import type { Options } from "./options.js";
import { Postgres } from "./postgres.js";
import { outputOf, Program, type Variables } from "./program.js";
import { Hub, Node, type Server } from "./servers.js";
import { Wire } from "./wire.js";

const NODE_DISK_BYTES = 2 ** 30;
const HUB_DISK_BYTES = 2 ** 36;

// Sanitizers exit with 1 by default, which is also how a hub refuses to start.
const SANITIZERS = {
  ASAN_OPTIONS: "exitcode=99:verify_asan_link_order=0",
  UBSAN_OPTIONS: "exitcode=99",
  TSAN_OPTIONS: "halt_on_error=1",
};

function pathWith(bin: string): string {
  return `${bin}:/usr/bin:/bin`;
}

/** Something whose links can be broken. */
export interface Party {
  name: string;
  wires: Wire[];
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
  private preload = "";

  constructor(
    private readonly options: Options,
    private readonly directory: string,
    private readonly history: History,
  ) {
    this.data = join(directory, "hub-0", "data");
    this.env = {
      ...SANITIZERS,
      PATH: pathWith(options.upgradeFrom ?? options.bin),
      HOME: directory,
      SPOKE_HEARTBEAT: `${String(options.heartbeatMs)}ms`,
    };
  }

  async start(): Promise<void> {
    const { options } = this;
    this.preload = await compilePreload(this.directory);
    if (options.store === "postgres") {
      this.postgres = new Postgres((name) => this.host(name), this.env, options);
      await this.postgres.create();
    }
    for (let i = 0; i < this.options.hubs; i++) await this.addHub(`hub-${String(i)}`);
    await Promise.all(this.hubs.map((hub) => hub.start()));

    const params = { invite: await this.invite("admin"), name: "operator" };
    const joined = await this.hubs[0]?.call("invites.accept", params);
    if (joined?.outcome !== "acknowledged") throw new Error("the admin could not join");
    this.token = joined.payload.token ?? "";
    for (const hub of this.hubs) hub.token = this.token;
    if (!options.upgradeFrom) await this.listKey();
    for (let i = 0; i < options.nodes; i++) await this.addNode(`node-${String(i)}`);
  }

  async syncDisks(): Promise<void> {
    for (const { directory } of this.disks) await outputOf(this.env, "sync", "-f", directory);
  }

  /** From its next start, it runs today's programs. */
  upgrade(server: Hub | Node): void {
    server.env.PATH = pathWith(this.options.bin);
  }

  /** As someone might who takes it for a temporary file. */
  deleteHubsLog(): void {
    rmSync(join(this.data, "hub.db-wal"));
  }

  /** It knows these hubs, or else all. Clients begin at different ones. */
  async client(name: string, hubs?: Hub[]): Promise<Client> {
    const wires = await this.wire(name, hubs ?? this.hubsInTurn(), "httpUrl");
    const client = new Client(wires, this.token, this.options.heartbeatMs);
    this.clients.push(client);
    return client;
  }

  /** The wires of a party that speaks HTTP. */
  wiresFor(name: string): Promise<Wire[]> {
    return this.wire(name, this.hubsInTurn(), "httpUrl");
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
    await this.postgres?.stop();
    for (const disk of this.disks) await disk.unmount();
  }

  private get disks(): Disk[] {
    return [...this.hubs, ...this.nodes].flatMap(({ machine }) => machine.disk ?? []);
  }

  private async listKey(): Promise<void> {
    const params = { deviceId: this.key.id, vouches: [] };
    const device = await this.hubs[0]?.call("devices.register", params);
    if (device?.outcome !== "acknowledged") throw new Error("the admin's key was not listed");
  }

  private async addDisk({ machine }: Server, bytes: number): Promise<void> {
    if (!this.options.disks) return;
    machine.disk = new Disk(machine.directory);
    await machine.disk.create(bytes);
  }

  private async addHub(name: string): Promise<void> {
    const flags = ["--data", join(this.directory, name, "data"), "--rate-limit", "0"];
    flags.push("--agent-runs-per-hour", "100000");
    const { postgres } = this;
    if (postgres) {
      const wire = await Wire.open(() => postgres.port);
      this.storeParties.push({ name, wires: [wire] });
      const timeout = `${String(2 * this.options.heartbeatMs)}ms`;
      flags.push("--database", postgres.url(wire.port), "--database-timeout", timeout);
    }
    const hub = new Hub(...this.host(name), flags, { ...this.env });
    this.hubs.push(hub);
    if (!postgres) await this.addDisk(hub, HUB_DISK_BYTES);
  }

  private async addNode(name: string): Promise<void> {
    const node = new Node(...this.host(name), this.env);
    this.nodes.push(node);
    await this.addDisk(node, NODE_DISK_BYTES);
    const wires = await this.wire(name, this.hubsInTurn(), "url");
    const urls = wires.map((wire) => `https://127.0.0.1:${String(wire.port)}`);
    // Release 1.0.0 has no signatures.
    await node.join(await this.invite("member"), urls, this.options.upgradeFrom ? "read" : "deny");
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

  private host(name: string): [Program, Machine] {
    const { patienceMs, sabotage } = this.options;
    const directory = join(this.directory, name);
    const program = new Program(name, `${directory}.log`, patienceMs, (rule, what) => {
      this.history.add({ type: "trouble", rule, what });
    });
    return [program, new Machine(name, directory, this.preload, sabotage)];
  }
}
