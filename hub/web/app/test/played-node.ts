import { once } from "node:events";
import WebSocket from "ws";
import { Spoke, type ParamsOf } from "../../client/src/index.js";
import type { Team } from "./team.js";

type Asked = Partial<ParamsOf<"questions.ask">> & { text: string };

/** A node whose every step the test takes, with one agent that passes for an open Claude Code. */
export class PlayedNode {
  private hub: Spoke;
  private token = "";
  private socket?: WebSocket;
  private readonly reported = new Map<string, number>();

  constructor(
    private readonly team: Team,
    private readonly agent: string,
  ) {
    this.hub = new Spoke({ url: team.url });
  }

  async join(owner: string): Promise<void> {
    const invite = await this.team.ownLink(owner);
    this.token = (await this.hub.call("invites.accept", { invite, node: "desk" })).token;
    this.hub = new Spoke({ url: this.team.url, token: this.token });
    await this.hub.call("agents.register", { name: this.agent, provider: "claude" });
    await this.attach();
  }

  /** Needed again after the hub has restarted. */
  async attach(): Promise<void> {
    this.leave();
    const headers = { authorization: `Bearer ${this.token}` };
    const socket = new WebSocket(`${this.team.url.replace("http", "ws")}/ws`, { headers });
    this.socket = socket.on("error", () => undefined);
    await once(socket, "open");
    socket.send(
      JSON.stringify({ type: "req", id: 1, method: "nodes.attach", params: { capability: 2 } }),
    );
    await once(socket, "message");
    await this.setConnected(true);
  }

  leave(): void {
    this.socket?.terminate();
  }

  async setConnected(connected: boolean): Promise<void> {
    await this.hub.call("agents.report", { agent: this.agent, connected });
  }

  /** Has `asker` mention the agent. Gives the run's id. */
  async request(asker: string, channel: string, text: string): Promise<string> {
    const { runs } = await this.team.as(asker).send({ channel, text: `@${this.agent} ${text}` });
    return runs[0]?.id ?? "";
  }

  async askToStart(runId: string): Promise<void> {
    await this.hub.call("approvals.request", { runId, key: "start" });
  }

  async askToUse(runId: string, tool: string, detail: string): Promise<void> {
    await this.hub.call("approvals.request", { runId, key: detail, tool, detail });
  }

  async claim(runId: string, live = false): Promise<string> {
    await this.hub.call("runs.claim", { runId, claim: "played", live });
    return runId;
  }

  async ask(runId: string, question: Asked): Promise<void> {
    await this.hub.call("questions.ask", { runId, key: question.text, ...question });
  }

  async deliver(runId: string, messageId: string): Promise<void> {
    await this.report(runId, "correction.delivered", { messageId });
  }

  async complete(runId: string, delta: string): Promise<void> {
    await this.report(runId, "assistant.delta", { delta }, { status: "completed" });
  }

  async report(
    runId: string,
    event: string,
    payload: object,
    outcome?: ParamsOf<"runs.report">["outcome"],
  ) {
    const offset = this.reported.get(runId) ?? 0;
    this.reported.set(runId, offset + 1);
    await this.hub.call("runs.report", { runId, offset, events: [{ event, payload }], outcome });
  }
}
