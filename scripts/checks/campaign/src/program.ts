import { execFile, execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createWriteStream, type WriteStream } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

export type Variables = Record<string, string>;

const POLL_MS = 100;

/** False if the time ran out first. */
export async function until(
  condition: () => boolean | Promise<boolean>,
  patienceMs: number,
): Promise<boolean> {
  const deadline = Date.now() + patienceMs;
  while (!(await condition())) {
    if (Date.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

export async function outputOf(env: Variables, program: string, ...words: string[]) {
  return (await promisify(execFile)(program, words, { env })).stdout.trim();
}

export function succeeds(env: Variables, program: string, ...words: string[]): Promise<boolean> {
  return outputOf(env, program, ...words).then(
    () => true,
    () => false,
  );
}

/** A server that the campaign starts, harms and starts again. It never outlives the campaign. */
export class Program {
  /** What it has printed on stdout since it was last started. */
  output = "";
  /** The same for stderr, until it was ready. */
  complaints = "";

  private child?: ChildProcess;
  private watched = false;
  private readonly log: WriteStream;

  constructor(
    readonly name: string,
    logFile: string,
    private readonly patienceMs: number,
    private readonly onTrouble: (rule: "crashed" | "stuck", what: string) => void,
  ) {
    this.log = createWriteStream(logFile);
  }

  /** A hub refuses to start while its store is away, so exit code 1 means another try. */
  async start(command: string[], env: Variables, isReady: () => boolean): Promise<void> {
    this.launch(command, env);
    const started = await until(() => {
      if (!this.child) this.launch(command, env);
      return isReady();
    }, this.patienceMs);
    if (!started) throw new Error(`${this.name} did not start; see ${String(this.log.path)}`);
    this.watched = true;
  }

  signal(signal: NodeJS.Signals): void {
    this.child?.kill(signal);
  }

  async stop(signal: NodeJS.Signals): Promise<void> {
    const child = this.child;
    if (!child) return;
    this.watched = false;
    const deadline = setTimeout(() => {
      this.onTrouble("stuck", `${this.name} did not stop on ${signal}`);
      child.kill("SIGKILL");
    }, this.patienceMs);
    child.kill(signal);
    const [code] = (await once(child, "exit")) as [number | null];
    clearTimeout(deadline);
    if (code === 1) this.onTrouble("crashed", `${this.name} failed as it stopped`);
  }

  /** Each write that reaches past this offset of a file fails, as on a full disk. */
  limitFiles(bytes: number | "unlimited"): void {
    // Synchronous, so that the child cannot be reaped, and its id reused, in the meantime.
    const pid = this.child?.pid;
    if (pid) execFileSync("prlimit", ["--pid", String(pid), `--fsize=${String(bytes)}:`]);
  }

  private launch(command: string[], env: Variables): void {
    const wrapper = ["--pdeathsig", "KILL", "env", "--ignore-signal=XFSZ"];
    const child = spawn("setpriv", [...wrapper, ...command], {
      env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.child = child;
    this.output = this.complaints = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => (this.output += text));
    child.stderr.on("data", (bytes: Buffer) => {
      this.log.write(bytes);
      if (!this.watched) this.complaints += bytes.toString();
    });
    child.on("exit", (code, signal) => {
      this.child = undefined;
      this.output = this.complaints = "";
      if (this.watched || !(signal === "SIGKILL" || code === 0 || code === 1)) {
        this.onTrouble("crashed", `${this.name} ended with ${String(signal ?? code)}`);
      }
      this.watched = false;
    });
  }
}
