// Typed text whose box is out of sight or gone, and how to get it back.
import { go, hub, threadPath } from "../state/hub";
import { current, me } from "../state/store";
import { ActionButton, CopyButton, SelectField } from "../ui/controls";
import { FormDialog, confirmThen, showDialog } from "../ui/dialogs";
import { exact } from "../ui/format";
import { labelOf, whyClosed } from "./channels";
import { addToDraft, clearDraft, draftAt, useDrafts, useHasDraft, type Draft } from "./drafts";
import { Files } from "./files";

function putInABox(draft: Draft, forget: () => void): void {
  const open = current().channels.filter((each) => !whyClosed(each, me()));
  const submit = (field: (name: string) => string) => {
    addToDraft(field("channel"), draft);
    forget();
    go(`/c/${field("channel")}`);
    return Promise.resolve();
  };
  showDialog(
    <FormDialog
      title="Move to a message box"
      description="Nothing is sent yet."
      verb="Move"
      submit={submit}
    >
      <SelectField
        label="Channel"
        name="channel"
        options={open.map((each) => [each.id, labelOf(each)])}
      />
    </FormDialog>,
  );
}

export function confirmDiscard(forget: () => void): void {
  confirmThen(
    "Discard this text?",
    "It has not been sent, and cannot be brought back.",
    "Discard",
    () => Promise.resolve().then(forget),
  );
}

export function UnsentText({
  draft,
  why,
  forget,
  open,
}: {
  draft: Draft;
  why: string;
  forget: () => void;
  open?: () => Promise<void>;
}) {
  return (
    <div className="card unsent" role="group" aria-label="Unsent text">
      <p className="hint">{why}</p>
      <pre className="request" tabIndex={0}>
        {exact(draft.text)}
      </pre>
      <Files artifacts={draft.artifacts} />
      <div className="tools">
        {open && (
          <ActionButton className="small" action={open}>
            Open
          </ActionButton>
        )}
        {me().mayWrite && (
          <button className="button small" onClick={() => putInABox(draft, forget)}>
            Move to a message box
          </button>
        )}
        <button className="button small" onClick={() => confirmDiscard(forget)}>
          Discard
        </button>
        <CopyButton text={draft.text} label="Copy the text" />
      </div>
    </div>
  );
}

/** Where the draft with that key was being typed. */
async function pathOf(place: string): Promise<string> {
  const [kind] = place.split("_");
  if (kind === "thread") {
    const { channelId } = (await hub.call("threads.get", { threadId: place, limit: 1 })).thread;
    return threadPath({ channelId, threadId: place });
  }
  if (kind === "msg")
    return threadPath((await hub.call("messages.get", { messageId: place })).message, place);
  if (kind === "run") return threadPath((await hub.call("runs.get", { runId: place })).run);
  if (kind === "instructions") return "/settings/instructions";
  return kind === "question" ? "/inbox" : `/c/${place}`;
}

export function UnsentDraft({ place, isHere }: { place: string; isHere?: boolean }) {
  useDrafts();
  if (!useHasDraft(place)) return null;
  return (
    <UnsentText
      draft={draftAt(place)}
      why={isHere ? "You were writing this here." : "A draft"}
      forget={() => clearDraft(place)}
      open={isHere ? undefined : async () => go(await pathOf(place))}
    />
  );
}
