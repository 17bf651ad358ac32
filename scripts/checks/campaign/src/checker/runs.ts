import { answerOf, isFinal, type Entry, type RunSeen } from "../history.js";
import { countIn, entryOf, type Findings } from "./findings.js";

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
}

/** No run executes twice, and each has one final state, which is true and the same everywhere. */
export class Runs {
  readonly outcomes: Record<string, number> = {};

  private readonly runs = new Map<string, RunRecord>();
  private readonly kills = new Map<string, number[]>();

  constructor(private readonly findings: Findings) {}

  killed(node: string, position: number): void {
    entryOf(this.kills, node, () => []).push(position);
  }

  cancelAsked(id: string): void {
    this.run(id).cancelAsked = true;
  }

  executed(id: string): void {
    if (++this.run(id).executions > 1) this.findings.add("executed-twice", id);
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

  finish(views: string[], asks: Map<string, number>): void {
    const runsOfMessage: Record<string, number> = {};
    for (const [id, run] of this.runs) {
      if (run.first) countIn(runsOfMessage, run.first.messageId);
      const missing = views.filter((view) => !run.finalIn.has(view));
      if (!run.final || missing.length > 0) {
        this.findings.add("no-final-state", id, "in", ...missing);
        continue;
      }
      countIn(this.outcomes, run.final.error ?? run.final.status);
      const lie = this.untruth(run, run.final, asks.get(run.final.messageId) ?? 0);
      if (lie) this.findings.add("untrue-outcome", id, "is", run.final.status, "but", lie);
    }
    for (const id of asks.keys()) {
      const count = runsOfMessage[id] ?? 0;
      if (count !== 1) this.findings.add(count ? "doubled" : "lost", id, "has", count, "runs");
    }
  }

  private untruth(run: RunRecord, final: RunSeen, askedAt: number): string | undefined {
    const answer = answerOf(final.id);
    if (run.executions > run.starts) return "it executed without being started";
    if (run.streamed !== final.text) return "its deltas do not add up to its text";
    if (final.status === "completed") {
      if (run.executions === 0) return "it never executed";
      if (final.text !== answer) return "its text is not what the agent printed";
      return run.replies.length === 1 && run.replies[0] === answer ? undefined : "has no one reply";
    }
    if (!answer.startsWith(final.text)) return "its text is not what the agent printed";
    if (run.replies.length > 0) return "it has a reply";
    if (final.status === "cancelled") return run.cancelAsked ? undefined : "nobody cancelled it";
    // No fault of a hub, a link or the store may cost a run anything.
    const killed = this.kills.get(final.node)?.some((at) => at > askedAt && at < run.finalAt);
    if (final.error === "interrupted" && killed) return undefined;
    return `no fault explains ${final.error ?? "that"}`;
  }

  private run(id: string): RunRecord {
    return entryOf(this.runs, id, () => new RunRecord());
  }
}
