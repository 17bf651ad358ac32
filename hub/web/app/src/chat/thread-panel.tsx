import { X } from "lucide-react";
import { useCallback, useEffect, useLayoutEffect, useState } from "react";
import type { Channel } from "spoke-client";
import { go } from "../state/hub";
import { readEarlierReplies, readThread } from "../state/pages";
import { useQuery } from "../state/query";
import { current, useMe, useStore, type ThreadView } from "../state/store";
import { ActionButton, IconButton } from "../ui/controls";
import { count } from "../ui/format";
import { Failed, Skeleton } from "../ui/states";
import { labelOf, whyClosed } from "./channels";
import { Composer } from "./composer";
import { DropZone } from "./drop-zone";
import { useFollowEnd } from "./follow-end";
import { MessageView } from "./message";
import { PendingPosts } from "./pending";
import { ThreadItems, useThreadItems } from "./thread-items";
import { stepThroughPosts } from "./timeline";
import { focusComposer } from "./typing";
import { UnsentDraft } from "./unsent";

const MOST_PAGES_SOUGHT = 10;

async function readUpTo(threadId: string, messageId?: string): Promise<true> {
  await readThread(threadId);
  for (let pages = 0; messageId && pages < MOST_PAGES_SOUGHT; pages++) {
    const thread = current().threads[threadId];
    if (
      !thread ||
      thread.messages.length >= thread.count ||
      thread.messages.some(({ id }) => id === messageId)
    )
      break;
    await readEarlierReplies(threadId);
  }
  return true;
}

function Conversation({
  thread,
  channel,
  soughtId,
}: {
  thread: ThreadView;
  channel: Channel;
  soughtId?: string;
}) {
  const [first, ...replies] = thread.messages;
  const items = useThreadItems(thread, replies);
  const [following, setFollowing] = useState(soughtId === undefined);
  const scroller = useFollowEnd(following, setFollowing);
  const hidden = thread.count - thread.messages.length;
  let heading = items.length > 0 ? "Replies" : "No replies yet";
  if (thread.count > 1) heading = count(thread.count - 1, "reply", "replies");
  return (
    <>
      <div
        ref={scroller}
        className="scroller"
        tabIndex={0}
        role="region"
        aria-label="Messages in the thread"
        onKeyDown={stepThroughPosts}
      >
        <div>
          {first && (
            <MessageView
              message={first}
              channel={channel}
              pane="thread"
              sought={first.id === soughtId}
            />
          )}
          <p className="divider">{heading}</p>
          {hidden > 0 && (
            <div className="pager">
              <ActionButton className="small" action={() => readEarlierReplies(thread.id)}>
                Show earlier replies
              </ActionButton>
            </div>
          )}
          <ThreadItems items={items} channel={channel} pane="thread" soughtId={soughtId} />
          <PendingPosts channelId={channel.id} threadId={thread.id} />
        </div>
      </div>
      <Composer channel={channel} threadId={thread.id} onSent={() => setFollowing(true)} />
    </>
  );
}

export function ThreadPanel({
  channel,
  threadId,
  soughtId,
}: {
  channel: Channel;
  threadId: string;
  soughtId?: string;
}) {
  useLayoutEffect(() => {
    useStore.setState({ openThreadId: threadId });
    return () => useStore.setState({ openThreadId: undefined });
  }, [threadId]);
  const { data, error, reload } = useQuery(
    useCallback(() => readUpTo(threadId, soughtId), [threadId, soughtId]),
  );
  const thread = useStore((state) => state.threads[threadId]);
  const isOpen = !whyClosed(channel, useMe());

  const close = useCallback(() => {
    go(`/c/${channel.id}`);
    focusComposer("channel");
  }, [channel.id]);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !event.defaultPrevented) close();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [close]);

  let body = <Skeleton />;
  if (thread) body = <Conversation thread={thread} channel={channel} soughtId={soughtId} />;
  else if (error ?? data) {
    body = (
      <>
        <Failed error={error ?? "This thread has been deleted."} retry={reload} />
        <PendingPosts channelId={channel.id} threadId={threadId} />
        <UnsentDraft place={threadId} isHere />
      </>
    );
  }
  return (
    <DropZone className="page panel" aria-label="Thread" place={isOpen ? threadId : undefined}>
      <div className="page-head">
        <h2>Thread</h2>
        <span className="muted clipped">{labelOf(channel)}</span>
        <div className="tools">
          <IconButton icon={X} label="Close the thread" onClick={close} />
        </div>
      </div>
      {body}
    </DropZone>
  );
}
