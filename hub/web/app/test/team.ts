import type { Page } from "@playwright/test";
import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Spoke, type Role } from "../../client/src/index.js";
import { Database } from "./database.js";
import { Tunnel } from "./tunnel.js";

const bin = process.env.SPOKE_BIN ?? "";
if (!bin) throw new Error("SPOKE_BIN must name the directory of the built programs");

/** An agent script that pauses halfway, until the file named by the request's last word exists. */
export const GATED = `read -r line; printf 'First half. '; until [ -e "\${line##* }" ]; do sleep 0.05; done; printf 'Second half.'`;

/** A real hub behind a tunnel, with ada, an admin, and ben, a member. Each has a real node. */
export class Team {
  readonly tunnel = new Tunnel();
  /** How the page begins a command. */
  command = "";
  private directory = "";
  private readonly tokens = new Map<string, string>();
  private readonly homes = new Set<string>();
  private hub?: ChildProcess;
  private database?: Database;
  /** The variables of each machine's commands, and so of its agents. */
  variables: Record<string, string> = {};

  get url(): string {
    return this.tunnel.url;
  }

  get project(): string {
    return join(this.directory, "shop");
  }

  async start(): Promise<void> {
    this.directory = mkdtempSync(join(tmpdir(), "spoke-app-"));
    mkdirSync(this.project);
    if (process.env.SPOKE_TEST_STORE === "postgres") this.database = await Database.create();
    await this.tunnel.open();
    await this.startHub();
    const { fingerprint } = await this.as("").call("hub.identify", { nonce: "n" });
    this.command = `spoke --workspace main@${fingerprint.slice(0, 6)}`;
    const arrive = async (name: string, role: Role) => {
      await this.addMember(name, role);
      await this.spoke(name, "join", await this.ownLink(name));
    };
    await Promise.all([arrive("ada", "admin"), arrive("ben", "member")]);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.homes].map((home) => this.spoke(home, "stop")));
    await this.stopHub("SIGTERM");
    this.tunnel.close();
    await this.database?.drop();
    rmSync(this.directory, { recursive: true });
  }

  async startHub(through: string[] = []): Promise<void> {
    const listen = ["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"];
    const flags = [
      ...this.data(),
      ...listen,
      "--public-url",
      this.url,
      "--ntfy",
      this.url,
      "--chain-depth",
      "2",
      "--json",
    ];
    const hub = spawn("env", [...through, join(bin, "spoke-hub"), "serve", ...flags], {
      env: { ...this.database?.variables },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.hub = hub;
    const [line] = (await once(hub.stdout, "data")) as [Buffer];
    this.tunnel.hubPort = Number(
      new URL((JSON.parse(line.toString()) as { httpUrl: string }).httpUrl).port,
    );
  }

  async stopHub(signal: NodeJS.Signals): Promise<void> {
    this.tunnel.hubPort = undefined;
    if (!this.hub?.kill(signal)) return;
    const [code] = (await once(this.hub, "exit")) as [number | null];
    if (code) throw new Error(`the hub exited with ${code}`);
  }

  /** Restarts the hub on a 16 MiB disk that it alone sees. Returns a path to that disk. */
  async moveToSmallDisk(): Promise<string> {
    await this.stopHub("SIGTERM");
    const data = join(this.directory, "hub");
    renameSync(data, `${data}.before`);
    mkdirSync(data);
    const script = `mount -t tmpfs -o size=16m none "$0" && cp -a "$0.before/." "$0" && exec "$@"`;
    await this.startHub(["unshare", "--map-root-user", "--mount", "sh", "-c", script, data]);
    return `/proc/${String(this.hub?.pid)}/root${data}`;
  }

  async backUp(): Promise<void> {
    const to = ["--to", join(this.directory, "backup")];
    await this.run(join(bin, "spoke-hub"), ["backup", ...this.data(), ...to]);
  }

  async restoreBackup(): Promise<void> {
    await this.stopHub("SIGTERM");
    rmSync(join(this.directory, "hub"), { recursive: true });
    renameSync(join(this.directory, "backup"), join(this.directory, "hub"));
    await this.startHub();
  }

  /** The API, as that member. It signs nothing. */
  as(name: string): Spoke {
    return new Spoke({ url: this.url, token: this.tokens.get(name) });
  }

  /** The command, on the machine called `home`. */
  spoke(home: string, ...words: string[]): Promise<string> {
    this.homes.add(home);
    return this.run(join(bin, "spoke"), words, this.variablesOn(home));
  }

  /** Has a shell on that machine run the line, in the project's directory. */
  paste(home: string, line: string): Promise<string> {
    this.homes.add(home);
    return this.run("sh", ["-c", `cd "$0" && ${line}`, this.project], this.variablesOn(home));
  }

  sql(statements: string): Promise<string> {
    return this.run("sqlite3", [
      "-bail",
      "-cmd",
      ".timeout 60000",
      join(this.directory, "hub", "hub.db"),
      statements,
    ]);
  }

  invite(...flags: string[]): Promise<string> {
    return this.run(join(bin, "spoke-hub"), ["invite", ...this.data(), ...flags]);
  }

  /** No device vouches for whoever uses it. */
  async ownLink(name: string): Promise<string> {
    return (await this.as(name).call("invites.create", { self: true })).url;
  }

  /** A link whose user the member's machine will trust. Without a machine, a plain one. */
  linkFromMachine(name: string): Promise<string> {
    return this.homes.has(name) ? this.spoke(name, "open", "--print") : this.ownLink(name);
  }

  async addMember(name: string, role: Role): Promise<void> {
    const invite = await this.invite("--role", role);
    this.tokens.set(name, (await this.as(name).call("invites.accept", { invite, name })).token);
  }

  async addAgent(owner: string, name: string, script: string, others = "read"): Promise<void> {
    await this.addProgram(owner, name, ["--others", others, "--", "sh", "-c", script]);
  }

  /** An agent that asks for approval to run a command. See coder.mjs. */
  async addCoder(owner: string, name: string): Promise<void> {
    const script = fileURLToPath(new URL("coder.mjs", import.meta.url));
    await this.addProgram(owner, name, [
      "--others",
      "read",
      "--isolate",
      "none",
      "--provider",
      "acp",
      "--",
      process.execPath,
      script,
    ]);
  }

  /** Makes the project a repository, with these files in its one commit. */
  async commit(files: Record<string, string>): Promise<void> {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(this.project, name), text);
    const git = (...words: string[]) => this.run("git", ["-C", this.project, ...words]);
    await git("init");
    await git("add", "--all");
    await git("-c", "user.name=Ben", "-c", "user.email=ben@example.test", "commit", "-m", "Begin");
  }

  /** Others' requests run the script in a sandbox, on a checkout of what `commit` has made. */
  async addIsolated(owner: string, name: string, script: string, others = "write"): Promise<void> {
    const flags = ["--isolate", "others", "--others", others];
    await this.addProgram(owner, name, [...flags, "--", "sh", "-c", script]);
  }

  openGate(name: string): void {
    writeFileSync(join(this.project, name), "");
  }

  /** Signs the page in and opens a channel, which is made if need be. */
  async visit(page: Page, name: string, channel = "general"): Promise<void> {
    const { channels } = await this.as("ada").call("channels.list", {});
    const { id } =
      channels.find((each) => each.name === channel) ??
      (await this.as("ada").call("channels.create", { name: channel })).channel;
    await page.goto(`${this.url}/healthz`);
    await page.context().clearCookies();
    await page.goto(await this.linkFromMachine(name));
    await page.waitForURL(/\/(c|settings)\//);
    await page.evaluate((path) => history.replaceState(null, "", path), `/w/main/c/${id}`);
    await page.getByRole("region", { name: `Messages in #${channel}` }).waitFor();
  }

  private addProgram(owner: string, name: string, flags: string[]): Promise<string> {
    return this.spoke(
      owner,
      "agent",
      "add",
      name,
      "--cwd",
      this.project,
      "--activity",
      "output",
      ...flags,
    );
  }

  private variablesOn(home: string): Record<string, string> {
    return { ...this.variables, SPOKE_HOME: join(this.directory, home) };
  }

  private data(): string[] {
    const database = this.database ? ["--database", this.database.url] : [];
    return ["--data", join(this.directory, "hub"), ...database];
  }

  private async run(program: string, words: string[], variables = {}): Promise<string> {
    const env = { PATH: `${bin}:/usr/bin:/bin`, ...this.database?.variables, ...variables };
    return (await promisify(execFile)(program, words, { env })).stdout.trim();
  }
}
