import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

import { Spoke } from "../src/index.js";

const bin = process.env.SPOKE_BIN ?? "";
if (!bin) throw new Error("SPOKE_BIN must name the directory of the built programs");

/** A real hub and node. Both are reached through a relay whose port outlasts the hub's restarts. */
export class Programs {
  readonly directory = mkdtempSync(join(tmpdir(), "spoke-client-"));
  url = "";
  token = "";

  private readonly env = { PATH: `${bin}:/usr/bin:/bin`, SPOKE_HOME: join(this.directory, "home") };
  private readonly data = ["--data", join(this.directory, "hub")];
  private readonly sockets = new Set<Socket>();
  private hub?: ChildProcess;
  private hubPort?: number;

  private readonly relay = createServer((near) => {
    if (this.hubPort === undefined) return void near.destroy();
    const far = connect(this.hubPort, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      this.sockets.add(from);
      from.pipe(to);
      from.on("error", () => to.destroy()).on("close", () => this.sockets.delete(from));
    }
  });

  /** `flags` go to `spoke-hub serve`. */
  constructor(public flags: string[] = []) {}

  async start(): Promise<void> {
    await once(this.relay.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${String((this.relay.address() as AddressInfo).port)}`;
    await this.startHub();
    await this.run("spoke", "join", await this.invite(), "--name", "ben");
    const params = { invite: await this.invite(), name: "ada" };
    const joined = await new Spoke({ url: this.url }).call("invites.accept", params);
    this.token = joined.token;
  }

  async stop(): Promise<void> {
    await this.run("spoke", "stop");
    await this.stopHub("SIGTERM");
    this.cutConnections();
    this.relay.close();
    rmSync(this.directory, { recursive: true });
  }

  async startHub(): Promise<void> {
    const listen = ["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"];
    const flags = [...this.data, ...listen, "--public-url", this.url, "--json"];
    const hub = spawn("spoke-hub", ["serve", ...flags, ...this.flags], {
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.hub = hub;
    const [line] = (await once(hub.stdout, "data")) as [Buffer];
    this.hubPort = Number(
      new URL((JSON.parse(line.toString()) as { httpUrl: string }).httpUrl).port,
    );
  }

  async stopHub(signal: NodeJS.Signals): Promise<void> {
    this.hubPort = undefined;
    if (!this.hub?.kill(signal)) return;
    const [code] = (await once(this.hub, "exit")) as [number | null];
    if (code) throw new Error(`the hub exited with ${String(code)}`);
  }

  async declareRestored(): Promise<void> {
    await this.run("spoke-hub", "restored", ...this.data);
  }

  cutConnections(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  /** It runs a shell script in `directory`. */
  async addAgent(name: string, script: string, others = "read"): Promise<void> {
    const flags = ["--cwd", this.directory, "--others", others];
    await this.run("spoke", "agent", "add", name, ...flags, "--", "sh", "-c", script);
  }

  /** Returns their token. */
  async addAdmin(name: string): Promise<string> {
    const invite = await this.run("spoke-hub", "invite", "--role", "admin", ...this.data);
    const body = JSON.stringify({ invite, name });
    const response = await fetch(`${this.url}/api/invites.accept`, { method: "POST", body });
    return ((await response.json()) as { token: string }).token;
  }

  /** A link for the next device of ben, whose node this is. */
  ownLink(): Promise<string> {
    return this.run("spoke", "open", "--print");
  }

  private invite(): Promise<string> {
    return this.run("spoke-hub", "invite", ...this.data);
  }

  private async run(program: string, ...words: string[]): Promise<string> {
    return (await promisify(execFile)(program, words, { env: this.env })).stdout.trim();
  }
}
