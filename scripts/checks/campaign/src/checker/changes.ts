import type { ChangeSeen } from "../history.js";
import { entryOf, type Findings } from "./findings.js";

/** A thread's later change keeps all the work that an earlier one showed. */
export class Changes {
  private readonly threads = new Map<string, ChangeSeen[]>();

  constructor(private readonly findings: Findings) {}

  get isEmpty(): boolean {
    return this.threads.size === 0;
  }

  seen(change: ChangeSeen): void {
    entryOf(this.threads, change.threadId, () => []).push(change);
  }

  finish(): void {
    for (const changes of this.threads.values()) {
      let earlier: string[] = [];
      for (const { id, lines } of changes.sort((a, b) => a.seq - b.seq)) {
        const missing = earlier.filter((line) => !lines.includes(line));
        if (missing.length > 0) this.findings.add("lost", id, "lacks the work of", ...missing);
        earlier = lines;
      }
    }
  }
}
