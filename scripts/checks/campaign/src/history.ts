import { createReadStream, openSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

/**
 * `post` is a message handed to a node's outbox, `ask` one that mentions an agent, `steer` a
 * correction to a run, and `deliver` a webhook for a trigger.
 */
export const OPS = [
  "send",
  "post",
  "ask",
  "steer",
  "task",
  "cancel",
  "claim",
  "complete",
  "deliver",
] as const;

export type Op = (typeof OPS)[number];

/** `unknown` means that the write may or may not have taken effect. */
export type Outcome = "acknowledged" | "refused" | "unknown";

/**
 * One line of a history, which is in the order that the campaign saw things. Each write has a
 * number `n`, which is in its text and its idempotency key. A `view` is one way of asking one hub.
 */
export type Entry =
  | { type: "invoke"; n: number; op: Op; subject?: string }
  | {
      type: "outcome";
      n: number;
      outcome: Outcome;
      code?: string;
      seq?: number;
      connection?: number;
      runId?: string;
    }
  | { type: "lease"; id: string; lease: string }
  | { type: "fault" | "healed"; kind: string; target: string; at: string }
  | { type: "trouble"; rule: "crashed" | "stuck" | "refused"; what: string }
  | { type: "private"; seq: number }
  | { type: "replaceable"; seq: number; subject: string }
  | { type: "read"; reader: string; events: [seq: number, digest: number][] }
  | { type: "stored"; view: string; seq: number; id: string; text: string }
  | { type: "reply"; runId: string; text: string }
  | RunSeen
  | { type: "run-event"; id: string; event: string; delta?: string; replace?: boolean }
  | { type: "executed" | "unsaved"; id: string }
  | ChangeSeen
  | { type: "task"; view: string; id: string; status: string }
  | { type: "task-event"; id: string; event: string }
  | { type: "end"; seq: number; views: string[]; readers: string[] };

export interface RunSeen {
  type: "run";
  view: string;
  id: string;
  node: string;
  messageId: string;
  status: string;
  text: string;
  error?: string;
  /** The error's message, for whoever reads the history. */
  why?: string;
  byTrigger?: true;
  /** Its agent's session is open in a terminal. */
  forTerminal?: true;
}

/** A run's change is all of its thread's work so far: a line for each execution, with its run's id. */
export interface ChangeSeen {
  type: "change";
  id: string;
  seq: number;
  threadId: string;
  lines: string[];
}

export const ANSWER_PARTS = 6;

export function textOf(n: number): string {
  return `write ${String(n)} é→大🙂`;
}

/** What a run's agent prints, if nothing stops it. */
export function answerOf(runId: string): string {
  return Array.from({ length: ANSWER_PARTS }, (_, i) => `${runId}:${String(i + 1)}→ `).join("");
}

export function isFinal(status: string): boolean {
  return ["completed", "failed", "cancelled", "timed_out"].includes(status);
}

const BUFFERED_CHARACTERS = 1 << 16;

/** It writes synchronously, so a slow disk holds the campaign back and fills no queue. */
export class History {
  private readonly file: number;
  private buffer = "";

  constructor(readonly path: string) {
    this.file = openSync(path, "wx");
  }

  add(entry: Entry): void {
    this.buffer += JSON.stringify(entry) + "\n";
    if (this.buffer.length > BUFFERED_CHARACTERS) this.flush();
  }

  flush(): void {
    writeFileSync(this.file, this.buffer);
    this.buffer = "";
  }
}

export async function* readHistory(path: string): AsyncGenerator<Entry> {
  for await (const line of createInterface(createReadStream(path))) yield JSON.parse(line) as Entry;
}
