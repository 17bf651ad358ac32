import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import type { Event } from "./api.js";
import type { Client } from "./client.js";
import type { History } from "./history.js";

const RETRY_MS = 100;
const POLL_MS = 5000;

/** Of these, the log keeps only the latest about each thing. */
const REPLACEABLE = ["trigger.updated", "change.reported"];

/** The order of an object's keys means nothing, and differs from one way of reading to another. */
function inOrder(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(inOrder);
  const fields = value as Record<string, unknown>;
  const sorted: Record<string, unknown> = {};
  for (const key of Object.keys(fields).sort()) sorted[key] = inOrder(fields[key]);
  return sorted;
}

/** Never zero. */
export function digestOf({ event, at, runId, payload }: Event): number {
  // A change can be reported before its run's last text, which a later reading fills in.
  const content = event === "change.reported" ? payload.run?.change : payload;
  const text = JSON.stringify([event, at, runId, inOrder(content)]);
  return createHash("sha1").update(text).digest().readUInt32BE() || 1;
}

export function recordEvents(history: History, reader: string, events: Event[]): void {
  for (const { event, seq, payload } of events) {
    const subject = payload.run?.id ?? payload.triggerId ?? "";
    if (REPLACEABLE.includes(event)) history.add({ type: "replaceable", seq, subject });
  }
  history.add({ type: "read", reader, events: events.map((each) => [each.seq, digestOf(each)]) });
}

/** Follows the log from its start, and after each break goes on from its cursor. It trusts the hub. */
export class Reader {
  cursor = 0;

  private epoch?: string;
  private stopping = false;

  constructor(
    readonly name: string,
    private readonly way: "events.subscribe" | "events.list",
    private readonly client: Client,
    private readonly history: History,
  ) {}

  async run(): Promise<void> {
    while (!this.stopping) {
      const connection = this.client.connect();
      connection.onEvents = (events) => {
        this.take(events);
      };
      const params = { after: this.cursor, epoch: this.epoch, waitMs: POLL_MS };
      const answer = await connection.call(this.way, params);
      if (answer.outcome === "refused") {
        const what = `${this.name} at ${String(this.cursor)}: ${answer.code}`;
        this.history.add({ type: "trouble", rule: "refused", what });
        return;
      }
      if (answer.outcome === "acknowledged") {
        this.epoch = answer.payload.epoch;
        this.take(answer.payload.events ?? []);
        if (answer.payload.nextCursor) continue;
      } else {
        connection.close();
      }
      if (this.way === "events.subscribe") await connection.closed;
      await sleep(RETRY_MS);
    }
  }

  stop(): void {
    this.stopping = true;
    this.client.close();
  }

  private take(events: Event[]): void {
    if (events.length > 0) recordEvents(this.history, this.name, events);
    this.cursor = events.at(-1)?.seq ?? this.cursor;
  }
}
