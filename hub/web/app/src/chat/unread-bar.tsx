import { CheckCheck } from "lucide-react";
import type { UnreadMessage } from "spoke-client";
import { Link } from "wouter";
import { threadPath } from "../state/hub";
import { useStore } from "../state/store";
import { IconButton } from "../ui/controls";
import { count } from "../ui/format";
import { attempt } from "../ui/toasts";
import { markAllRead } from "./reading";

/** A thread's id is made from that of its first message. */
function startsThread({ id, threadId }: UnreadMessage): boolean {
  return threadId === id.replace("msg_", "thread_");
}

/** A reply is shown in its thread, and any other message in the channel. */
function pathTo(channelId: string, message: UnreadMessage): string {
  const { id, threadId } = message;
  return startsThread(message)
    ? `/c/${channelId}?at=${threadId}`
    : threadPath({ channelId, threadId }, id);
}

/** Leads to what has not been on screen yet. */
export function UnreadBar({ channelId }: { channelId: string }) {
  const unread = useStore((state) => state.unread.find((each) => each.channelId === channelId));
  if (!unread?.first) return null;
  return (
    <div className="unread-bar" role="group" aria-label="Unread messages">
      <span className="clipped">
        {unread.count > 99 ? "99+" : unread.count} unread
        {unread.mentions > 0 && `, ${count(unread.mentions, "mention")}`}
      </span>
      <Link className="text-button" href={pathTo(channelId, unread.first)}>
        Jump to first unread
      </Link>
      <IconButton
        icon={CheckCheck}
        label="Mark all as read"
        onClick={() => attempt(markAllRead(channelId))}
      />
    </div>
  );
}
