import { spawn } from "node:child_process";
import { appendFileSync, mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";

import { terminalOf } from "./api.js";
import { answerOf } from "./history.js";
import { MOST_CLOCK_LEAD_S } from "./machine.js";
import { until } from "./program.js";
import type { Node } from "./servers.js";

const TURN_MS = 1500;
const PID = "1";

/**
 * An agent whose session is open in a terminal. The bridge into it is a real `spoke mcp`. This
 * plays the rest: OpenCode, with Spoke's plugin in it. It outlives every fault of its node.
 */
export class Terminal {
  private turn = { runId: "", endsAt: 0 };

  private constructor(readonly node: Node) {}

  static async open(node: Node, patienceMs: number): Promise<Terminal> {
    const terminal = new Terminal(node);
    terminal.servePlugin();
    // A request that seems older than its agent counts as unsigned, and clocks will be set back.
    node.machine.setClock(-2 * MOST_CLOCK_LEAD_S);
    terminal.startBridge();
    if (!(await until(() => terminal.isReachable(), patienceMs)))
      throw new Error(`${node.program.name} does not reach its terminal`);
    node.machine.setClock(0);
    return terminal;
  }

  /** After a restart, the node hears of the terminal only with the bridge's next heartbeat. */
  async isReachable(): Promise<boolean> {
    const answer = await this.node.call("local.sessions", {});
    const sessions = answer.outcome === "acknowledged" ? answer.payload.sessions : undefined;
    return sessions?.some(({ session, problem }) => session && !problem) ?? false;
  }

  /** The socket is not on the node's disk, which could not be unmounted under it. */
  private servePlugin(): void {
    const sockets = join(this.node.directory, "terminals");
    mkdirSync(sockets);
    symlinkSync(sockets, join(this.node.home, "terminals"));
    createServer((request, response) => {
      json(request).then(
        (params) => response.end(JSON.stringify(this.answer(request.url, params))),
        () => response.destroy(),
      );
    }).listen(join(sockets, `${PID}.sock`));
  }

  private answer(path: string | undefined, params: unknown): object {
    const { directory } = this.node;
    if (path === "/submit") {
      const { mark } = params as { mark: string };
      appendFileSync(join(directory, "executions"), `${mark}\n`);
      this.turn = { runId: mark, endsAt: Date.now() + TURN_MS };
    }
    if (path === "/abort") this.turn.endsAt = 0;
    const busy = Date.now() < this.turn.endsAt;
    if (path === "/look") return { session: "ses_open", directory, busy };
    if (path !== "/follow") return {};
    const text = answerOf(this.turn.runId);
    const reply = { role: "assistant", finish: "stop", time: { completed: 1 }, text };
    return { busy, messages: busy ? [] : [reply] };
  }

  /** It ends when its input does, and so with the campaign. */
  private startBridge(): void {
    const { directory, env, program } = this.node;
    const { stdin } = spawn("spoke", ["mcp"], {
      cwd: directory,
      env: { ...env, OPENCODE_PID: PID },
      stdio: ["pipe", "ignore", "inherit"],
    });
    const send = (frame: object) =>
      stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...frame })}\n`);
    const clientInfo = { name: "opencode", version: "1" };
    const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
    send({ id: 1, method: "initialize", params: hello });
    send({ method: "notifications/initialized" });
    const register = { name: "register", arguments: { name: terminalOf(program.name) } };
    send({ id: 2, method: "tools/call", params: register });
  }
}
