// How events change conversations. Each is harmless to apply twice, or to a newer copy of what it
// is about, which is what lets a page from the hub be joined to the log with no lock.
import type { HubEvent, Message, Run, RunEvent } from "spoke-client";
import { addToActivity, noActivity } from "./activity";
import { timelineOf, type State, type ThreadView } from "./store";

export const MOST_THREADS = 300;
export const RECENT_RUNS = 30;
const MOST_REPLIES = 200;
const MOST_RUNS_IN_THREAD = 200;

export function putRun(state: State, run: Run): void {
  const known = state.runs[run.id];
  if (known?.finishedAt && !run.finishedAt) return;
  state.runs[run.id] = run;
  const runIds = state.threads[run.threadId]?.runIds;
  if (!runIds || runIds.includes(run.id)) return;
  runIds.push(run.id);
  if (runIds.length > MOST_RUNS_IN_THREAD) runIds.shift();
}

/** It keeps the place of a thread's deleted first message, and has the thread's id. */
export function placeholderFor(
  { id, seq }: Pick<ThreadView, "id" | "seq">,
  near: Message,
): Message {
  return {
    ...near,
    id,
    seq,
    text: "",
    author: { id: "", name: "", kind: "system" },
    runId: undefined,
  };
}

export function isPlaceholder({ id, threadId }: Message): boolean {
  return id === threadId;
}

function addReply(thread: ThreadView, message: Message): void {
  if (message.seq <= (thread.messages.at(-1)?.seq ?? 0)) return;
  thread.messages.push(message);
  thread.count++;
  if (thread.messages.length > MOST_REPLIES) thread.messages.splice(1, 1);
}

function addMessage(state: State, message: Message, startsThread: boolean): void {
  const { threadId: id, channelId, seq } = message;
  const timeline = timelineOf(state, channelId);
  const thread = state.threads[id];
  if (thread) addReply(thread, message);
  if (!timeline || timeline.hasNewer || !startsThread) return;
  if (seq <= (state.threads[timeline.threadIds.at(-1) ?? ""]?.seq ?? 0)) return;
  if (timeline.threadIds.length >= MOST_THREADS) {
    timeline.hasNewer = !timeline.following;
    if (timeline.hasNewer) return;
    timeline.threadIds.shift();
    timeline.hasOlder = true;
  }
  state.threads[id] ??= { id, channelId, seq, count: 1, messages: [message], runIds: [] };
  timeline.threadIds.push(id);
}

export function dropThread(state: State, { id, channelId }: ThreadView): void {
  const timeline = timelineOf(state, channelId);
  if (timeline) timeline.threadIds = timeline.threadIds.filter((each) => each !== id);
  Reflect.deleteProperty(state.threads, id);
}

function removeMessage(state: State, thread: ThreadView, messageId: string): void {
  const index = thread.messages.findIndex(({ id }) => id === messageId);
  const message = thread.messages[index];
  if (!message) return;
  if (index === 0) {
    thread.messages[0] = placeholderFor(thread, message);
  } else {
    thread.messages.splice(index, 1);
    thread.count--;
  }
  const runId = message.runId ?? "";
  // The hub erases an answer from its run too.
  for (const holder of [state.runs[runId], state.activity[runId]]) if (holder) holder.text = "";
  // It erases a run's questions with its request.
  for (const id of thread.runIds) {
    const activity = state.activity[id];
    if (activity && state.runs[id]?.messageId === messageId) activity.questions = [];
  }
  if (thread.count === 1 && thread.messages.every(isPlaceholder)) dropThread(state, thread);
}

function applyToRun(state: State, event: RunEvent): void {
  if ("run" in event.payload) putRun(state, event.payload.run);
  const run = state.runs[event.runId];
  if (run && event.event === "correction.delivered") {
    run.pendingCorrections = run.pendingCorrections.filter((id) => id !== event.payload.messageId);
  }
  if (event.event === "run.queued") state.activity[event.runId] ??= noActivity();
  const activity = state.activity[event.runId];
  if (activity) addToActivity(activity, event);
}

export function applyEvent(state: State, event: HubEvent): void {
  const thread = state.threads[event.threadId ?? ""];
  if (event.event === "message.created") {
    addMessage(state, event.payload.message, event.payload.startsThread);
  } else if (event.event === "message.updated" && thread) {
    const { message } = event.payload;
    thread.messages = thread.messages.map((each) => (each.id === message.id ? message : each));
  } else if (event.event === "message.deleted" && thread) {
    removeMessage(state, thread, event.payload.messageId);
  } else if (event.event === "stop.confirmed") {
    const run = state.runs[event.payload.runId];
    if (run) run.stopPending = false;
  } else if (event.event === "channel.deleted") {
    const { id } = event.payload.channel;
    state.timelines = state.timelines.filter(({ channelId }) => channelId !== id);
  } else if (event.event === "change.reported") {
    putRun(state, event.payload.run);
  } else if ("runId" in event) {
    applyToRun(state, event);
  }
}

function only<Row>(rows: Record<string, Row>, wanted: Set<string | undefined>) {
  const all = Object.entries(rows);
  const kept = all.filter(([id]) => wanted.has(id));
  return kept.length === all.length ? rows : Object.fromEntries(kept);
}

/** The state without the threads and runs that no window, open panel or unfinished run needs. */
export function pruned(state: State): State {
  const threadIds = state.timelines.flatMap((timeline) => timeline.threadIds);
  const threads = only(state.threads, new Set([...threadIds, state.openThreadId]));
  const latest = Object.values(state.runs).sort((a, b) => b.seq - a.seq);
  const runIds = new Set([
    state.openRunId,
    ...latest.filter((run, index) => index < RECENT_RUNS || !run.finishedAt).map(({ id }) => id),
    ...Object.values(threads).flatMap((thread) => thread.runIds),
  ]);
  return {
    ...state,
    threads,
    runs: only(state.runs, runIds),
    activity: only(state.activity, runIds),
  };
}
