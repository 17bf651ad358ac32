import { setTimeout as sleep } from "node:timers/promises";

import { agentOf, recordRun, terminalOf, type Caller, type Payload, type Run } from "./api.js";
import type { Cluster } from "./cluster.js";
import { isFinal, textOf, type History, type Op } from "./history.js";
import type { Key } from "./key.js";
import type { Options } from "./options.js";
import { until } from "./program.js";
import { Random } from "./random.js";
import type { Node } from "./servers.js";
import { Terminal } from "./terminal.js";
import { Webhook } from "./webhook.js";

const SENDERS = 4;
const WORKERS = 2;
const TRIGGERS = 4;
const TERMINALS = 4;
const MOST_IN_FLIGHT = 256; // For each sender.
const TICK_MS = 20;
const RETRY_MS = 100;
const WAIT_MS = 5000;

/** A lease may have lapsed, a run may have ended, and a trigger may have too many runs. */
const FAIR_REFUSALS: Partial<Record<Op, string>> = {
  complete: "conflict",
  steer: "conflict",
  deliver: "rate_limited",
};

interface Write {
  op: Op;
  method: string;
  params: (n: number) => object;
  subject?: string;
  /** The most attempts; by default, as many as it takes. */
  tries?: number;
  /** Sent again after its acknowledgement, as by a client that missed that. */
  echo?: boolean;
}

/**
 * Steady messages, runs, corrections, cancels, tasks, webhooks and requests into open terminals.
 * Each attempt and its outcome go into the history.
 */
export class Workload {
  messages = 0;

  private stopping = false;
  private abandoned = false;
  private lastNumber = 0;
  private actors: (() => Promise<void>)[] = [];
  private readonly terminals: Terminal[] = [];
  private workers: (() => Promise<void>)[] = [];

  constructor(
    private readonly options: Options,
    private readonly cluster: Cluster,
    private readonly history: History,
  ) {}

  async connect(): Promise<void> {
    const { cluster, actors } = this;
    for (let i = 0; i < SENDERS; i++) {
      const name = `sender-${String(i)}`;
      const client = await cluster.client(name);
      actors.push(() => this.send(client, this.random(name)));
    }
    // The run is asked for, followed and cancelled through different hubs.
    const asker = await cluster.client("asker");
    const watcher = await cluster.client("watcher");
    const planner = await cluster.client("planner");
    for (const node of cluster.nodes) {
      const random = this.random(`asker of ${node.program.name}`);
      actors.push(
        () => this.post(node),
        async () => {
          while (!this.stopping) {
            await sleep(random.between(0, 2000));
            await this.ask(node, asker, watcher, random.chance(0.25) && planner, random);
          }
        },
      );
    }
    actors.push(() => this.plan(planner));
    const [hub] = cluster.hubs;
    if (hub && !this.isForOldRelease) {
      const wires = await cluster.wiresFor("webhooks");
      for (const node of cluster.nodes.slice(0, TRIGGERS)) {
        const webhook = await Webhook.create(hub, node, wires);
        actors.push(() => this.deliver(webhook, this.random(`webhook of ${node.program.name}`)));
      }
      // Opening one sets its node's clock, and that sabotage would break the node too early.
      const withTerminals = this.options.sabotage === "timers" ? [] : cluster.nodes;
      for (const node of withTerminals.slice(-TERMINALS)) {
        const terminal = await Terminal.open(node, this.options.patienceMs);
        this.terminals.push(terminal);
        actors.push(() => this.keepAsking(terminal));
      }
    }
    for (let i = 0; i < WORKERS; i++) {
      const name = `worker-${String(i)}`;
      const client = await cluster.client(name);
      this.workers.push(() => this.work(client, this.random(name)));
    }
  }

  /** Returns once it has been stopped, and what it had begun has ended. */
  async run(): Promise<void> {
    await Promise.all(this.actors.map((actor) => actor()));
  }

  /** The workers go on after `stop`, to empty the queue of tasks. */
  async runWorkers(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker()));
  }

  stop(): void {
    this.stopping = true;
  }

  abandon(): void {
    this.stopping = this.abandoned = true;
  }

  /** One run, followed to its end. Returns its status. */
  async ask(
    node: Node,
    asker: Caller,
    watcher = asker,
    canceller: Caller | false = false,
    random = this.random("probe"),
  ): Promise<string | undefined> {
    const mention = `@${agentOf(node.program.name)} `;
    const sent = await this.write(asker, {
      op: "ask",
      method: "messages.send",
      params: (n) => {
        const text = mention + textOf(n);
        return { channel: "general", text, signature: this.sign("message", text) };
      },
      echo: random.chance(0.1),
    });
    const queued = sent?.runs?.[0];
    if (!queued) return undefined;
    const runId = queued.id;
    const steers = random.chance(0.2) && !this.isForOldRelease;
    const steered = steers && this.steer(watcher, queued, random);
    const cancelled = canceller && this.cancel(canceller, runId, random.between(0, 2500));
    let status = "queued";
    while (!isFinal(status) && !this.abandoned) {
      const answer = await watcher.call("runs.wait", { runId, timeoutMs: WAIT_MS });
      if (answer.outcome === "refused") {
        this.objectTo("runs.wait", runId, answer.code);
        break;
      }
      const run = answer.outcome === "acknowledged" ? answer.payload.run : undefined;
      if (run) recordRun(this.history, "wait", run);
      status = run?.status ?? status;
      if (!isFinal(status)) await sleep(RETRY_MS);
    }
    await Promise.all([cancelled, steered]);
    return status;
  }

  /** Once all is healed, no fault can excuse these runs if they do not complete. */
  async askEachTerminal(): Promise<void> {
    for (const terminal of this.terminals) {
      await until(async () => this.abandoned || (await terminal.isReachable()), Infinity);
      await this.askTerminal(terminal);
    }
  }

  /** Release 1.0.0 has no signatures, corrections or triggers. */
  private get isForOldRelease(): boolean {
    return this.options.upgradeFrom !== undefined;
  }

  private sign(...statement: Parameters<Key["sign"]>): string | undefined {
    return this.isForOldRelease ? undefined : this.cluster.key.sign(...statement);
  }

  /** A plain command cannot be steered, so the correction has to become the next run. */
  private async steer(caller: Caller, run: Run, random: Random): Promise<void> {
    await sleep(random.between(0, 2000));
    await this.write(caller, {
      op: "steer",
      method: "runs.steer",
      params: (n) => {
        const signature = this.sign("correction", textOf(n), run.agent, run.threadId);
        return { runId: run.id, text: textOf(n), signature };
      },
      subject: run.id,
      echo: random.chance(0.2),
    });
  }

  /** Deliveries about one issue share a thread, and so a checkout. */
  private async deliver(webhook: Webhook, random: Random): Promise<void> {
    for (let number = 1; !this.stopping; number += Number(random.chance(0.3))) {
      const params = () => ({ issue: { number } });
      const echo = random.chance(0.3);
      await this.write(webhook, { op: "deliver", method: "issues", params, echo });
      await sleep(random.between(0, 6000));
    }
  }

  private async cancel(caller: Caller, runId: string, delayMs: number): Promise<void> {
    await sleep(delayMs);
    const params = () => ({ runId });
    const done = await this.write(caller, {
      op: "cancel",
      method: "runs.cancel",
      params,
      subject: runId,
    });
    if (done?.run) recordRun(this.history, "cancel", done.run);
  }

  private message(op: Op, random: Random): Write {
    return {
      op,
      method: "messages.send",
      params: (n) => ({ channel: "general", text: textOf(n) }),
      tries: random.chance(0.1) ? 1 : undefined,
      echo: random.chance(0.02),
    };
  }

  private async send(caller: Caller, random: Random): Promise<void> {
    const inFlight = new Set<Promise<unknown>>();
    let due = 0;
    while (!this.stopping) {
      const before = performance.now();
      await sleep(TICK_MS);
      due += (((performance.now() - before) / 1000) * this.options.rate) / SENDERS;
      for (; due >= 1; due--) {
        if (inFlight.size >= MOST_IN_FLIGHT) continue;
        const write = this.write(caller, this.message("send", random));
        inFlight.add(write);
        void write.then(() => inFlight.delete(write));
      }
    }
    await Promise.all(inFlight);
  }

  private async post(node: Node): Promise<void> {
    const random = this.random(`poster of ${node.program.name}`);
    while (!this.stopping) {
      await sleep(random.between(0, 2000));
      await this.write(node, this.message("post", random));
    }
  }

  private async keepAsking(terminal: Terminal): Promise<void> {
    const random = this.random(`asker of ${terminalOf(terminal.node.program.name)}`);
    while (!this.stopping) {
      await sleep(random.between(0, 6000));
      if (await terminal.isReachable()) await this.askTerminal(terminal);
    }
  }

  /** Only its owner's requests go into a terminal, so they come through the node's outbox. */
  private async askTerminal({ node }: Terminal): Promise<void> {
    const mention = `@${terminalOf(node.program.name)} `;
    const params = (n: number) => ({ channel: "general", text: mention + textOf(n) });
    await this.write(node, { op: "ask", method: "messages.send", params });
  }

  private async plan(caller: Caller): Promise<void> {
    const random = this.random("planner");
    while (!this.stopping) {
      await sleep(random.between(0, 1000));
      const { nodes } = this.cluster;
      const agent = random.chance(0.2) && agentOf(random.pick(nodes).program.name);
      const params = (n: number) => ({
        title: textOf(n),
        ...(agent
          ? { agent, signature: this.sign("task", textOf(n), agent) }
          : { leaseSeconds: 3, maxAttempts: 4 }),
      });
      await this.write(caller, {
        op: "task",
        method: "tasks.create",
        params,
        echo: random.chance(0.1),
      });
    }
  }

  /** Now and then it dawdles past its lease, so that two workers race for one task. */
  private async work(caller: Caller, random: Random): Promise<void> {
    while (!this.abandoned) {
      const claim = await this.write(caller, {
        op: "claim",
        method: "tasks.claim",
        params: () => ({}),
      });
      const { task, lease } = claim ?? {};
      if (task && lease) this.history.add({ type: "lease", id: task.id, lease });
      await sleep(random.between(0, task && random.chance(0.1) ? 5000 : 300));
      if (!task) continue;
      const params = () => ({ taskId: task.id, lease });
      await this.write(caller, {
        op: "complete",
        method: "tasks.complete",
        params,
        subject: task.id,
      });
    }
  }

  private async write(caller: Caller, write: Write): Promise<Payload | undefined> {
    const { op, method, subject } = write;
    const n = ++this.lastNumber;
    const params = { ...write.params(n), idempotencyKey: String(n) };
    let result: Payload | undefined;
    for (let tries = write.tries ?? Infinity; tries > 0 && !this.abandoned; tries--) {
      this.history.add({ type: "invoke", n, op, subject });
      const answer = await caller.call(method, params);
      if (answer.outcome !== "acknowledged") {
        this.history.add({ type: "outcome", n, ...answer });
        const isFair = answer.code === FAIR_REFUSALS[op];
        if (answer.outcome === "refused" && !isFair) this.objectTo(method, String(n), answer.code);
        if (answer.outcome === "refused") break;
        await sleep(RETRY_MS);
        continue;
      }
      const { outcome, payload, connection } = answer;
      const seq = (op === "task" ? payload.task : payload.message)?.seq;
      this.history.add({ type: "outcome", n, outcome, seq, connection, runId: payload.runId });
      const isEcho = result !== undefined;
      result = payload;
      if (!isEcho && method === "messages.send") this.messages++;
      if (isEcho || !write.echo) break;
    }
    return result;
  }

  private objectTo(...words: string[]): void {
    this.history.add({ type: "trouble", rule: "refused", what: words.join(" ") });
  }

  private random(actor: string): Random {
    return new Random(this.options.seed, actor);
  }
}
