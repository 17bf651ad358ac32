import { Pin, Search, SearchX } from "lucide-react";
import { useCallback, useEffect, useState, useSyncExternalStore } from "react";
import type { Channel } from "spoke-client";
import { Link, useSearchParams } from "wouter";
import { profileActions } from "../people/agent-actions";
import { statusOf } from "../people/status";
import { go } from "../state/hub";
import { openTimeline } from "../state/pages";
import { useQuery } from "../state/query";
import { save } from "../state/saved";
import { current, ownKey, timelineOf, useMe, useStore, type Timeline } from "../state/store";
import { IconButton } from "../ui/controls";
import { showDialog } from "../ui/dialogs";
import { Badge } from "../ui/marks";
import { MoreMenu } from "../ui/menus";
import { Page, PageHead } from "../ui/page";
import { Empty, Failed, Skeleton } from "../ui/states";
import { attempt } from "../ui/toasts";
import { channelActions } from "./channel-actions";
import { iconOf, labelOf, markRead, nameOf, useChannel, whyClosed } from "./channels";
import { Composer } from "./composer";
import { DropZone } from "./drop-zone";
import { EarlierReplies } from "./earlier-replies";
import { Pins } from "./pins";
import { ThreadPanel } from "./thread-panel";
import { TimelineView, jumpToLatest, setFollowing } from "./timeline";

function onAttention(changed: () => void): () => void {
  for (const name of ["focus", "blur"]) addEventListener(name, changed);
  return () => {
    for (const name of ["focus", "blur"]) removeEventListener(name, changed);
  };
}

export function useHasFocus(): boolean {
  return useSyncExternalStore(onAttention, () => document.hasFocus());
}

/** Marks what is on screen as read. Returns the read position from when the channel was opened. */
function useReading(channelId: string, timeline?: Timeline): number | undefined {
  const unread = useStore((state) => state.unread.find((each) => each.channelId === channelId));
  const [unreadAfter] = useState(unread?.count ? unread.readSeq : undefined);
  const seen = useHasFocus() && timeline?.following ? (timeline.latest.at(-1)?.seq ?? 0) : 0;
  useEffect(() => {
    if (unread?.count && seen > unread.readSeq) markRead(channelId, seen);
  }, [channelId, unread, seen]);
  return unreadAfter;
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
  const loaded = timeline !== undefined;
  const { error, reload } = useQuery(
    useCallback(async () => {
      if (!loaded || timelineOf(current(), id)?.hasNewer) await openTimeline(id);
    }, [id, loaded]),
  );
  const unreadAfter = useReading(id, timeline);
  const isOpen = !whyClosed(channel, useMe());

  useEffect(() => {
    save(ownKey("channel"), id);
    return () => {
      setFollowing(id, true);
      useStore.setState({ editingId: undefined });
    };
  }, [id]);

  const soughtSeq = useStore((state) => state.threads[soughtThreadId ?? ""]?.seq);

  useEffect(() => {
    const shown = timelineOf(current(), id)?.threadIds.includes(soughtThreadId ?? "");
    if (loaded && soughtSeq !== undefined && !shown) attempt(openTimeline(id, soughtSeq));
  }, [id, loaded, soughtThreadId, soughtSeq]);

  let body = error === undefined ? <Skeleton rows={6} /> : <Failed error={error} retry={reload} />;
  if (timeline) {
    body = (
      <TimelineView
        key={timeline.opening}
        channel={channel}
        timeline={timeline}
        unreadAfter={unreadAfter}
        soughtId={soughtThreadId}
      />
    );
  }
  return (
    <DropZone className="page" aria-label={labelOf(channel)} place={isOpen ? id : undefined}>
      <ChannelHead channel={channel} />
      {body}
      <EarlierReplies channelId={id} />
      <Composer channel={channel} onSent={() => jumpToLatest(id)} />
    </DropZone>
  );
}

export function ChannelPage({ channelId, threadId }: { channelId: string; threadId?: string }) {
  const channel = useChannel(channelId);
  const soughtId = useSearchParams()[0].get("m") ?? undefined;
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
      </Page>
    );
  }
  return (
    <>
      <ChannelView key={channelId} channel={channel} soughtThreadId={soughtId && threadId} />
      {threadId && (
        <ThreadPanel key={threadId} channel={channel} threadId={threadId} soughtId={soughtId} />
      )}
    </>
  );
}
