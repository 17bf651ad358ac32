import { AtSign, File, Paperclip, SendHorizontal, X } from "lucide-react";
import { useEffect, useRef, useState, type ClipboardEvent, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import type { Channel } from "spoke-client";
import { post } from "../state/outbox";
import { current, timelineOf, useMe, useStore } from "../state/store";
import { IconButton } from "../ui/controls";
import { count, exact } from "../ui/format";
import { Spinner } from "../ui/states";
import { complain, toast } from "../ui/toasts";
import { labelOf, whyClosed } from "./channels";
import { Suggestions, suggest } from "./completion";
import { attach, clearDraft, detach, draftAt, editDraft, useDrafts } from "./drafts";
import { whoListens } from "./listener";
import { startEditing } from "./message";
import { mayEdit } from "./message-actions";
import { LONGEST_MEASURED, isTouch } from "./typing";
import { UnsentDraft } from "./unsent";

interface ComposerProps {
  channel: Channel;
  threadId?: string;
  onSent: () => void;
}

function editLatest(channelId: string, threadId?: string): void {
  const state = current();
  const messages = threadId
    ? state.threads[threadId]?.messages
    : timelineOf(state, channelId)
        ?.threadIds.slice(-5)
        .flatMap((id) => state.threads[id]?.messages[0] ?? []);
  const latest = messages?.findLast(mayEdit);
  if (latest) startEditing(threadId ? "thread" : "channel", latest.id);
}

function Writing({ channel, threadId, onSent }: ComposerProps) {
  const place = threadId ?? channel.id;
  const id = threadId ? "composer-thread" : "composer-channel";
  const label = threadId ? "Reply in the thread" : `Message ${labelOf(channel)}`;
  const uploads = useDrafts().uploads.filter((each) => each.place === place);
  const { text, artifacts } = draftAt(place);
  const listener = useStore((state) => whoListens(state, channel, threadId));
  const area = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  // Undefined while suggestions are hidden.
  const [caret, setCaret] = useState<number>();
  const [chosen, setChosen] = useState(0);
  const { start, suggestions } = suggest(text.slice(0, caret ?? 0), channel);
  const suggestion = suggestions[chosen];
  const ready = (text.trim() !== "" || artifacts.length > 0) && uploads.length === 0;

  useEffect(() => {
    if (!isTouch()) area.current?.focus();
  }, []);

  const write = (written: string, at: number) => {
    editDraft(place, { text: written });
    setCaret(at);
    setChosen(0);
  };
  const splice = (from: number, to: number, insert: string) => {
    const at = from + insert.length;
    flushSync(() => write(text.slice(0, from) + insert + text.slice(to), at));
    area.current?.focus();
    area.current?.setSelectionRange(at, at);
  };
  const pick = (name: string) => splice(start, caret ?? start, `@${name} `);
  const beginMention = () => {
    const at = area.current?.selectionEnd ?? 0;
    splice(at, at, /\S/.test(text.charAt(at - 1)) ? " @" : "@");
  };

  const send = () => {
    if (uploads.length > 0) toast("Not sent yet: a file is still being uploaded.", "failed");
    if (!ready) return;
    try {
      const said =
        text.trim() === "" ? `Shared ${count(artifacts.length, "file")}.` : text.trimEnd();
      post({ channelId: channel.id, threadId, text: said, artifacts });
      clearDraft(place);
      onSent();
    } catch (error) {
      complain(error);
    }
  };

  const keys: Record<string, (() => void) | undefined> = suggestion
    ? {
        ArrowDown: () => setChosen((chosen + 1) % suggestions.length),
        ArrowUp: () => setChosen((chosen || suggestions.length) - 1),
        Enter: () => pick(suggestion.name),
        Tab: () => pick(suggestion.name),
        Escape: () => setCaret(undefined),
      }
    : {
        Enter: isTouch() ? undefined : send,
        ArrowUp: text === "" ? () => editLatest(channel.id, threadId) : undefined,
      };
  const onKeyDown = (event: KeyboardEvent) => {
    const action = keys[event.key];
    if (!action || event.nativeEvent.isComposing || event.shiftKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  const onPaste = (event: ClipboardEvent) => {
    // Office programs put a picture of copied text beside the text.
    if (event.clipboardData.files.length === 0 || event.clipboardData.types.includes("text/rtf"))
      return;
    event.preventDefault();
    attach(place, event.clipboardData.files);
  };

  return (
    <div className="composer">
      {suggestion && (
        <Suggestions id={`${id}-list`} suggestions={suggestions} chosen={chosen} onPick={pick} />
      )}
      <div className="growing" data-text={text.slice(0, LONGEST_MEASURED)}>
        <textarea
          ref={area}
          id={id}
          rows={1}
          value={text}
          placeholder={label}
          aria-label={label}
          aria-autocomplete="list"
          aria-controls={suggestion && `${id}-list`}
          aria-activedescendant={suggestion && `${id}-list-${chosen}`}
          onChange={({ target }) => write(target.value, target.selectionEnd)}
          onSelect={({ currentTarget }) =>
            setCaret((at) => (at === currentTarget.selectionEnd ? at : undefined))
          }
          onBlur={() => setCaret(undefined)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
      </div>
      <div className="files">
        {artifacts.map((artifact) => (
          <span key={artifact.id} className="file">
            <File />
            <span className="clipped">{exact(artifact.name)}</span>
            <IconButton
              icon={X}
              label={`Remove ${artifact.name}`}
              onClick={() => detach(place, artifact.id)}
            />
          </span>
        ))}
        {uploads.map((upload) => (
          <span key={upload.id} className="file">
            <Spinner />
            <span className="clipped">{exact(upload.name)}</span>
            <IconButton icon={X} label={`Stop uploading ${upload.name}`} onClick={upload.cancel} />
          </span>
        ))}
      </div>
      <div className="composer-tools">
        <IconButton icon={Paperclip} label="Attach files" onClick={() => picker.current?.click()} />
        <IconButton icon={AtSign} label="Mention someone" onClick={beginMention} />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            attach(place, target.files);
            target.value = "";
          }}
        />
        <span className="hint clipped">{listener}</span>
        <IconButton
          className="send"
          icon={SendHorizontal}
          label="Send"
          disabled={!ready}
          onClick={send}
        />
      </div>
    </div>
  );
}

export function Composer(props: ComposerProps) {
  const closed = whyClosed(props.channel, useMe());
  if (!closed) return <Writing {...props} />;
  return (
    <>
      <UnsentDraft place={props.threadId ?? props.channel.id} isHere />
      <p className="composer closed">{closed}</p>
    </>
  );
}
