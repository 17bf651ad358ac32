import type { Entry } from "../history.js";
import { Changes } from "./changes.js";
import { countIn, Findings } from "./findings.js";
import { Readers } from "./readers.js";
import { Runs } from "./runs.js";
import { Tasks } from "./tasks.js";
import { Writes } from "./writes.js";

const MANY_WEBHOOKS = 20;

export interface Verdict {
  /** Empty if the history is sound. */
  broken: Record<string, { count: number; examples: string[] }>;
  faults: Record<string, number>;
  acknowledged: Record<string, number>;
  attempts: Record<string, number>;
  eventsRead: number;
  runs: Record<string, number>;
  tasks: Record<string, number>;
}

/**
 * Judges a history in one pass, knowing nothing of the programs but what it says. It keeps a few
 * numbers for each message and event, and a record for each run and task.
 */
export class Checker {
  private readonly findings = new Findings();
  private readonly writes = new Writes(this.findings);
  private readonly readers = new Readers(this.findings);
  private readonly runs = new Runs(this.findings);
  private readonly changes = new Changes(this.findings);
  private readonly tasks = new Tasks(this.findings);
  private readonly faults: Record<string, number> = {};
  private readonly completing = new Map<number, string>();
  private end?: Extract<Entry, { type: "end" }>;
  private position = 0;

  take(entry: Entry): void {
    this.position++;
    switch (entry.type) {
      case "invoke":
        this.writes.invoke(entry.n, entry.op, this.position);
        if (entry.subject && entry.op === "cancel") this.runs.cancelAsked(entry.subject);
        if (entry.subject && entry.op === "steer") this.runs.steerAsked(entry.n, entry.subject);
        if (entry.subject && entry.op === "complete") this.completing.set(entry.n, entry.subject);
        break;
      case "outcome": {
        this.writes.settle(entry);
        if (entry.runId)
          this.runs.delivered(entry.n, entry.runId, this.writes.firstSentAt(entry.n));
        const task = this.completing.get(entry.n);
        if (task && entry.outcome === "acknowledged") this.tasks.completed(task, entry.n);
        break;
      }
      case "stored":
        this.writes.found(entry);
        break;
      case "private":
        this.readers.hidden.add(entry.seq);
        break;
      case "replaceable":
        this.readers.noteReplaceable(entry.seq, entry.subject);
        break;
      case "read":
        this.readers.read(entry.reader, entry.events);
        break;
      case "run":
        this.runs.seen(entry, this.position);
        break;
      case "run-event":
        this.runs.logged(entry);
        break;
      case "reply":
        this.runs.replied(entry.runId, entry.text);
        break;
      case "executed":
        this.runs.executed(entry.id);
        break;
      case "unsaved":
        this.runs.unsaved(entry.id);
        break;
      case "change":
        this.changes.seen(entry);
        for (const line of entry.lines) if (line === entry.id) this.runs.executed(entry.id);
        break;
      case "lease":
        this.tasks.leased(entry.id, entry.lease);
        break;
      case "task":
        this.tasks.seen(entry.view, entry.id, entry.status);
        break;
      case "task-event":
        this.tasks.logged(entry.id, entry.event);
        break;
      case "fault":
        countIn(this.faults, entry.kind);
        this.runs.harmed(entry.target, entry.kind, this.position);
        break;
      case "healed":
        this.runs.healed(entry.target, entry.kind, this.position);
        break;
      case "trouble":
        this.findings.add(entry.rule, entry.what);
        break;
      case "end":
        this.end = entry;
    }
  }

  finish(): Verdict {
    const { findings, writes, readers, runs, tasks, end } = this;
    if (end) {
      writes.finish(end.views);
      readers.finish(end.readers, end.seq);
      runs.finish(end.views, writes.asks());
      this.changes.finish();
      tasks.finish(end.views);
    }
    if (!end?.views.length || !end.readers.length) {
      findings.add("incomplete", "the history has no final reading");
    } else if (!writes.acknowledged.send || !runs.outcomes.completed) {
      findings.add("incomplete", "no message was acknowledged, or no run completed");
    } else if ((writes.acknowledged.deliver ?? 0) >= MANY_WEBHOOKS && this.changes.isEmpty) {
      findings.add("incomplete", "no webhook came back as a change");
    }
    return {
      broken: Object.fromEntries(findings.byRule),
      faults: this.faults,
      acknowledged: writes.acknowledged,
      attempts: writes.attempts,
      eventsRead: readers.events,
      runs: runs.outcomes,
      tasks: tasks.outcomes,
    };
  }
}
