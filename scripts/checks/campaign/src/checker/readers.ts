import { Column, type Findings } from "./findings.js";

/**
 * All readers see one order with no gap: each has to be given every seq from 1 on, but for those
 * that only another member may see.
 */
export class Readers {
  events = 0;
  readonly hidden = new Set<number>();

  private readonly digests = new Column();
  private readonly cursors = new Map<string, number>();

  constructor(private readonly findings: Findings) {}

  read(reader: string, events: [number, number][]): void {
    let cursor = this.cursors.get(reader) ?? 0;
    for (const [seq, digest] of events) {
      this.events++;
      while (this.hidden.has(cursor + 1)) cursor++;
      if (seq > cursor + 1) this.findings.add("gap", reader, "went from", cursor, "to", seq);
      if (seq <= cursor) this.findings.add("repeated", reader, "got", seq, "after", cursor);
      cursor = Math.max(cursor, seq);
      if (!this.digests.get(seq)) this.digests.set(seq, digest);
      if (this.digests.get(seq) !== digest) {
        this.findings.add("diverged", reader, "got another event at", seq);
      }
    }
    this.cursors.set(reader, cursor);
  }

  finish(readers: string[], end: number): void {
    for (const reader of readers) {
      const cursor = this.cursors.get(reader) ?? 0;
      if (cursor < end) this.findings.add("stuck", reader, "stopped at", cursor, "of", end);
    }
  }
}
