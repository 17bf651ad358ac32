import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";

import { outputOf, type Program, type Variables } from "./program.js";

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
export class Postgres {
  port = 0;

  private readonly password = randomBytes(12).toString("hex");
  private readonly data: string;
  private bin = "";

  constructor(
    private readonly program: Program,
    private readonly directory: string,
    private readonly env: Variables,
  ) {
    this.data = join(directory, "data");
  }

  async create(): Promise<void> {
    const { directory, env } = this;
    this.bin = await outputOf(env, "pg_config", "--bindir");
    this.port = await freePort();
    const passwordFile = join(directory, "password");
    mkdirSync(directory, 0o700);
    writeFileSync(passwordFile, this.password);
    if (IS_ROOT) {
      chmodSync(dirname(directory), 0o711);
      await outputOf(env, "chown", "-R", "nobody", directory);
    }
    const access = ["--username", "spoke", "--pwfile", passwordFile, "--auth", "md5"];
    const flags = ["-D", this.data, "--no-sync", "--encoding", "UTF8", "--locale", "C", ...access];
    await outputOf(env, "env", ...WRAPPER, join(this.bin, "initdb"), ...flags);
    await this.start();
  }

  start(): Promise<void> {
    const listen = ["-h", "127.0.0.1", "-p", String(this.port), "-k", ""];
    // A connection that is left half open keeps its place, and a long campaign leaves many.
    const flags = ["-D", this.data, ...listen, "-c", "max_connections=500"];
    const command = [...WRAPPER, join(this.bin, "postgres"), ...flags];
    return this.program.start(command, this.env, () =>
      this.program.complaints.includes("ready to accept connections"),
    );
  }

  /** After SIGQUIT it has written no checkpoint, and has to recover from its log. */
  stop(signal: "SIGINT" | "SIGQUIT"): Promise<void> {
    return this.program.stop(signal);
  }

  url(port = this.port): string {
    return `postgresql://spoke:${this.password}@127.0.0.1:${String(port)}/postgres`;
  }
}
