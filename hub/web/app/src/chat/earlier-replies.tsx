import { CornerLeftUp, X } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { useShallow } from "zustand/react/shallow";
import { threadPath } from "../state/hub";
import { timelineOf, useStore, type Envelope, type State } from "../state/store";
import { IconButton } from "../ui/controls";
import { count } from "../ui/format";

const THREADS_IN_SIGHT = 3;

/** Others' replies to older threads, which are no longer at the bottom of the channel. */
function outOfSight(state: State, channelId: string): Envelope[] {
  const timeline = timelineOf(state, channelId);
  if (!timeline || timeline.hasNewer) return [];
  return timeline.latest.filter(({ threadId, seq, author }) => {
    if (author.id === state.status?.caller.id) return false;
    const index = timeline.threadIds.lastIndexOf(threadId);
    const later = state.threads[timeline.threadIds[index + THREADS_IN_SIGHT] ?? ""];
    return index < 0 || (later !== undefined && later.seq < seq);
  });
}

/** Without this, reading to the end of a channel would mark those as read unseen. */
export function EarlierReplies({ channelId }: { channelId: string }) {
  const readSeq = useStore(
    (state) => state.unread.find((each) => each.channelId === channelId)?.readSeq ?? state.seq,
  );
  const [since, setSince] = useState(readSeq);
  const [seen, setSeen] = useState<string[]>([]);
  const openThreadId = useStore((state) => state.openThreadId);
  const replies = useStore(useShallow((state) => outOfSight(state, channelId))).filter(
    ({ id, seq }) => seq > since && !seen.includes(id),
  );

  const inOpenThread = replies.filter(({ threadId }) => threadId === openThreadId);
  if (inOpenThread.length > 0) setSeen([...seen.slice(-100), ...inOpenThread.map(({ id }) => id)]);

  const reply = replies.at(-1);
  if (!reply) return null;
  const others = new Set(replies.map(({ threadId }) => threadId)).size - 1;
  return (
    <div className="earlier-replies">
      <CornerLeftUp />
      <Link
        className="text-button clipped"
        href={threadPath({ channelId, threadId: reply.threadId }, reply.id)}
      >
        {reply.author.name} replied in an earlier thread
      </Link>
      {others > 0 && (
        <span className="hint clipped">and {count(others, "more has", "more have")} replies</span>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => setSince(reply.seq)} />
    </div>
  );
}
