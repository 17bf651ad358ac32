import { answerOf, isFinal, type Entry, type RunSeen } from "../history.js";
import { countIn, entryOf, type Findings } from "./findings.js";
import type { Ask } from "./writes.js";

const DISK_ERRORS = ["disk_full", "isolation_failed", "attachment_failed", "provider_error"];

/** How a run may fail while this happens to its own node. No other fault may cost it anything. */
const EXCUSES: Record<string, string[]> = {
  "kill-node": ["interrupted"],
  "upgrade-node": ["interrupted"],
  "power-cut-node": ["interrupted"],
  "full-disk-node": DISK_ERRORS,
  "failing-sync-node": DISK_ERRORS,
  "dying-disk-node": [...DISK_ERRORS, "interrupted"],
};

/** From and to are places in the history. */
interface Harm {
  errors: string[];
  from: number;
  to: number;
}

class RunRecord {
  first?: RunSeen;
  final?: RunSeen;
  finalAt = 0;
  finalIn = new Set<string>();
  executions = 0;
  starts = 0;
  ends = 0;
  streamed = "";
  replies: string[] = [];
  cancelAsked = false;
  isUnsaved = false;
}

/** No run executes twice, and each has one final state, which is true and the same everywhere. */
export class Runs {
  readonly outcomes: Record<string, number> = {};

  private readonly runs = new Map<string, RunRecord>();
  private readonly harms = new Map<string, Harm[]>();
  private readonly steered = new Map<number, string>();
  private readonly runOfDelivery = new Map<number, string>();
  private readonly deliveredAt = new Map<string, number>();

  constructor(private readonly findings: Findings) {}

  harmed(node: string, kind: string, position: number): void {
    const errors = EXCUSES[kind];
    if (errors) entryOf(this.harms, node, () => []).push({ errors, from: position, to: position });
  }

  /** A node that was stopped starts nothing meanwhile, so only harm to its disk lasts. */
  healed(node: string, kind: string, position: number): void {
    const harm = this.harms.get(node)?.at(-1);
    if (harm && EXCUSES[kind]?.includes("disk_full")) harm.to = position;
  }

  steerAsked(n: number, id: string): void {
    this.steered.set(n, id);
  }

  /** The hub says that the webhook `n` has started this run. */
  delivered(n: number, id: string, sentAt: number): void {
    if (entryOf(this.runOfDelivery, n, () => id) !== id)
      this.findings.add("doubled", "delivery", n, "has a second run", id);
    this.deliveredAt.set(id, sentAt);
    this.run(id);
  }

  cancelAsked(id: string): void {
    this.run(id).cancelAsked = true;
  }

  executed(id: string): void {
    if (++this.run(id).executions > 1) this.findings.add("executed-twice", id);
  }

  /** The run says that its change could not be saved. */
  unsaved(id: string): void {
    this.run(id).isUnsaved = true;
  }

  replied(id: string, text: string): void {
    this.run(id).replies.push(text);
  }

  seen(seen: RunSeen, position: number): void {
    const run = this.run(seen.id);
    run.first ??= seen;
    if (!isFinal(seen.status)) {
      if (seen.view === "cancel") this.findings.add("no-final-state", seen.id, "outlived a cancel");
      return;
    }
    run.finalIn.add(seen.view);
    run.finalAt ||= position;
    const final = (run.final ??= seen);
    if (final.status !== seen.status || final.text !== seen.text || final.error !== seen.error) {
      this.findings.add("two-final-states", JSON.stringify(final), JSON.stringify(seen));
    }
  }

  logged({ id, event, delta, replace }: Extract<Entry, { type: "run-event" }>): void {
    const run = this.run(id);
    if (run.ends > 0) this.findings.add("two-final-states", id, "has", event, "after its end");
    if (event === "run.started" && ++run.starts > 1) {
      this.findings.add("executed-twice", id, "started twice");
    }
    if (isFinal(event.replace(/^run\./, ""))) run.ends++;
    if (delta !== undefined) run.streamed = (replace ? "" : run.streamed) + delta;
  }

  finish(views: string[], asks: Map<string, Ask>): void {
    const runsOfMessage: Record<string, number> = {};
    for (const [id, run] of this.runs) {
      if (run.first) countIn(runsOfMessage, run.first.messageId);
      const missing = views.filter((view) => !run.finalIn.has(view));
      if (!run.final || missing.length > 0) {
        this.findings.add("no-final-state", id, "in", ...missing);
        continue;
      }
      countIn(this.outcomes, run.final.error ?? run.final.status);
      if (run.final.forTerminal && run.final.status === "completed")
        countIn(this.outcomes, "of those completed, in a terminal");
      if (run.final.byTrigger && !this.deliveredAt.has(id))
        this.findings.add("doubled", id, "is for no delivery");
      const askedAt = asks.get(run.final.messageId)?.at ?? this.deliveredAt.get(id) ?? 0;
      const lie = this.untruth(run, run.final, askedAt);
      if (lie) this.findings.add("untrue-outcome", id, "is", run.final.status, "but", lie);
    }
    for (const [id, { n }] of asks) {
      const count = runsOfMessage[id] ?? 0;
      // A correction becomes the next run only if the run that it is for completes.
      const steered = this.steered.get(n);
      const due = !steered || this.runs.get(steered)?.final?.status === "completed" ? 1 : 0;
      if (count !== due) this.findings.add(count ? "doubled" : "lost", id, "has", count, "runs");
    }
  }

  private untruth(run: RunRecord, final: RunSeen, askedAt: number): string | undefined {
    const answer = answerOf(final.id);
    const isExplained = (error: string) =>
      this.harms
        .get(final.node)
        ?.some(
          ({ errors, from, to }) => errors.includes(error) && to > askedAt && from < run.finalAt,
        );
    if (run.executions > run.starts) return "it executed without being started";
    if (run.streamed !== final.text) return "its deltas do not add up to its text";
    if (final.status === "completed") {
      const lacksItsRecord = run.isUnsaved && isExplained("disk_full");
      if (run.executions === 0 && !lacksItsRecord) return "it never executed";
      if (final.text !== answer) return "its text is not what the agent printed";
      return run.replies.length === 1 && run.replies[0] === answer ? undefined : "has no one reply";
    }
    if (!answer.startsWith(final.text)) return "its text is not what the agent printed";
    if (run.replies.length > 0) return "it has a reply";
    if (final.status === "cancelled") return run.cancelAsked ? undefined : "nobody cancelled it";
    const { error = "that" } = final;
    // Until a restarted node has heard of the terminal, it would answer from a fork of the session.
    // That needs OpenCode, which is not installed.
    const isWithoutTerminal = final.forTerminal && error === "provider_error" && !run.executions;
    if (isWithoutTerminal && isExplained("interrupted")) return undefined;
    return isExplained(error) ? undefined : `no fault explains ${error}: ${final.why ?? ""}`;
  }

  private run(id: string): RunRecord {
    return entryOf(this.runs, id, () => new RunRecord());
  }
}
