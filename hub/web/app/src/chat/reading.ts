// A message is read once it has been on screen, in a window that has the focus.
import { useEffect, type RefObject } from "react";
import type { Message } from "spoke-client";
import { hub } from "../state/hub";
import { paced } from "../state/pacing";
import { current, me, useStore, type State } from "../state/store";

const LOOK_EVERY_MS = 150;
const MOST_AT_ONCE = 200; // As the hub has it.
const HALF_A_LINE_PX = 8;

const seen = new Set<string>();
const reportSeen = paced(300, async () => {
  while (seen.size > 0 && current().link !== "signed_out") {
    const messageIds = [...seen].slice(0, MOST_AT_ONCE);
    await hub.call("unread.markSeen", { messageIds });
    for (const id of messageIds) seen.delete(id);
  }
});

function mayBeUnread({ unread, mentions }: State, message: Message): boolean {
  if (message.author.id === me().id) return false;
  const mark = unread.find(({ channelId }) => channelId === message.channelId);
  if (message.seq > (mark?.readSeq ?? Infinity)) return true;
  return mentions.length > 0 && message.mentions.some((each) => [me().name, "all"].includes(each));
}

/** Whether a line of it shows, and is not scrolled away or behind a thread, a dialog or the sidebar. */
function isOnScreen(box: HTMLElement): boolean {
  const content = box.querySelector(".prose:not(:empty), .files") ?? box;
  const { left, width, top, bottom } = content.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) return false;
  const shows = (y: number) => box.contains(document.elementFromPoint(left + width / 2, y));
  return [top + HALF_A_LINE_PX, bottom - HALF_A_LINE_PX, innerHeight / 2].some(
    (y) => shows(y - HALF_A_LINE_PX) && shows(y + HALF_A_LINE_PX),
  );
}

export function useReadWhenSeen(box: RefObject<HTMLElement | null>, message: Message): void {
  const { id, editedAt } = message;
  const isUnread = useStore((state) => mayBeUnread(state, message));
  useEffect(() => {
    if (!isUnread) return;
    // It takes two looks in a row, so what only flies past stays unread.
    let looks = 0;
    const timer = setInterval(() => {
      looks = box.current && document.hasFocus() && isOnScreen(box.current) ? looks + 1 : 0;
      if (looks < 2) return;
      clearInterval(timer);
      seen.add(id);
      reportSeen();
    }, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [box, id, editedAt, isUnread]);
}

export function markAllRead(channel: string): Promise<unknown> {
  return hub.call("unread.mark", { channel, seq: current().seq });
}
