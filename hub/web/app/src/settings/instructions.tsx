import type { ResultOf } from "spoke-client";
import { clearDraft, useEdit, useHasDraft } from "../chat/drafts";
import { confirmDiscard } from "../chat/unsent";
import { hasCode, hub } from "../state/hub";
import { useQuery } from "../state/query";
import { useMe, useStore } from "../state/store";
import { AreaField } from "../ui/controls";
import { useForm } from "../ui/dialogs";
import { exact } from "../ui/format";
import { Sentence } from "../ui/marks";
import { Section } from "../ui/page";
import { Loaded } from "../ui/states";
import { toast } from "../ui/toasts";

const DRAFT = "instructions";

const fetchInstructions = () => hub.call("instructions.get", {});

function Editor({ stored }: { stored: string }) {
  const { isAdmin } = useMe();
  const { text, base, clashes, write, markStoredAsSeen } = useEdit(DRAFT, stored);
  const isEdited = useHasDraft(DRAFT);
  const forget = () => clearDraft(DRAFT);
  const { busy, onSubmit, problem } = useForm(async () => {
    await hub.call("instructions.set", { text, previous: base }).catch((error: unknown) => {
      if (!hasCode(error, "conflict")) throw error;
      throw new Error("not saved, because the instructions have changed since you began");
    });
    forget();
    toast("Instructions saved");
  });
  return (
    <form className="stack" onSubmit={onSubmit}>
      <AreaField
        label="Instructions"
        rows={12}
        value={text}
        readOnly={!isAdmin || busy}
        onChange={({ target }) => write(target.value)}
        placeholder={
          isAdmin ? "Run the tests before you say that something works." : "There are none."
        }
      />
      {clashes && (
        <div className="stack" role="group" aria-label="The saved instructions">
          <p className="notice warn">These are the saved instructions. Yours would replace them.</p>
          <pre className="request">{exact(stored)}</pre>
          <label className="tick">
            <input type="checkbox" onChange={markStoredAsSeen} />I have read them
          </label>
        </div>
      )}
      {problem}
      {isAdmin && (
        <div className="tools">
          {isEdited && (
            <button type="button" className="button" onClick={() => confirmDiscard(forget)}>
              Discard my text
            </button>
          )}
          <button className="button primary" disabled={busy || !isEdited}>
            Save
          </button>
        </div>
      )}
    </form>
  );
}

function Acceptance({ text, notAcceptedOn }: ResultOf<"instructions.get">) {
  const nodes = useStore((state) => state.nodes).filter(({ id }) => notAcceptedOn.includes(id));
  if (text === "" || nodes.length === 0) return null;
  const names = nodes.map(({ owner, name }) => `${owner}'s ${name}`).join(", ");
  return (
    <p className="notice warn" role="status">
      Not yet accepted on {names}.{" "}
      <Sentence text="The agents there get them once the owner has run `spoke instructions accept`." />
    </p>
  );
}

export function Instructions() {
  const query = useQuery(fetchInstructions, "instructions", "node");
  return (
    <Section
      title="Standing instructions"
      about="Added to every request. An agent gets them only once its owner has accepted them."
    >
      <Loaded query={query}>
        {(state) => (
          <div className="stack">
            <Acceptance {...state} />
            <Editor stored={state.text} />
          </div>
        )}
      </Loaded>
    </Section>
  );
}
