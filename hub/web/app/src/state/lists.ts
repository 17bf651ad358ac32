// The workspace's short lists. Much in them is worked out by the hub on each read, such as an
// agent's status, so an event only says which to read again.
import type { HubEvent } from "spoke-client";
import { hub, listAll } from "./hub";
import { paced } from "./pacing";
import { putRun } from "./reduce";
import { change, current, me, useStore, type Lists } from "./store";

// A message that arrives on screen is marked as read within this, so no count flashes up for it.
const TIME_TO_BE_SEEN_MS = 800;

function byName<Row extends { name: string }>(rows: Row[]): Row[] {
  return rows.sort((a, b) => a.name.localeCompare(b.name));
}

const fetchers: { [Name in keyof Lists]: () => Promise<Lists[Name]> } = {
  members: () => listAll("members.list", "members", {}).then(byName),
  nodes: () => listAll("nodes.list", "nodes", {}).then(byName),
  agents: () => listAll("agents.list", "agents", {}).then(byName),
  channels: () => listAll("channels.list", "channels", { includeArchived: true }).then(byName),
  approvals: () => listAll("approvals.list", "approvals", {}),
  questions: () => listAll("questions.list", "questions", {}),
  unread: () => listAll("unread.list", "unread", {}),
  mentions: async () => (await hub.call("unread.mentions", { limit: 50 })).messages,
  changes: async () => {
    const { runs } = await hub.call("runs.list", { unseen: true, order: "desc", limit: 200 });
    return runs.filter((run) => run.change);
  },
};
const names = Object.keys(fetchers) as (keyof Lists)[];

let reads = 0;
const shownRead = new Map<keyof Lists, number>();

export async function readList(name: keyof Lists): Promise<void> {
  const read = ++reads;
  const rows = await fetchers[name]();
  if (read < (shownRead.get(name) ?? 0)) return;
  shownRead.set(name, read);
  if (JSON.stringify(rows) !== JSON.stringify(current()[name])) useStore.setState({ [name]: rows });
}

export async function readLists(): Promise<void> {
  await Promise.all(names.map(readList));
}

function whileSignedIn(gapMs: number, job: () => Promise<void>): () => void {
  return paced(gapMs, async () => {
    if (current().link !== "signed_out") await job();
  });
}

const refresh = Object.fromEntries(
  names.map((name) => [
    name,
    whileSignedIn(["unread", "mentions"].includes(name) ? 1000 : 300, () => readList(name)),
  ]),
) as Record<keyof Lists, () => void>;

const refreshQueue = whileSignedIn(500, async () => {
  if (!Object.values(current().runs).some((run) => run.status === "queued")) return;
  const { runs } = await hub.call("runs.list", { status: "queued", limit: 200 });
  change((state) => {
    for (const run of runs) if (state.runs[run.id]?.status === "queued") putRun(state, run);
  });
});

const refreshStatus = whileSignedIn(300, async () => {
  useStore.setState({ status: await hub.call("hub.status", {}) });
});

function refreshUnread(): void {
  refresh.unread();
  refresh.mentions();
}

export function nounOf({ event }: HubEvent): string {
  return event.slice(0, event.indexOf("."));
}

const staleAfter: Record<string, (() => void)[]> = {
  member: [refresh.members, refresh.agents, refreshStatus],
  node: [refresh.nodes, refresh.agents, refreshQueue],
  agent: [refresh.agents, refresh.channels, refreshQueue],
  run: [refresh.agents, refreshQueue],
  channel: [refresh.channels, refreshUnread, refresh.changes],
  change: [refresh.changes],
  approval: [refresh.approvals],
  question: [refresh.questions],
  unread: [refreshUnread],
};

function changesUnread(event: HubEvent): boolean {
  if (event.event === "message.deleted" || event.event === "message.updated") return true;
  return event.event === "message.created" && event.payload.message.author.id !== me().id;
}

export function refreshAfter(events: HubEvent[]): void {
  const stale = new Set(events.flatMap((event) => staleAfter[nounOf(event)] ?? []));
  if (events.some(({ payload }) => "run" in payload && payload.run.change))
    stale.add(refresh.changes);
  if (events.some(changesUnread)) setTimeout(refreshUnread, TIME_TO_BE_SEEN_MS);
  for (const each of stale) each();
}
