import { memo } from "react";
import type { Channel } from "spoke-client";
import { Link } from "wouter";
import { isPlaceholder } from "../state/reduce";
import { useMe, useStore, type ThreadView } from "../state/store";
import { count, dayOf, sameDay } from "../ui/format";
import { whyClosed } from "./channels";
import { MessageView, editingIdOf } from "./message";
import { ThreadItems, continues, useThreadItems } from "./thread-items";

const REPLIES_SHOWN = 3;

function Replies({ thread, channel }: { thread: ThreadView; channel: Channel }) {
  const edited = useStore(({ editingId }) =>
    editingId
      ? thread.messages.find(({ id }) => editingId === editingIdOf("channel", id))
      : undefined,
  );
  const replies = thread.messages
    .slice(1)
    .filter((each, index, all) => each === edited || index >= all.length - REPLIES_SHOWN);
  const items = useThreadItems(thread, replies);
  const hidden = thread.count - 1 - replies.length;
  const invitation = whyClosed(channel, useMe()) ? "View thread" : "Reply in thread";
  if (items.length === 0 && hidden === 0) return null;
  return (
    <div className="replies">
      <ThreadItems items={items} channel={channel} pane="channel" />
      <Link className="text-button" href={`/c/${channel.id}/${thread.id}`}>
        {hidden > 0 ? `View all ${count(thread.count - 1, "reply", "replies")}` : invitation}
      </Link>
    </div>
  );
}

function isAlone({ count: messages, runIds }: ThreadView): boolean {
  return messages === 1 && runIds.length === 0;
}

interface RowProps {
  id: string;
  previousId?: string;
  channel: Channel;
  /** What came after this `seq` was unread when the channel was opened. */
  unreadAfter?: number;
}

export const ThreadRow = memo(function ThreadRow({
  id,
  previousId = "",
  channel,
  unreadAfter = Infinity,
}: RowProps) {
  const thread = useStore((state) => state.threads[id]);
  const previous = useStore((state) => state.threads[previousId]);
  const isOpen = useStore((state) => state.openThreadId === id);
  const first = thread?.messages[0];
  if (!first) return null;
  const before = previous?.messages[0];
  const newDay = !before || (!isPlaceholder(first) && !sameDay(before.createdAt, first.createdAt));
  const firstUnread =
    thread.seq > unreadAfter && previous !== undefined && previous.seq <= unreadAfter;
  const adjoins = !newDay && !firstUnread && isAlone(previous) && isAlone(thread);
  return (
    <>
      {newDay && <p className="divider">{dayOf(first.createdAt)}</p>}
      {firstUnread && <p className="divider unread">New</p>}
      <div className={`thread ${isOpen ? "open" : ""}`}>
        <MessageView
          message={first}
          channel={channel}
          pane="channel"
          continues={adjoins && continues(first, before)}
        />
        <Replies thread={thread} channel={channel} />
      </div>
    </>
  );
});
