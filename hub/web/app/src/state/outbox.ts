// A message is saved with its idempotency key before it is first sent, so it is posted once
// whatever happens to the page or the link, and even if two tabs both send it.
import type { Channel, HubEvent, Message } from "spoke-client";
import { deviceKey } from "./device";
import { explain, hasCode, hub, newKey } from "./hub";
import { keysUnder, load, save } from "./saved";
import { change, current, me, ownKey, type Pending, type State } from "./store";

const MOST_PENDING = 100;

let sending = false;

function keep(pending: Pending): boolean {
  return save(ownKey(`outbox/${pending.key}`), pending.seq === undefined ? pending : undefined);
}

function update(pending: Pending): void {
  const { seq, error, signature } = pending;
  keep(pending);
  change((state) => {
    const each = state.outbox.find(({ key }) => key === pending.key);
    if (each) Object.assign(each, { seq, error, signature });
    settleOutbox(state, []);
  });
}

function next(): Pending | undefined {
  return current().outbox.find(({ seq, error }) => seq === undefined && error === undefined);
}

/** A node knows no channel's id, so a signature has the name. A DM goes by the other party's. */
function signedNameOf({ kind, name }: Channel): string {
  if (kind === "channel") return name;
  return `@${name.split("+").find((each) => each !== me().name) ?? me().name}`;
}

async function signatureOf(pending: Pending): Promise<string | undefined> {
  const { channelId, threadId, text, artifacts: files, steers } = pending;
  const key = await deviceKey();
  if (steers) return key?.signCorrection(steers, text);
  const channel = current().channels.find(({ id }) => id === channelId);
  return channel && key?.signMessage({ channel: signedNameOf(channel), threadId, text, files });
}

async function withSignature(pending: Pending): Promise<Pending> {
  if (pending.signature) return pending;
  const signed = { ...pending, signature: await signatureOf(pending) };
  update(signed);
  return signed;
}

async function send(pending: Pending): Promise<Message> {
  const { key: idempotencyKey, channelId: channel, threadId, text, steers, signature } = pending;
  if (steers) return hub.run(steers.id).steer(text, { idempotencyKey, signature });
  const artifactIds = pending.artifacts.map(({ id }) => id);
  const params = { channel, threadId, text, artifactIds, idempotencyKey, signature };
  return (await hub.send(params)).message;
}

async function sendAll(): Promise<void> {
  if (sending) return;
  sending = true;
  for (let pending = next(); pending; pending = next()) {
    try {
      pending = await withSignature(pending);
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

/** Asks the agent in a thread, by mentioning it. */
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
