import { useShallow } from "zustand/react/shallow";
import { go, threadPath } from "../state/hub";
import { discard, postAsReply, resend } from "../state/outbox";
import { current, useMe, useStore, type Pending } from "../state/store";
import { Sentence } from "../ui/marks";
import { complain } from "../ui/toasts";
import { addToDraft } from "./drafts";
import { Files } from "./files";
import { Markdown } from "./markdown";
import { Post } from "./post";
import { confirmDiscard } from "./unsent";

function SendAgain({ pending }: { pending: Pending }) {
  const { steers } = pending;
  const runGoesOn = useStore(({ runs }) => {
    const run = runs[steers?.id ?? ""];
    return run !== undefined && !run.finishedAt;
  });
  if (!steers || runGoesOn) {
    return (
      <button className="button small" onClick={() => resend(pending)}>
        Send again
      </button>
    );
  }
  const reply = () => {
    try {
      postAsReply(pending, steers.agent);
      discard(pending);
    } catch (error) {
      complain(error);
    }
  };
  return (
    <button className="button small" onClick={reply}>
      Send as a reply
    </button>
  );
}

/** Into the channel's box, if its thread is gone. */
function putBack(pending: Pending): void {
  const { channelId, threadId } = pending;
  const isInThread = threadId !== undefined && threadId in current().threads;
  addToDraft(isInThread ? threadId : channelId, pending);
  discard(pending);
  go(isInThread ? threadPath({ channelId, threadId }) : `/c/${channelId}`);
}

/**
 * A channel also shows its threads' refused replies, since their thread may be gone.
 * A correction that is being sent is shown by its run.
 */
export function PendingPosts({ channelId, threadId }: { channelId: string; threadId?: string }) {
  const author = useMe();
  const live = useStore((state) => state.link === "live");
  const outbox = useStore(
    useShallow((state) =>
      state.outbox.filter((each) => {
        if (each.channelId !== channelId) return false;
        if (each.error === undefined)
          return !each.echoed && !each.steers && each.threadId === threadId;
        return (each.threadId === state.openThreadId ? each.threadId : undefined) === threadId;
      }),
    ),
  );
  return outbox.map((pending) => (
    <Post
      key={pending.key}
      author={author}
      at={pending.at}
      className="pending"
      marks={
        !pending.error && (
          <span className="mark quiet">{live ? "Sending…" : "Waiting for the hub"}</span>
        )
      }
    >
      <Markdown text={pending.text} />
      <Files artifacts={pending.artifacts} />
      {pending.error && (
        <div className="run-line" role="alert">
          <span className="notice bad">
            Not sent. <Sentence text={pending.error} />
          </span>
          <SendAgain pending={pending} />
          <button className="button small" onClick={() => putBack(pending)}>
            Put back in the box
          </button>
          <button className="button small" onClick={() => confirmDiscard(() => discard(pending))}>
            Discard
          </button>
        </div>
      )}
    </Post>
  ));
}
