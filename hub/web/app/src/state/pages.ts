// Reading conversations from the hub, a page at a time.
import type { HubEvent, Message, ResultOf, RunEvent, Thread } from "spoke-client";
import { addToActivity, noActivity } from "./activity";
import { hasCode, hub } from "./hub";
import { sleep } from "./pacing";
import {
  MOST_THREADS,
  RECENT_RUNS,
  applyEvent,
  dropThread,
  placeholderFor,
  putRun,
} from "./reduce";
import { change, current, timelineOf, type State, type ThreadView } from "./store";

const PAGE = 50;
const MOST_UNFINISHED = 100;
const KEPT_TIMELINES = 4;
const MOST_EVENT_PAGES = 100;

const recorders = new Set<HubEvent[]>();

export function recordForReads(events: HubEvent[]): void {
  for (const recorder of recorders) for (const event of events) recorder.push(event);
}

/** The answer may be older than events that came meanwhile, so those are applied again after it. */
async function read<Answer>(
  ask: () => Promise<Answer>,
  merge: (state: State, answer: Answer) => void,
): Promise<Answer> {
  const { generation } = current();
  const meanwhile: HubEvent[] = [];
  recorders.add(meanwhile);
  try {
    const answer = await ask();
    if (generation !== current().generation) return answer;
    change((state) => {
      merge(state, answer);
      for (const event of meanwhile) applyEvent(state, event);
    });
    return answer;
  } finally {
    recorders.delete(meanwhile);
  }
}

type ThreadPage = ResultOf<"threads.list">;

function threadPage(channel: string, order: "asc" | "desc", from?: number): Promise<ThreadPage> {
  return hub.call("threads.list", {
    channel,
    order,
    cursor: from?.toString(),
    limit: PAGE,
    expand: true,
  });
}

/** `messages` are the first that is left of the thread, and then its latest. */
function viewOf(thread: Thread, messages: Message[]): ThreadView {
  const { id, channelId, seq, messageCount: count } = thread;
  const [first] = messages;
  if (!thread.startDeleted || !first) return { id, channelId, seq, count, messages, runIds: [] };
  const replies = messages.length < count ? messages.slice(1) : messages;
  const shown = [placeholderFor(thread, first), ...replies];
  return { id, channelId, seq, count: count + 1, messages: shown, runIds: [] };
}

/** Gives the threads' ids, oldest first. */
function putThreads(state: State, page: ThreadPage): string[] {
  for (const thread of page.threads) {
    const { id } = thread;
    // The open thread is up to date, and has more of its replies than a page does.
    if (id === state.openThreadId && state.threads[id]) continue;
    const messages = page.messages.filter(({ threadId }) => threadId === id);
    state.threads[id] = viewOf(thread, messages);
  }
  for (const run of page.runs) putRun(state, run);
  return page.threads.toSorted((a, b) => a.seq - b.seq).map(({ id }) => id);
}

let openings = 0;

/** Replaces the channel's window with one at its end, or around a `seq`. */
export async function openTimeline(channelId: string, around?: number): Promise<void> {
  const opening = ++openings;
  await read(
    () =>
      Promise.all([
        threadPage(channelId, "desc", around === undefined ? undefined : around + 1),
        around === undefined ? undefined : threadPage(channelId, "asc", around),
      ]),
    (state, [older, newer]) => {
      if ((timelineOf(state, channelId)?.opening ?? 0) > opening) return;
      const others = state.timelines.filter((each) => each.channelId !== channelId);
      const timeline = {
        channelId,
        threadIds: [...putThreads(state, older), ...(newer ? putThreads(state, newer) : [])],
        hasOlder: older.nextCursor !== null,
        hasNewer: Boolean(newer?.nextCursor),
        following: around === undefined,
        opening,
      };
      state.timelines = [...others.slice(1 - KEPT_TIMELINES), timeline];
    },
  );
}

/** Moves the window by a page. */
export async function extendTimeline(channelId: string, side: "older" | "newer"): Promise<void> {
  const edgeOf = (state: State) =>
    timelineOf(state, channelId)?.threadIds.at(side === "older" ? 0 : -1);
  const edge = edgeOf(current());
  const from = current().threads[edge ?? ""]?.seq;
  if (from === undefined) return openTimeline(channelId);
  await read(
    () => threadPage(channelId, side === "older" ? "desc" : "asc", from),
    (state, page) => {
      const timeline = timelineOf(state, channelId);
      if (!timeline || edgeOf(state) !== edge) return;
      const more = putThreads(state, page).filter((id) => !timeline.threadIds.includes(id));
      if (side === "older") timeline.threadIds.unshift(...more);
      else timeline.threadIds.push(...more);
      timeline[side === "older" ? "hasOlder" : "hasNewer"] = page.nextCursor !== null;
    },
  );
  // The virtual list keeps its scroll position only if one end changes at a time.
  await sleep(0);
  change((state) => {
    const timeline = timelineOf(state, channelId);
    if (!timeline || timeline.threadIds.length <= MOST_THREADS) return;
    const { threadIds } = timeline;
    timeline.threadIds =
      side === "older" ? threadIds.slice(0, MOST_THREADS) : threadIds.slice(-MOST_THREADS);
    timeline[side === "older" ? "hasNewer" : "hasOlder"] = true;
  });
}

/** Fetches a thread's first message, its latest replies and its runs. */
export async function readThread(threadId: string): Promise<void> {
  try {
    await read(
      () =>
        Promise.all([
          hub.call("threads.get", { threadId, limit: 1 }),
          hub.call("threads.get", { threadId, order: "desc", limit: PAGE }),
          hub.call("runs.list", { threadId, order: "desc", limit: 2 * PAGE }),
        ]),
      (state, [start, end, { runs }]) => {
        const replies = end.messages.filter(({ id }) => id !== start.messages[0]?.id).reverse();
        state.threads[threadId] = viewOf(end.thread, [...start.messages, ...replies]);
        for (const run of runs.toReversed()) putRun(state, run);
      },
    );
  } catch (error) {
    change((state) => {
      const thread = state.threads[threadId];
      if (thread && hasCode(error, "not_found")) dropThread(state, thread);
    });
    throw error;
  }
}

export async function readEarlierReplies(threadId: string): Promise<void> {
  const edge = current().threads[threadId]?.messages[1];
  if (!edge) return readThread(threadId);
  await read(
    () =>
      hub.call("threads.get", { threadId, order: "desc", cursor: String(edge.seq), limit: PAGE }),
    (state, page) => {
      const messages = state.threads[threadId]?.messages;
      if (messages?.[1]?.id !== edge.id) return;
      messages.splice(1, 0, ...page.messages.filter(({ id }) => id !== messages[0]?.id).reverse());
    },
  );
}

export async function readRun(runId: string): Promise<void> {
  await read(
    () => hub.call("runs.get", { runId }),
    (state, { run }) => putRun(state, run),
  );
}

/** Fetches the latest runs, and any older ones that are unfinished. */
export async function readRecentRuns(): Promise<void> {
  const statuses = [undefined, "queued", "waiting", "running"] as const;
  await read(
    () =>
      Promise.all(
        statuses.map((status) =>
          hub.call("runs.list", {
            status,
            order: "desc",
            limit: status ? MOST_UNFINISHED : RECENT_RUNS,
          }),
        ),
      ),
    (state, pages) => {
      for (const run of pages.flatMap((page) => page.runs)) putRun(state, run);
    },
  );
}

async function foldEvents(runId: string) {
  const activity = noActivity();
  let cursor: string | null = null;
  for (let pages = 0; pages < MOST_EVENT_PAGES; pages++) {
    const page: { events: RunEvent[]; nextCursor: string | null } = await hub.call("runs.events", {
      runId,
      cursor,
      limit: 1000,
    });
    for (const event of page.events) addToActivity(activity, event);
    cursor = page.nextCursor;
    if (cursor === null) break;
  }
  return activity;
}

/** For a run that began before this page was listening. */
export async function readActivity(runId: string): Promise<void> {
  await read(
    () =>
      foldEvents(runId).catch((error: unknown) => {
        // The hub prunes old events, but keeps the run's text.
        if (hasCode(error, "cursor_expired")) return noActivity();
        throw error;
      }),
    (state, activity) => {
      state.activity[runId] ??= activity;
    },
  );
}
