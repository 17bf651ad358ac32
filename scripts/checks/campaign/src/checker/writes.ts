import { OPS, textOf, type Entry, type Op } from "../history.js";
import { Column, countIn, entryOf, type Findings } from "./findings.js";

const STORED: readonly Op[] = ["send", "post", "ask", "steer", "task"];

/** The write `n`, and where in the history it was first sent. */
export interface Ask {
  n: number;
  at: number;
}

/** Every acknowledged write is stored once, whole, where it was said to be, and in order. */
export class Writes {
  readonly acknowledged: Record<string, number> = {};
  readonly attempts: Record<string, number> = {};

  private last = 0;
  private highestAcknowledged = 0;
  private readonly op = new Column();
  private readonly invokedAt = new Column();
  private readonly tries = new Column();
  private readonly refusals = new Column();
  private readonly wasAcknowledged = new Column();
  private readonly acknowledgedSeq = new Column();
  /** The highest seq that had been acknowledged when the write was first sent. */
  private readonly floor = new Column();
  private readonly views = new Map<string, Column>();
  private readonly lastOnConnection = new Map<number, { n: number; seq: number }>();
  private readonly requests = new Map<string, number>();

  constructor(private readonly findings: Findings) {}

  invoke(n: number, op: Op, position: number): void {
    this.tries.set(n, this.tries.get(n) + 1);
    if (this.invokedAt.get(n)) return;
    this.last = Math.max(this.last, n);
    this.op.set(n, OPS.indexOf(op) + 1);
    this.invokedAt.set(n, position);
    this.floor.set(n, this.highestAcknowledged);
  }

  settle({ n, outcome, seq, connection }: Extract<Entry, { type: "outcome" }>): void {
    countIn(this.attempts, outcome);
    if (outcome === "refused") this.refusals.set(n, this.refusals.get(n) + 1);
    if (outcome !== "acknowledged") return;
    if (!this.wasAcknowledged.get(n)) countIn(this.acknowledged, this.opOf(n) ?? "unsent");
    this.wasAcknowledged.set(n, 1);
    if (seq === undefined) return;
    const earlier = this.acknowledgedSeq.get(n);
    if (earlier && earlier !== seq) {
      this.findings.add("doubled", "write", n, "was acknowledged at", earlier, "and at", seq);
    }
    if (!earlier) this.acknowledgedSeq.set(n, seq);
    this.highestAcknowledged = Math.max(this.highestAcknowledged, seq);

    // A repeat may have taken effect through an earlier connection.
    if (connection === undefined || this.tries.get(n) > 1) return;
    const before = this.lastOnConnection.get(connection);
    if (before && before.n < n !== before.seq < seq) {
      this.findings.add("reordered", "writes", before.n, "and", n, "of one connection");
    }
    this.lastOnConnection.set(connection, { n, seq });
  }

  found({ view, seq, id, text }: Extract<Entry, { type: "stored" }>): void {
    const n = Number(/write (\d+)/.exec(text)?.[1]);
    if (!this.opOf(n)) {
      this.findings.add("phantom", view, "has at", seq, "what nobody sent:", text);
      return;
    }
    const bare = this.opOf(n) === "ask" ? text.replace(/^@\S+ /, "") : text;
    if (bare !== textOf(n)) this.findings.add("garbled", view, "has write", n, "as", text);
    if (this.opOf(n) === "ask" || this.opOf(n) === "steer") this.requests.set(id, n);
    const column = entryOf(this.views, view, () => new Column());
    if (column.get(n)) {
      this.findings.add("doubled", view, "has write", n, "at", column.get(n), "and at", seq);
    } else {
      column.set(n, seq);
    }
  }

  firstSentAt(n: number): number {
    return this.invokedAt.get(n);
  }

  opOf(n: number): Op | undefined {
    return OPS[this.op.get(n) - 1];
  }

  /** Each stored mention and correction, by its id. */
  asks(): Map<string, Ask> {
    return new Map([...this.requests].map(([id, n]) => [id, { n, at: this.invokedAt.get(n) }]));
  }

  finish(views: string[]): void {
    const columns = views.map((view) => this.views.get(view) ?? new Column());
    for (let n = 1; n <= this.last; n++) {
      const op = this.opOf(n);
      if (!op || !STORED.includes(op)) continue;
      const seqs = columns.map((column) => column.get(n));
      const broken = this.judge(n, seqs);
      if (!broken) continue;
      const places = views.map((view, i) => `${view}=${String(seqs[i])}`);
      this.findings.add(broken, op, n, "acknowledged at", this.acknowledgedSeq.get(n), ...places);
    }
  }

  private judge(n: number, seqs: number[]): string | undefined {
    const seq = seqs[0] ?? 0;
    if (this.wasAcknowledged.get(n) && seqs.includes(0)) return "lost";
    if (seqs.some((other) => other !== seq)) return "diverged";
    if (!seq) return undefined;
    if (this.refusals.get(n) === this.tries.get(n)) return "phantom";
    if (![0, seq].includes(this.acknowledgedSeq.get(n))) return "moved";
    return seq > this.floor.get(n) ? undefined : "reordered";
  }
}
