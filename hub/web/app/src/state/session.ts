// Loads the workspace and follows its log for as long as the page is open.
import type { HubEvent, Status } from "spoke-client";
import { registerAgain, registerDevice } from "./device";
import { hasCode, hub, newKey, patiently, workspace } from "./hub";
import { rememberDestination } from "./links";
import { nounOf, readList, readLists, refreshAfter } from "./lists";
import { notifyOf } from "./notify";
import { resumeOutbox, settleOutbox } from "./outbox";
import { paced, sleep } from "./pacing";
import { readThread, recordForReads } from "./pages";
import { applyEvent, pruned } from "./reduce";
import { forgetWorkspace, rememberWorkspace } from "./saved";
import { follow } from "./socket";
import { change, current, useStore } from "./store";

const BATCH_MS = 50;
const LARGEST_BATCH = 500;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5_000;

let batch: HubEvent[] = [];
let batchTimer: number | undefined;

// Threads to fetch again: after a deletion, a partly loaded one may have other replies to show.
const doubtful = new Set<string>();
const rereadDoubtful = paced(0, async () => {
  for (const id of doubtful) {
    doubtful.delete(id);
    if (!current().threads[id]) continue;
    await readThread(id).catch((error: unknown) => {
      if (!hasCode(error, "unavailable")) return;
      doubtful.add(id);
      throw error;
    });
  }
});

function flush(): void {
  clearTimeout(batchTimer);
  batchTimer = undefined;
  const events = batch;
  batch = [];
  if (events.length === 0) return;
  recordForReads(events);
  change((state) => {
    for (const event of events) {
      applyEvent(state, event);
      state.seq = state.revisions[nounOf(event)] = event.seq;
    }
    settleOutbox(state, events);
  });
  useStore.setState(pruned(current()));
  refreshAfter(events);
  for (const event of events) {
    if (event.event === "message.deleted") doubtful.add(event.payload.threadId);
  }
  if (doubtful.size > 0) rereadDoubtful();
  if (events.some(({ event }) => event === "device.updated")) registerAgain();
  notifyOf(events);
}

function onEvent(event: HubEvent): void {
  if (batch.push(event) >= LARGEST_BATCH) flush();
  else batchTimer ??= window.setTimeout(flush, BATCH_MS);
}

function onStatus(status: Status): void {
  const known = current().status;
  if (
    known?.role !== status.role ||
    known.url !== status.url ||
    known.shareUrl !== status.shareUrl ||
    known.problem?.message !== status.problem?.message
  )
    useStore.setState({ status });
}

// The lists are read after the status, so following the log from its `seq` misses nothing.
async function loadAfresh(status: Status): Promise<void> {
  // A node must be able to find this browser's key before its first request comes.
  const registered = registerDevice(status.caller.id).then(
    () => true,
    () => false,
  );
  await readLists();
  const isRegistered = await registered;
  const generation = current().generation + 1;
  useStore.setState({
    status,
    seq: status.seq,
    generation,
    timelines: [],
    threads: {},
    runs: {},
    activity: {},
  });
  rememberWorkspace(status.workspace);
  if (!isRegistered) registerAgain();
  resumeOutbox();
  // Nodes archive the agents whose sessions are gone. A failure here harms nothing.
  if (status.role !== "viewer") hub.call("agents.reconcile", {}).catch(() => undefined);
}

export async function runSession(): Promise<void> {
  let epoch: string | undefined;
  let failures = 0;
  const onLive = () => {
    // After an outage the hub postpones these deadlines, and sends no event for that.
    if (failures > 0) void Promise.allSettled([readList("approvals"), readList("questions")]);
    failures = 0;
    useStore.setState({ link: "live" });
  };
  for (;;) {
    try {
      if (current().hubKey === undefined) {
        const { fingerprint } = await hub.call("hub.identify", { nonce: newKey() }, patiently());
        useStore.setState({ hubKey: fingerprint });
      }
      // A browser hides why a WebSocket was refused, so ask over HTTP first.
      const status = await hub.call("hub.status", {}, patiently());
      if (status.epoch !== epoch || status.caller.id !== current().status?.caller.id)
        await loadAfresh(status);
      epoch = status.epoch;
      onStatus(status);
      throw await follow(current().seq, epoch, { onLive, onEvent, onStatus });
    } catch (error) {
      flush();
      if (hasCode(error, "unauthorized")) break;
      if (hasCode(error, "cursor_expired")) epoch = undefined;
    }
    useStore.setState({ link: "lost" });
    await sleep(
      (Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** failures++) * (1 + Math.random())) / 2,
    );
  }
  forgetWorkspace(workspace ?? "");
  rememberDestination();
  useStore.setState({ link: "signed_out" });
}
