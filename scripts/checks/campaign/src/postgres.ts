import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import type { Machine } from "./machine.js";
import type { Options } from "./options.js";
import { outputOf, until, type Program, type Variables } from "./program.js";
import { Wire } from "./wire.js";

const UNREPLICATED_MS = 1500;

// PostgreSQL refuses to run as root. A change of user clears the signal for a parent's death.
const IS_ROOT = process.getuid?.() === 0;
const AS_NOBODY = ["--reuid=nobody", "--regid=nogroup", "--clear-groups"];
const WRAPPER = ["setpriv", "--pdeathsig", "QUIT", ...(IS_ROOT ? AS_NOBODY : [])];

/** Below those that the system hands out, so that it stays free while the server is down. */
async function freePort(): Promise<number> {
  const port = randomInt(10_000, 20_000);
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return freePort();
    throw error;
  }
  await once(probe.close(), "close");
  return port;
}

/** A scratch server. Unlike that of the tests, it syncs its commits and can be made to crash. */
class Server {
  port = 0;

  constructor(
    readonly program: Program,
    readonly machine: Machine,
  ) {}

  get data(): string {
    return join(this.machine.directory, "data");
  }
}

/** A primary and its synchronous standby, which change places at each failover. */
export class Postgres {
  private primary: Server;
  private standby: Server;
  private replication?: Wire;
  private bin = "";
  private readonly password = randomBytes(12).toString("hex");

  constructor(
    host: (name: string) => [Program, Machine],
    private readonly env: Variables,
    private readonly options: Options,
  ) {
    this.primary = new Server(...host("postgres-0"));
    this.standby = new Server(...host("postgres-1"));
  }

  /** The primary's. */
  get port(): number {
    return this.primary.port;
  }

  get machines(): Machine[] {
    return [this.primary.machine, this.standby.machine];
  }

  url(port = this.port): string {
    return `postgresql://spoke:${this.password}@127.0.0.1:${String(port)}/postgres`;
  }

  async create(): Promise<void> {
    const { env, primary } = this;
    this.bin = await outputOf(env, "pg_config", "--bindir");
    for (const server of [primary, this.standby]) {
      const { directory } = server.machine;
      server.port = await freePort();
      mkdirSync(directory, 0o700);
      writeFileSync(join(directory, "password"), this.password);
      if (!IS_ROOT) continue;
      chmodSync(dirname(directory), 0o711);
      await outputOf(env, "chown", "-R", "nobody", directory);
    }
    const passwordFile = join(primary.machine.directory, "password");
    const access = ["--username", "spoke", "--pwfile", passwordFile, "--auth", "md5"];
    const locale = ["--encoding", "UTF8", "--locale", "C"];
    await this.run("initdb", "-D", primary.data, "--no-sync", ...locale, ...access);
    await this.launch(primary);
    this.replication = await Wire.open(() => this.port);
    await this.replaceStandby();
  }

  /** After SIGQUIT it has written no checkpoint, and has to recover from its log. */
  stopPrimary(signal: "SIGINT" | "SIGQUIT"): Promise<void> {
    return this.primary.program.stop(signal);
  }

  async startPrimary(): Promise<void> {
    await this.launch(this.primary);
    await this.awaitStandby();
  }

  /** The primary dies for good. What it wrote in its last moments never reaches the standby. */
  async losePrimary(): Promise<void> {
    this.replication?.stall();
    await sleep(UNREPLICATED_MS);
    await this.stopPrimary("SIGQUIT");
    this.replication?.cut();
  }

  async promoteStandby(): Promise<void> {
    await this.run("pg_ctl", "promote", "-D", this.standby.data);
    [this.primary, this.standby] = [this.standby, this.primary];
    this.replication?.heal();
    await this.replaceStandby();
  }

  async stop(): Promise<void> {
    for (const { program } of [this.primary, this.standby]) await program.stop("SIGINT");
    this.replication?.close();
  }

  private async replaceStandby(): Promise<void> {
    const { data } = this.standby;
    rmSync(data, { recursive: true, force: true });
    const quickly = ["--checkpoint=fast", "--no-sync", "--no-manifest"];
    await this.run("pg_basebackup", "-D", data, "-d", this.url(), ...quickly);
    writeFileSync(join(data, "standby.signal"), "");
    await this.launch(this.standby);
    await this.awaitStandby();
  }

  private async awaitStandby(): Promise<void> {
    const sql = "SELECT COUNT(*) FROM pg_stat_replication WHERE state = 'streaming'";
    const streams = async () => (await this.run("psql", "-XAtc", sql, this.url())) === "1";
    if (!(await until(streams, this.options.patienceMs))) throw new Error("the standby is behind");
  }

  private launch({ program, machine, data, port }: Server): Promise<void> {
    const settings = {
      // A connection that is left half open keeps its place, and a long campaign leaves many.
      max_connections: "500",
      synchronous_standby_names: this.options.sabotage === "standby" ? "" : "*",
      primary_conninfo: this.replication ? this.url(this.replication.port) : "",
      wal_retrieve_retry_interval: "100ms",
      // PostgreSQL times these by the clock, which jumps.
      wal_sender_timeout: "0",
      wal_receiver_timeout: "0",
      wal_keep_size: "512MB",
    };
    const command = [
      ...[...WRAPPER, ...machine.prefix, join(this.bin, "postgres"), "-D", data],
      ...["-h", "127.0.0.1", "-p", String(port), "-k", ""],
      ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`),
    ];
    return program.start(command, this.env, () => program.complaints.includes("ready to accept"));
  }

  private run(tool: string, ...words: string[]): Promise<string> {
    return outputOf(this.env, "env", "-C", "/", ...WRAPPER, join(this.bin, tool), ...words);
  }
}
