import { isFinal } from "../history.js";
import { countIn, entryOf, type Findings } from "./findings.js";

class TaskRecord {
  statusIn = new Map<string, string>();
  held = false;
  ended = false;
  completions = new Set<number>();
}

/** A task has one holder at a time, and one end, which is the same everywhere. */
export class Tasks {
  readonly outcomes: Record<string, number> = {};

  private readonly tasks = new Map<string, TaskRecord>();
  private readonly leases = new Set<string>();

  constructor(private readonly findings: Findings) {}

  leased(id: string, lease: string): void {
    if (this.leases.has(lease)) this.findings.add("two-holders", "lease", lease, "again, for", id);
    this.leases.add(lease);
  }

  /** The write `n`, which completes it, was acknowledged. */
  completed(id: string, n: number): void {
    if (this.task(id).completions.add(n).size > 1) {
      this.findings.add("two-holders", id, "was completed twice");
    }
  }

  seen(view: string, id: string, status: string): void {
    this.task(id).statusIn.set(view, status);
  }

  logged(id: string, event: string): void {
    const task = this.task(id);
    const step = event.replace(/^task\./, "");
    if (task.ended) this.findings.add("two-final-states", id, "has", event, "after its end");
    if (step === "claimed" || step === "dispatched") {
      if (task.held) this.findings.add("two-holders", id, "was", step, "while it was held");
      task.held = true;
    }
    if (step === "requeued") task.held = false;
    task.ended ||= isFinal(step);
  }

  finish(views: string[]): void {
    for (const [id, task] of this.tasks) {
      const statuses = views.map((view) => task.statusIn.get(view) ?? "absent");
      const [status = "absent"] = statuses;
      countIn(this.outcomes, status);
      if (!statuses.every(isFinal)) {
        this.findings.add("no-final-state", id, "is", ...statuses);
      } else if (new Set(statuses).size > 1) {
        this.findings.add("two-final-states", id, "is", ...statuses);
      } else if (task.completions.size > 0 && status !== "completed") {
        this.findings.add("lost", "the completion of", id, "which is", status);
      }
    }
  }

  private task(id: string): TaskRecord {
    return entryOf(this.tasks, id, () => new TaskRecord());
  }
}
