import { Column, type Findings } from "./findings.js";

const MOST_SEQ = 2 ** 31;

/**
 * All readers see one order with no gap: each has to be given every seq from 1 on, but for those
 * that only another member may see, and those that a later event has replaced.
 */
export class Readers {
  events = 0;
  readonly hidden = new Set<number>();

  private lastReplaceable = 0;
  private readonly latestAbout = new Map<string, number>();
  private readonly digests = new Column();
  private readonly skips: { reader: string; from: number; to: number }[] = [];
  private readonly cursors = new Map<string, number>();

  constructor(private readonly findings: Findings) {}

  noteReplaceable(seq: number, subject: string): void {
    const other = this.latestAbout.get(subject) ?? seq;
    if (other !== seq) this.hidden.add(Math.min(seq, other));
    this.latestAbout.set(subject, Math.max(seq, other));
    this.lastReplaceable = Math.max(this.lastReplaceable, seq);
  }

  read(reader: string, events: [number, number][]): void {
    let cursor = this.cursors.get(reader) ?? 0;
    for (const [seq, digest] of events) {
      this.events++;
      if (seq > MOST_SEQ) {
        this.findings.add("lost", "the log has jumped to", seq, "as after a loss of its end");
        continue;
      }
      if (seq > cursor + 1) this.skips.push({ reader, from: cursor, to: seq });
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
    for (const { reader, from, to } of this.skips) {
      let cursor = from;
      while (cursor + 1 < to && this.maySkip(cursor + 1)) cursor++;
      if (to > cursor + 1) this.findings.add("gap", reader, "went from", from, "to", to);
    }
    for (const reader of readers) {
      const cursor = this.cursors.get(reader) ?? 0;
      if (cursor < end) this.findings.add("stuck", reader, "stopped at", cursor, "of", end);
    }
  }

  /** An event can be replaced before any reader has had it. */
  private maySkip(seq: number): boolean {
    return this.hidden.has(seq) || (!this.digests.get(seq) && seq < this.lastReplaceable);
  }
}
