import { Audit } from "./audit.js";
import type { Cluster } from "./cluster.js";
import type { History } from "./history.js";
import { Nemesis } from "./nemesis.js";
import type { Options, Sabotage } from "./options.js";
import { until } from "./program.js";
import { Reader } from "./readers.js";
import { Workload } from "./workload.js";

const PROGRESS_MS = 30_000;
const MESSAGES_BEFORE_FAULTS = 50;

// Each makes the store drop rows without a word, which really breaks the hub on top of it.
const SQL_SABOTAGE: Partial<Record<Sabotage, string>> = {
  dedup: `CREATE TRIGGER sabotage BEFORE INSERT ON idempotency BEGIN SELECT RAISE(IGNORE); END;
    CREATE TRIGGER sabotage_sends AFTER INSERT ON messages
    BEGIN UPDATE messages SET request_key = NULL WHERE position = NEW.position; END`,
  replay: `CREATE TRIGGER sabotage BEFORE INSERT ON events WHEN NEW.run_id IS NOT NULL
    AND NEW.seq % 3 = 0 BEGIN SELECT RAISE(IGNORE); END`,
};

export function say(line: string): void {
  console.error(line);
}

/** Load and faults, then healing, then the last reading. It records; the checker judges. */
export class Campaign {
  private readonly workload: Workload;
  private readonly nemesis: Nemesis;
  private readonly audit: Audit;
  private readonly readers: Reader[] = [];

  constructor(
    private readonly options: Options,
    private readonly cluster: Cluster,
    private readonly history: History,
  ) {
    this.workload = new Workload(options, cluster, history);
    this.nemesis = new Nemesis(options, cluster, history);
    this.audit = new Audit(cluster, history, options.patienceMs);
  }

  async run(): Promise<void> {
    const { options, cluster, history, workload, audit, readers } = this;
    await cluster.start();
    if (!options.upgradeFrom) await audit.recordPrivateEvents();
    await this.addReaders();
    await workload.connect();
    const sql = options.sabotage && SQL_SABOTAGE[options.sabotage];
    if (sql) await cluster.tamper(sql);
    await cluster.syncDisks(); // So the set-up stays, even if the programs' syncs are sabotaged.

    const background = Promise.all([workload.runWorkers(), ...readers.map((each) => each.run())]);
    const load = workload.run();
    await until(() => workload.messages >= MESSAGES_BEFORE_FAULTS, options.patienceMs);
    await Promise.all([this.nemesis.run(), this.awaitGoal()]);
    say("Every fault is healed; waiting for the rest to settle.");
    await this.expect("the requests that were out", load);
    await this.expect("a last request to each terminal", workload.askEachTerminal());
    await this.settle();
    await this.expect("a last run on each node", this.probe());
    workload.abandon();

    const seq = await this.endOfLog();
    await until(() => readers.every(({ cursor }) => cursor >= seq), options.patienceMs);
    for (const reader of readers) reader.stop();
    await Promise.all([load, background]);
    say("Reading everything back.");
    if (options.upgradeFrom) await audit.recordPrivateEvents();
    await audit.record();
    const names = [...readers.map(({ name }) => name), ...audit.readers];
    history.add({ type: "end", seq, views: audit.views, readers: names });
  }

  /** One stays with each hub, and two move from hub to hub. */
  private async addReaders(): Promise<void> {
    const { cluster, history, readers } = this;
    for (const hub of cluster.hubs) {
      const name = `reader of ${hub.program.name}`;
      readers.push(
        new Reader(name, "events.subscribe", await cluster.client(name, [hub]), history),
      );
    }
    readers.push(
      new Reader("subscriber", "events.subscribe", await cluster.client("subscriber"), history),
      new Reader("poller", "events.list", await cluster.client("poller"), history),
    );
  }

  private async awaitGoal(): Promise<void> {
    const { options, nemesis, workload } = this;
    const started = Date.now();
    const seconds = () => Math.floor((Date.now() - started) / 1000);
    const progress = () =>
      [seconds(), "s:", nemesis.faults, "faults,", workload.messages, "messages"].join(" ");
    const reporter = setInterval(() => {
      say(progress());
    }, PROGRESS_MS);
    const reached = await until(
      () =>
        seconds() >= options.seconds &&
        nemesis.faults >= options.faults &&
        workload.messages >= options.messages,
      1000 * Math.max(options.seconds + 1, options.mostSeconds),
    );
    clearInterval(reporter);
    say(progress());
    if (!reached) this.stuck("the counts were not reached within --most-seconds");
    nemesis.stop();
    workload.stop();
  }

  private async settle(): Promise<void> {
    let left: string[] = [];
    await until(
      async () => (left = await this.audit.unsettled()).length === 0,
      this.options.patienceMs,
    );
    for (const what of left) this.stuck(what);
  }

  private async probe(): Promise<void> {
    const client = await this.cluster.client("prober");
    const probes = this.cluster.nodes.map(async (node) => {
      const status = await this.workload.ask(node, client);
      if (status !== "completed") this.stuck(`${node.program.name} cannot complete a run`);
    });
    await Promise.all(probes);
  }

  private async endOfLog(): Promise<number> {
    const statuses = this.cluster.hubs.map((hub) => this.audit.ask(hub, "hub.status"));
    return Math.max(...(await Promise.all(statuses)).map(({ seq = 0 }) => seq));
  }

  private async expect(what: string, work: Promise<void>): Promise<void> {
    let done = false;
    void work.then(() => (done = true));
    if (!(await until(() => done, this.options.patienceMs))) this.stuck(`${what} did not end`);
  }

  private stuck(what: string): void {
    this.history.add({ type: "trouble", rule: "stuck", what });
  }
}
