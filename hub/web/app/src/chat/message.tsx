import { Forward, MessageSquareReply, Pin } from "lucide-react";
import { memo, useEffect, useRef, useState, type KeyboardEvent } from "react";
import type { Channel, Message } from "spoke-client";
import { RunFooter } from "../runs/run-card";
import { CorrectionMark } from "../runs/steering";
import { clashOver } from "../state/clashes";
import { signEdit } from "../state/device";
import { go, hub, threadPath } from "../state/hub";
import { isPlaceholder } from "../state/reduce";
import { useMe, useStore } from "../state/store";
import { IconButton } from "../ui/controls";
import { useForm } from "../ui/dialogs";
import { MoreMenu } from "../ui/menus";
import { clearDraft, useEdit, useHasDraft } from "./drafts";
import { Files } from "./files";
import { Markdown } from "./markdown";
import { messageActions } from "./message-actions";
import { Post } from "./post";
import { ReactionPicker, Reactions } from "./reactions";
import { useReadWhenSeen } from "./reading";
import { focusComposer, isTouch, type Pane } from "./typing";
import { confirmDiscard } from "./unsent";

export function editingIdOf(pane: Pane, messageId: string): string {
  return `${pane} ${messageId}`;
}

export function startEditing(pane: Pane, messageId: string): void {
  useStore.setState({ editingId: editingIdOf(pane, messageId) });
}

function Editor({ message, pane }: { message: Message; pane: Pane }) {
  const { text, clashes, write, markStoredAsSeen } = useEdit(message.id, message.text);
  const isChosen = useStore((state) => state.editingId === editingIdOf(pane, message.id));
  const stop = () => {
    clearDraft(message.id);
    useStore.setState({ editingId: undefined });
    focusComposer(pane);
  };
  const { busy, onSubmit, problem } = useForm(async () => {
    if (clashes) {
      markStoredAsSeen();
      throw clashOver({ text: message.text });
    }
    if (text !== message.text) {
      const signature = await signEdit(message, text);
      await hub.call("messages.edit", { messageId: message.id, text, signature });
    }
    stop();
  });
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    if (event.nativeEvent.isComposing || event.shiftKey) return;
    if (event.key === "Escape" && text !== message.text) confirmDiscard(stop);
    else if (event.key === "Escape") stop();
    else if (event.key === "Enter" && !isTouch()) event.currentTarget.form?.requestSubmit();
    else return;
    event.preventDefault();
  };
  return (
    <form className="editor field" onSubmit={onSubmit}>
      <textarea
        name="text"
        aria-label="Edit the message"
        value={text}
        readOnly={busy}
        autoFocus={isChosen}
        onChange={({ target }) => write(target.value)}
        onFocus={({ target }) => {
          target.selectionStart = target.value.length;
          startEditing(pane, message.id);
        }}
        onKeyDown={onKeyDown}
      />
      {problem}
      <div className="tools">
        <button type="button" className="button small" onClick={stop}>
          Cancel
        </button>
        <button className="button small primary" disabled={busy}>
          Save
        </button>
      </div>
    </form>
  );
}

interface MessageProps {
  message: Message;
  channel: Channel;
  pane: Pane;
  continues?: boolean;
  sought?: boolean;
}

export const MessageView = memo(function MessageView({
  message,
  channel,
  pane,
  continues,
  sought,
}: MessageProps) {
  const { id, author, pinned, forwardedFrom, editedAt, runId } = message;
  const mayReact = useMe().mayWrite && !channel.archived;
  const hasDraft = useHasDraft(id);
  // An edit that was left half done shows again, unless the other pane has it.
  const editing = useStore(({ editingId }) =>
    editingId?.endsWith(id) ? editingId === editingIdOf(pane, id) : hasDraft,
  );
  // Menus are most of the cost of rendering a row, so they are mounted on hover or focus.
  const [near, setNear] = useState(false);
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    if (sought) box.current?.scrollIntoView({ block: "center" });
  }, [sought]);
  useReadWhenSeen(box, message);

  if (isPlaceholder(message)) return <p className="deleted-start">This message was deleted.</p>;

  const marks = (
    <>
      {pinned && (
        <span className="mark warn">
          <Pin /> Pinned
        </span>
      )}
      {forwardedFrom && (
        <span className="mark quiet">
          <Forward /> Forwarded from {forwardedFrom}
        </span>
      )}
    </>
  );
  return (
    <Post
      ref={box}
      author={author}
      at={message.createdAt}
      continues={continues && !pinned && !forwardedFrom}
      marks={marks}
      className={sought ? "sought" : ""}
      tabIndex={0}
      onPointerEnter={() => setNear(true)}
      onFocus={() => setNear(true)}
    >
      {editing ? (
        <Editor message={message} pane={pane} />
      ) : (
        <Markdown text={message.text} mentions={message.mentions} />
      )}
      {editedAt && !editing && <p className="hint">Edited</p>}
      {message.truncated && (
        <p className="hint">The answer is cut here. The whole of it is attached.</p>
      )}
      <Files artifacts={message.artifacts} />
      {runId && <RunFooter runId={runId} pane={pane} />}
      <CorrectionMark message={message} />
      <Reactions message={message} mayReact={mayReact} />
      {near && !editing && (
        <div className="post-tools">
          {mayReact && <ReactionPicker message={message} />}
          {pane === "channel" && (
            <IconButton
              icon={MessageSquareReply}
              label="Open the thread"
              onClick={() => go(threadPath(message))}
            />
          )}
          <MoreMenu
            label="More actions"
            actions={messageActions(message, channel, () => startEditing(pane, id))}
          />
        </div>
      )}
    </Post>
  );
});
