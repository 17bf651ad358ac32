import type { Cursor, Delta, Message, Question, Run, RunEvent } from "./types.js";
import { Backoff, POLL_MS, SpokeError, newKey, unavailable } from "./transport.js";
import type { Abortable, Failure, Signed, Transport } from "./transport.js";

/** The text after one `assistant.delta`. */
export function applyDelta(text: string, { delta, replace }: Delta): string {
  return replace ? delta : text + delta;
}

// A hub puts the whole of each event on one `data:` line. A comment gives null.
async function* eventsIn(stream: AsyncIterable<string>): AsyncGenerator<RunEvent | null> {
  let unfinished = "";
  for await (const text of stream) {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith(":")) yield null;
      if (!line.startsWith("data:")) continue;
      const data = JSON.parse(line.slice("data:".length)) as RunEvent | { error: Failure };
      if ("error" in data) throw new SpokeError(data.error);
      yield data;
    }
  }
}

function isLast({ event }: RunEvent): boolean {
  return /^run\.(completed|failed|cancelled|timed_out)$/.test(event);
}

/** One run. Each method outlasts a lost connection or a restart of the hub. */
export class RunHandle {
  constructor(
    private readonly hub: Transport,
    readonly id: string,
  ) {}

  /** Each event once and in order, through the last. Leaving the loop does not cancel the run. */
  async *events({ after, epoch, signal }: Cursor & Abortable = {}): AsyncGenerator<RunEvent> {
    epoch ??= (await this.hub.insist("hub.status", {}, signal)).epoch;
    const path = `/api/runs/${encodeURIComponent(this.id)}/events`;
    const backoff = new Backoff(this.hub.options, signal);
    let finished = false;
    for (;;) {
      try {
        const before = after;
        for await (const event of eventsIn(this.hub.post(path, { after, epoch }, signal))) {
          backoff.reset();
          if (!event) continue;
          signal?.throwIfAborted();
          after = event.seq;
          yield event;
          if (isLast(event)) return;
        }
        // Either the cursor is past the last event, or a proxy has ended the stream early.
        if (finished && after === before) return;
        finished = (await this.get({ signal })).finishedAt !== undefined;
        if (!finished) throw unavailable("the stream ended before the run did");
      } catch (error) {
        await backoff.after(error);
      }
    }
  }

  async get({ signal }: Abortable = {}): Promise<Run> {
    return (await this.hub.insist("runs.get", { runId: this.id }, signal)).run;
  }

  /** The run once it has ended. A run that failed is a result, and is not thrown. */
  async wait({ signal }: Abortable = {}): Promise<Run> {
    for (;;) {
      const params = { runId: this.id, timeoutMs: POLL_MS };
      const { run } = await this.hub.insist("runs.wait", params, signal);
      if (run.finishedAt !== undefined) return run;
    }
  }

  /** Posts a correction, once. The event `correction.delivered` says that the agent has had it. */
  async steer(
    text: string,
    options: { idempotencyKey?: string } & Signed & Abortable = {},
  ): Promise<Message> {
    const { idempotencyKey = newKey(), signature, signal } = options;
    const params = { runId: this.id, text, idempotencyKey, signature };
    return (await this.hub.insist("runs.steer", params, signal)).message;
  }

  /** Answers the question of a `question.asked` event, with options' labels or free text. */
  async answer(
    questionId: string,
    answers: string[],
    { signature, signal }: Signed & Abortable = {},
  ): Promise<Question> {
    const params = { questionId, answers, signature };
    return (await this.hub.insist("questions.answer", params, signal)).question;
  }

  /** The run as it ended, which is not `cancelled` if it had ended already. */
  async cancel({ signal }: Abortable = {}): Promise<Run> {
    return (await this.hub.insist("runs.cancel", { runId: this.id }, signal)).run;
  }
}
