import type { Channel, Message, Run } from "spoke-client";
import { useShallow } from "zustand/react/shallow";
import { RunCard } from "../runs/run-card";
import { useStore, type ThreadView } from "../state/store";
import { MessageView } from "./message";
import type { Pane } from "./typing";

const SAME_BREATH_MS = 5 * 60_000;

export function continues(message: Message, previous: Message | undefined): boolean {
  return (
    previous?.author.id === message.author.id &&
    previous.forwardedFrom === undefined &&
    Date.parse(message.createdAt) - Date.parse(previous.createdAt) < SAME_BREATH_MS
  );
}

/** The `replies` in order, and a card for each run that has posted no answer. */
export function useThreadItems(thread: ThreadView, replies: Message[]): (Message | Run)[] {
  const runs = useStore(useShallow((state) => thread.runIds.flatMap((id) => state.runs[id] ?? [])));
  const from = replies.length < thread.count - 1 ? (replies[0]?.seq ?? 0) : 0;
  // A loop that reaches its limit stops many runs at once. The hub's notice says so, and one card
  // is enough to continue from.
  const lastStopped = runs.findLast(({ error }) => error?.code === "loop_limit");
  const shown = runs.filter((run) => {
    if (run.error?.code === "loop_limit" && run !== lastStopped) return false;
    if (thread.messages.some(({ runId }) => runId === run.id)) return false;
    if (!run.finishedAt) return true;
    if (run.status === "completed" && run.text.trim() !== "") return false;
    return run.seq > from || replies.every(({ createdAt }) => createdAt <= (run.finishedAt ?? ""));
  });
  // An unfinished run comes last, which is where its answer will be posted.
  const ended = [...replies, ...shown.filter((run) => run.finishedAt)].sort(
    (a, b) => a.seq - b.seq,
  );
  return [...ended, ...shown.filter((run) => !run.finishedAt)];
}

export function ThreadItems({
  items,
  channel,
  pane,
  soughtId,
}: {
  items: (Message | Run)[];
  channel: Channel;
  pane: Pane;
  soughtId?: string;
}) {
  return items.map((item, index) => {
    if (!("author" in item)) return <RunCard key={item.id} run={item} pane={pane} />;
    const previous = items[index - 1];
    return (
      <MessageView
        key={item.id}
        message={item}
        channel={channel}
        pane={pane}
        sought={item.id === soughtId}
        continues={previous && "author" in previous && continues(item, previous)}
      />
    );
  });
}
