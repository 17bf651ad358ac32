// A message is saved with its idempotency key before it is first sent, so it is posted once
// whatever happens to the page or the link, and even if two tabs both send it.
import type { HubEvent, Message } from "spoke-client";
import { explain, hasCode, hub, newKey } from "./hub";
import { keysUnder, load, save } from "./saved";
import { change, current, ownKey, type Pending, type State } from "./store";

const MOST_PENDING = 100;

let sending = false;

function keep(pending: Pending): boolean {
  return save(ownKey(`outbox/${pending.key}`), pending.seq === undefined ? pending : undefined);
}

function update(pending: Pending): void {
  keep(pending);
  change((state) => {
    const each = state.outbox.find(({ key }) => key === pending.key);
    if (each) Object.assign(each, { seq: pending.seq, error: pending.error });
    settleOutbox(state, []);
  });
}

function next(): Pending | undefined {
  return current().outbox.find(({ seq, error }) => seq === undefined && error === undefined);
}

async function send(pending: Pending): Promise<Message> {
  const { key: idempotencyKey, channelId: channel, threadId, text, steers } = pending;
  if (steers) return hub.run(steers.id).steer(text, { idempotencyKey });
  const artifactIds = pending.artifacts.map(({ id }) => id);
  return (await hub.send({ channel, threadId, text, artifactIds, idempotencyKey })).message;
}

async function sendAll(): Promise<void> {
  if (sending) return;
  sending = true;
  for (let pending = next(); pending; pending = next()) {
    try {
      update({ ...pending, seq: (await send(pending)).seq });
    } catch (error) {
      // It stays saved, for when this member signs in again.
      if (hasCode(error, "unauthorized")) break;
      update({ ...pending, error: explain(error) });
    }
  }
  sending = false;
}

/** Throws if the message cannot be saved, so that it stays in the composer. */
export function post(message: Omit<Pending, "key" | "at">): void {
  if (current().outbox.length >= MOST_PENDING)
    throw new Error(`${MOST_PENDING} messages are waiting to be sent already`);
  // The hub never forgets a key of this form, so the browser may stay closed for any time.
  const pending = { ...message, key: `send_${newKey()}`, at: Date.now() };
  if (!keep(pending) && current().link !== "live") {
    throw new Error("this browser has no room to keep the message until the hub is back");
  }
  change((state) => state.outbox.push(pending));
  void sendAll();
}

export function resend(pending: Pending): void {
  update({ ...pending, error: undefined });
  void sendAll();
}

export function discard({ key }: Pending): void {
  save(ownKey(`outbox/${key}`), undefined);
  change((state) => (state.outbox = state.outbox.filter((each) => each.key !== key)));
}

/** For a correction that came after its run had ended. The mention asks the agent anew. */
export function postAsReply(
  { channelId, threadId, text }: Pick<Pending, "channelId" | "threadId" | "text">,
  agent: string,
): void {
  post({ channelId, threadId, text: `@${agent} ${text}`, artifacts: [] });
}

export function resumeOutbox(): void {
  const saved = keysUnder(ownKey("outbox/")).flatMap(
    (key) => (load(key) as Pending | undefined) ?? [],
  );
  change((state) => {
    const unsaved = state.outbox.filter(
      ({ key, seq }) => seq === undefined && !saved.some((each) => each.key === key),
    );
    state.outbox = [...saved, ...unsaved].sort((a, b) => a.at - b.at);
  });
  void sendAll();
}

/** Removes each pending message once the log has delivered the stored one. */
export function settleOutbox(state: State, events: HubEvent[]): void {
  if (state.outbox.length === 0) return;
  for (const event of events) {
    if (event.event !== "message.created") continue;
    const { author, channelId, text } = event.payload.message;
    if (author.id !== state.status?.caller.id) continue;
    const twin = state.outbox.find(
      (each) => !each.echoed && each.channelId === channelId && each.text === text,
    );
    if (twin) twin.echoed = true;
  }
  state.outbox = state.outbox.filter(({ seq }) => seq === undefined || seq > state.seq);
}
