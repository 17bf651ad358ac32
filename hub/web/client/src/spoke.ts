import type {
  Artifact,
  Cursor,
  HubEvent,
  Message,
  MethodName,
  ParamsOf,
  ResultOf,
} from "./types.js";
import { RunHandle } from "./run.js";
import {
  POLL_MS,
  SpokeError,
  Transport,
  newKey,
  type Abortable,
  type Options,
  type Signed,
} from "./transport.js";

/** One credential's view of one hub. It holds no connection, so there is nothing to close. */
export class Spoke {
  private readonly hub: Transport;

  constructor(options: Options) {
    this.hub = new Transport(options);
  }

  /** Any method, tried once: not every method is safe to repeat. */
  call<Name extends MethodName>(
    method: Name,
    params: ParamsOf<Name>,
    { signal }: Abortable = {},
  ): Promise<ResultOf<Name>> {
    return this.hub.call(method, params, signal);
  }

  /** The address of a path on the hub, for a link, an image or a WebSocket. */
  urlOf(path: string): URL {
    return this.hub.urlOf(path);
  }

  /** Posts a message once, however many attempts that takes. */
  async send(
    params: ParamsOf<"messages.send">,
    { signal }: Abortable = {},
  ): Promise<{ message: Message; runs: RunHandle[] }> {
    const keyed = { ...params, idempotencyKey: params.idempotencyKey ?? newKey() };
    const { message, runs } = await this.hub.insist("messages.send", keyed, signal);
    return { message, runs: runs.map(({ id }) => this.run(id)) };
  }

  /** Asks an agent, in a new DM thread unless given a thread. It too posts once. */
  async ask(
    agent: string,
    text: string,
    options: {
      threadId?: string;
      artifactIds?: string[];
      idempotencyKey?: string;
    } & Signed &
      Abortable = {},
  ): Promise<RunHandle> {
    const { threadId = "new", idempotencyKey = newKey(), artifactIds, signature, signal } = options;
    const params = { agent, text, threadId, artifactIds, idempotencyKey, signature };
    const { runs } = await this.hub.insist("threads.send", params, signal);
    // The text may wake others too.
    const wanted = agent.trim().replace(/^@/, "").toLowerCase();
    const run = runs.find((each) => each.agent === wanted || each.agentId === wanted);
    if (!run) throw new Error("the hub started no run");
    return this.run(run.id);
  }

  run(id: string): RunHandle {
    return new RunHandle(this.hub, id);
  }

  /**
   * All that the credential may see, once and in order: from the cursor, or else from now.
   * If the log is restored or pruned past the cursor, it throws `cursor_expired`; or, given
   * `onReset`, it waits for that to load the state again, and goes on from just before the call.
   */
  async *events(
    options: Cursor & Abortable & { onReset?: () => Promise<void> | void } = {},
  ): AsyncGenerator<HubEvent> {
    const { signal, onReset } = options;
    let { after, epoch } = options;
    if (after === undefined || epoch === undefined) {
      const now = await this.hub.insist("hub.status", {}, signal);
      after ??= now.seq;
      epoch ??= now.epoch;
    }
    for (;;) {
      const params: ParamsOf<"events.list"> = { after, epoch, waitMs: POLL_MS };
      let page: ResultOf<"events.list">;
      try {
        page = await this.hub.insist("events.list", params, signal);
      } catch (error) {
        if (!onReset || !(error instanceof SpokeError) || error.code !== "cursor_expired") {
          throw error;
        }
        ({ seq: after, epoch } = await this.hub.insist("hub.status", {}, signal));
        await onReset();
        continue;
      }
      yield* page.events;
      ({ seq: after, epoch } = page);
    }
  }

  /** Stores a file for a message's `artifactIds`. A Blob's type becomes its `mimeType`. */
  async upload(name: string, body: BodyInit, { signal }: Abortable = {}): Promise<Artifact> {
    // A stream as the body needs `duplex`, which TypeScript's RequestInit lacks.
    const init = { method: "POST", body, signal, duplex: "half" };
    const response = await this.hub.request(
      `/api/artifacts?name=${encodeURIComponent(name)}`,
      init,
    );
    return ((await response.json()) as { artifact: Artifact }).artifact;
  }

  /** Read the bytes from the response's `body`, `blob()` or `text()`. */
  download(artifactId: string, { signal }: Abortable = {}): Promise<Response> {
    return this.hub.request(`/api/artifacts/${encodeURIComponent(artifactId)}/content`, { signal });
  }
}
