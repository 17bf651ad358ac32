import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { recordRun, type Event, type Message, type Payload, type Run } from "./api.js";
import type { Cluster } from "./cluster.js";
import type { History } from "./history.js";
import { outputOf, until } from "./program.js";
import { recordEvents } from "./readers.js";
import type { Hub } from "./servers.js";

const PAGE = 1000;
const LOG = "log";

/** False for an answer, and for what the hub or a trigger has posted. */
function isWrite({ runId, author }: Message): boolean {
  return !runId && author.kind === "member";
}

/** A power cut can turn a run's unsynced line into zeros, and the patch is then a binary one. */
async function executionsIn(patch: Buffer): Promise<string[]> {
  const directory = mkdtempSync(join(tmpdir(), "spoke-change-"));
  writeFileSync(join(directory, "patch"), patch);
  const env = { PATH: "/usr/bin:/bin", GIT_CEILING_DIRECTORIES: tmpdir() };
  await outputOf(env, "git", "-C", directory, "apply", "patch");
  const record = readFileSync(join(directory, "executions"), "utf8");
  rmSync(directory, { recursive: true });
  return record.match(/run_\w+(?=\n)/g) ?? [];
}

/** The last reading, once all is healed: everything that each hub has, asked for in every way. */
export class Audit {
  readonly views = [LOG];
  readonly readers: string[] = [];

  constructor(
    private readonly cluster: Cluster,
    private readonly history: History,
    private readonly patienceMs: number,
  ) {}

  async ask(hub: Hub, method: string, params: object = {}): Promise<Payload> {
    let payload: Payload | undefined;
    await until(async () => {
      const answer = await hub.call(method, params);
      if (answer.outcome === "acknowledged") payload = answer.payload;
      return answer.outcome !== "unknown";
    }, this.patienceMs);
    if (!payload) throw new Error(`${hub.program.name} does not answer ${method}`);
    return payload;
  }

  /** A node's key is listed with an event that only its own member sees. */
  async recordPrivateEvents(): Promise<void> {
    for (const node of this.cluster.nodes) {
      let after = 0;
      await until(async () => {
        const answer = await node.call("events.list", { after, limit: PAGE });
        const events = answer.outcome === "acknowledged" ? (answer.payload.events ?? []) : [];
        after = events.at(-1)?.seq ?? after;
        const own = events.filter(({ event }) => event === "device.updated");
        for (const { seq } of own) this.history.add({ type: "private", seq });
        return own.length > 0;
      }, this.patienceMs);
    }
  }

  /** What has not come to rest yet. */
  async unsettled(): Promise<string[]> {
    const left: string[] = [];
    for (const node of this.cluster.nodes) {
      const answer = await node.call("local.status", {});
      const status = answer.outcome === "acknowledged" ? answer.payload.workspaces?.[0] : undefined;
      if (status?.state !== "online" || status.queued + status.refused > 0) {
        left.push(`${node.program.name} is ${JSON.stringify(status)}`);
      }
    }
    for (const hub of this.cluster.hubs) {
      const { agents = [] } = await this.ask(hub, "agents.list", { limit: PAGE });
      // A terminal's agent always needs attention, because OpenCode is not installed.
      for (const { name, status } of agents.filter(({ name }) => !name.startsWith("terminal")))
        if (status !== "ready") left.push(`${name} is ${status}`);
      for (const status of ["queued", "running"]) {
        const { runs = [] } = await this.ask(hub, "runs.list", { status });
        const { tasks = [] } = await this.ask(hub, "tasks.list", { status });
        for (const { id } of [...runs, ...tasks]) left.push(`${id} is ${status}`);
      }
      for (const { name: agent } of agents.filter(({ name }) => name.startsWith("editor"))) {
        const { runs = [] } = await this.ask(hub, "runs.list", { agent });
        for (const { id, changePending } of runs)
          if (changePending) left.push(`${id} owes a change`);
      }
    }
    return left;
  }

  async record(): Promise<void> {
    const { cluster, history } = this;
    for (const hub of cluster.hubs) {
      await this.replay(hub, hub === cluster.hubs[0]);
      await this.list(hub);
    }
    for (const node of cluster.nodes) {
      for (const id of node.executions()) history.add({ type: "executed", id });
    }
  }

  private async replay(hub: Hub, inDetail: boolean): Promise<void> {
    const reader = `replay of ${hub.program.name}`;
    this.readers.push(reader);
    const titles = new Set<string>();
    for await (const { events = [] } of this.pages(hub, "events.list", { after: 0 })) {
      recordEvents(this.history, reader, events);
      if (inDetail) for (const event of events) this.describe(event, titles);
    }
  }

  /** `titles` are those of the tasks so far: a task for an agent is posted under its title. */
  private describe({ event, runId, payload }: Event, titles: Set<string>): void {
    const { history } = this;
    const { message, run, task, delta, replace } = payload;
    if (message?.runId) history.add({ type: "reply", runId: message.runId, text: message.text });
    if (message && isWrite(message) && !titles.delete(message.text)) {
      history.add({
        type: "stored",
        view: LOG,
        seq: message.seq,
        id: message.id,
        text: message.text,
      });
    }
    if (runId) history.add({ type: "run-event", id: runId, event, delta, replace });
    if (run) recordRun(history, LOG, run);
    if (!task) return;
    const { id, seq, title, status } = task;
    if (event === "task.created") {
      titles.add(title);
      history.add({ type: "stored", view: LOG, seq, id, text: title });
    }
    history.add({ type: "task-event", id, event });
    history.add({ type: "task", view: LOG, id, status });
  }

  private async list(hub: Hub): Promise<void> {
    const { history } = this;
    const view = hub.program.name;
    this.views.push(view);
    for await (const page of this.pages(hub, "messages.list", { channel: "general" })) {
      for (const { seq, id, text } of page.messages?.filter(isWrite) ?? [])
        history.add({ type: "stored", view, seq, id, text });
    }
    for await (const { runs = [] } of this.pages(hub, "runs.list", {})) {
      for (const run of runs) {
        recordRun(history, view, run);
        if (hub === this.cluster.hubs[0]) await this.readChange(hub, run);
      }
    }
    for await (const { tasks = [] } of this.pages(hub, "tasks.list", {})) {
      for (const { id, seq, title, status } of tasks) {
        history.add({ type: "stored", view, seq, id, text: title });
        history.add({ type: "task", view, id, status });
      }
    }
  }

  private async readChange(hub: Hub, run: Run): Promise<void> {
    const { id, seq, threadId, change } = run;
    if (run.changeProblem) this.history.add({ type: "unsaved", id });
    if (!change) return;
    const { artifactId } = change;
    const { data = "" } = await this.ask(hub, "artifacts.read", { artifactId, offset: 0 });
    const lines = await executionsIn(Buffer.from(data, "base64"));
    this.history.add({ type: "change", id, seq, threadId, lines });
  }

  private async *pages(hub: Hub, method: string, params: object): AsyncGenerator<Payload> {
    let cursor: string | null | undefined;
    do {
      const page = await this.ask(hub, method, { ...params, limit: PAGE, cursor });
      yield page;
      cursor = page.nextCursor;
    } while (cursor);
  }
}
