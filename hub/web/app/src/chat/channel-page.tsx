import { Pin, Search, SearchX } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import type { Channel } from "spoke-client";
import { Link, useSearchParams } from "wouter";
import { profileActions } from "../people/agent-actions";
import { statusOf } from "../people/status";
import { go, hub } from "../state/hub";
import { openTimeline } from "../state/pages";
import { useQuery } from "../state/query";
import { save } from "../state/saved";
import { current, ownKey, timelineOf, useMe, useStore } from "../state/store";
import { IconButton } from "../ui/controls";
import { showDialog } from "../ui/dialogs";
import { Badge } from "../ui/marks";
import { MoreMenu } from "../ui/menus";
import { Page, PageHead } from "../ui/page";
import { Empty, Failed, Skeleton } from "../ui/states";
import { channelActions } from "./channel-actions";
import { iconOf, labelOf, nameOf, useChannel, whyClosed } from "./channels";
import { Composer } from "./composer";
import { DropZone } from "./drop-zone";
import { PendingPosts } from "./pending";
import { Pins } from "./pins";
import { ThreadPanel } from "./thread-panel";
import { TimelineView, jumpToLatest, setFollowing } from "./timeline";
import { UnreadBar } from "./unread-bar";
import { UnsentDraft } from "./unsent";

/** Loads a window that has the thread in it, or else the channel's end. */
async function showPlace(channelId: string, threadId?: string): Promise<true> {
  const timeline = timelineOf(current(), channelId);
  if (threadId === undefined) {
    if (!timeline || timeline.hasNewer) await openTimeline(channelId);
  } else if (!timeline?.threadIds.includes(threadId)) {
    const found = await hub.call("threads.get", { threadId, limit: 1 }).catch(() => undefined);
    await openTimeline(channelId, found?.thread.seq);
  }
  return true;
}

function ChannelHead({ channel }: { channel: Channel }) {
  const agent = useStore((state) => state.agents.find(({ id }) => channel.partyIds.includes(id)));
  const status = agent && statusOf(agent);
  const Icon = iconOf(channel);
  const actions = () => [...channelActions(channel)(), ...(agent ? profileActions(agent)() : [])];
  return (
    <PageHead>
      <h1>
        <Icon />
        <span className="clipped">{nameOf(channel)}</span>
      </h1>
      {status && <Badge tone={status.tone}>{status.label}</Badge>}
      {channel.archived && <Badge>Archived</Badge>}
      {channel.readOnly && <Badge>Read-only</Badge>}
      <p className="topic clipped" title={channel.topic}>
        {agent?.description ?? channel.topic}
      </p>
      <div className="tools">
        <IconButton
          icon={Search}
          label="Search this channel"
          onClick={() => go(`/search?in=${channel.id}`)}
        />
        <IconButton
          icon={Pin}
          label="Pinned messages"
          onClick={() => showDialog(<Pins channel={channel} />)}
        />
        <MoreMenu label="Channel actions" actions={actions} />
      </div>
    </PageHead>
  );
}

function ChannelView({ channel, soughtThreadId }: { channel: Channel; soughtThreadId?: string }) {
  const { id } = channel;
  const timeline = useStore((state) => timelineOf(state, id));
  // Closing the thread leaves the channel where it is.
  const [sought, setSought] = useState(soughtThreadId);
  if (soughtThreadId && soughtThreadId !== sought) setSought(soughtThreadId);
  const {
    data: isPlaced,
    error,
    reload,
  } = useQuery(useCallback(() => showPlace(id, sought), [id, sought]));
  const [unreadAfter] = useState(() => {
    const unread = current().unread.find(({ channelId }) => channelId === id);
    return unread?.count ? unread.readSeq : undefined;
  });
  const isOpen = !whyClosed(channel, useMe());

  useEffect(() => {
    save(ownKey("channel"), id);
    return () => {
      setFollowing(id, true);
      useStore.setState({ editingId: undefined });
    };
  }, [id]);

  let body = (
    <>
      {error === undefined ? <Skeleton rows={6} /> : <Failed error={error} retry={reload} />}
      <PendingPosts channelId={id} />
    </>
  );
  if (timeline && (isPlaced || sought === undefined || timeline.threadIds.includes(sought))) {
    body = (
      <TimelineView
        key={timeline.opening}
        channel={channel}
        timeline={timeline}
        unreadAfter={unreadAfter}
        soughtId={sought}
      />
    );
  }
  return (
    <DropZone className="page" aria-label={labelOf(channel)} place={isOpen ? id : undefined}>
      <ChannelHead channel={channel} />
      {body}
      <UnreadBar channelId={id} />
      <Composer channel={channel} onSent={() => jumpToLatest(id)} />
    </DropZone>
  );
}

export function ChannelPage({ channelId, threadId }: { channelId: string; threadId?: string }) {
  const channel = useChannel(channelId);
  const [params] = useSearchParams();
  const soughtId = params.get("m") ?? undefined;
  if (!channel) {
    return (
      <Page title="Channel" fills>
        <Empty
          icon={SearchX}
          title="This channel is not here"
          action={
            <Link className="button" href="/">
              Back to the workspace
            </Link>
          }
        >
          It has been deleted, or it is a conversation that you are not part of.
        </Empty>
        <UnsentDraft place={channelId} isHere />
        {threadId && <UnsentDraft place={threadId} isHere />}
      </Page>
    );
  }
  return (
    <>
      <ChannelView
        key={channelId}
        channel={channel}
        soughtThreadId={params.get("at") ?? (soughtId && threadId)}
      />
      {threadId && (
        <ThreadPanel key={threadId} channel={channel} threadId={threadId} soughtId={soughtId} />
      )}
    </>
  );
}
