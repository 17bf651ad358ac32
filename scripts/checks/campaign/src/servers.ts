import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { agentOf, editorOf, post, type Answer, type Caller } from "./api.js";
import { CALL_TIMEOUT_MS } from "./client.js";
import { ANSWER_PARTS } from "./history.js";
import type { Machine } from "./machine.js";
import { outputOf, type Program, type Variables } from "./program.js";

// It prints what `answerOf` expects, slowly enough for faults to fall in the middle.
const AGENT = `echo "$SPOKE_RUN_ID" >> executions
for i in $(seq ${String(ANSWER_PARTS)}); do printf '%s:%s→ ' "$SPOKE_RUN_ID" "$i"; sleep 0.25; done`;

/** A hub or a node. */
export interface Server {
  program: Program;
  machine: Machine;
  start(): Promise<void>;
  stop(signal: "SIGKILL" | "SIGTERM"): Promise<void>;
}

export class Hub implements Server, Caller {
  token = "";

  constructor(
    readonly program: Program,
    readonly machine: Machine,
    private readonly flags: string[],
    readonly env: Variables,
  ) {}

  start(): Promise<void> {
    const listen = ["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"];
    const command = [
      ...this.machine.prefix,
      "spoke-hub",
      "serve",
      "--json",
      ...listen,
      ...this.flags,
    ];
    return this.program.start(command, this.env, () => this.port("url") !== undefined);
  }

  stop(signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    return this.program.stop(signal);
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

export class Node implements Server, Caller {
  readonly env: Variables;

  /** Its agents' directory is not on its disk, so that their record outlasts a power cut. */
  readonly directory: string;
  readonly home: string;
  private readonly addressFile: string;
  private address?: { url: string; token: string };

  constructor(
    readonly program: Program,
    readonly machine: Machine,
    env: Variables,
  ) {
    this.directory = `${machine.directory}.work`;
    mkdirSync(this.directory);
    this.home = join(machine.directory, "home");
    this.env = { ...env, SPOKE_HOME: this.home };
    this.addressFile = join(this.home, "node.json");
  }

  /** With `others` at `deny`, a fault that makes the node doubt a signature fails the run. */
  async join(invite: string, urls: string[], others: "deny" | "read"): Promise<void> {
    const { name } = this.program;
    const link = invite.replace(/^.*(?=\/join#)/, urls[0] ?? "");
    await outputOf(this.env, "spoke", "join", link, "--name", name, "--no-start");
    if (urls.length > 1) await outputOf(this.env, "spoke", "hub-url", ...urls);
    await this.start();
    const flags = ["--cwd", this.directory, "--others", others, "--", "sh", "-c", AGENT];
    await outputOf(this.env, "spoke", "agent", "add", agentOf(name), ...flags);
    await outputOf(this.env, "spoke", "agent", "allow", agentOf(name), "operator", "read");
  }

  /** An isolated agent. It writes its record in a checkout, so that comes back as its change. */
  async addEditor(): Promise<void> {
    const project = join(this.directory, "project");
    mkdirSync(project);
    writeFileSync(join(project, "README"), "A project.\n");
    const author = ["-c", "user.name=campaign", "-c", "user.email=campaign@example.com"];
    for (const words of [["init"], ["add", "."], ["commit", "-m", "Begin"]])
      await outputOf(this.env, "git", "-C", project, ...author, ...words);
    const flags = ["--cwd", project, "--isolate", "others", "--others", "deny"];
    const name = editorOf(this.program.name);
    await outputOf(this.env, "spoke", "agent", "add", name, ...flags, "--", "sh", "-c", AGENT);
  }

  async allowEditor(trigger: string): Promise<void> {
    const name = editorOf(this.program.name);
    await outputOf(this.env, "spoke", "agent", "allow", name, trigger, "write");
  }

  async start(): Promise<void> {
    rmSync(this.addressFile, { force: true });
    const command = [...this.machine.prefix, "spoke", "node"];
    await this.program.start(command, this.env, () => existsSync(this.addressFile));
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
