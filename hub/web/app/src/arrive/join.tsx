import { useEffect, useState } from "react";
import { joinLine } from "../people/links";
import { explain, hasCode, homeOf, hub, newKey, sentence } from "../state/hub";
import { CopyLine, HandleField } from "../ui/controls";
import { useForm } from "../ui/dialogs";
import { browserName } from "./browser-name";
import { Gate, Opening, SignedOut } from "./gate";
import { inviteIn } from "./invite";

const invite = inviteIn(`${location.origin}/join${location.hash}`);

// Lets the page repeat `invites.accept` after a lost reply, though the link works only once.
const idempotencyKey = newKey();

async function accept(link: string, replace: boolean, name?: string): Promise<void> {
  const { workspace } = await hub.call("invites.accept", {
    invite: link,
    name,
    idempotencyKey,
    label: browserName(),
    replace,
  });
  // This also takes the link out of the history.
  location.replace(homeOf(workspace));
}

function ChooseName({ link, replace }: { link: string; replace: boolean }) {
  const { busy, onSubmit, problem } = useForm((field) => accept(link, replace, field("name")));
  return (
    <Gate
      title="Join your team on Spoke"
      about="People and coding agents, in the same conversations."
    >
      <form className="stack" onSubmit={onSubmit}>
        <HandleField
          label="Your name"
          name="name"
          hint="Others mention you by it. Use a–z, digits, - and _."
          maxLength={32}
          autoFocus
          required
        />
        {problem}
        <button className="button primary" disabled={busy}>
          Join
        </button>
      </form>
      <p className="divider">or, from a terminal</p>
      <CopyLine text={joinLine(link)} what="command" />
    </Gate>
  );
}

function AlreadySignedIn({ why, onReplace }: { why: Error; onReplace: () => void }) {
  return (
    <Gate
      title="You are already signed in"
      about={`${sentence(why.message)} This link is for someone else. Using it here ends your sign-in, and to come back you would need a link of your own. A private window can use it without that.`}
    >
      <button className="button primary" onClick={() => location.replace("/")}>
        Stay signed in
      </button>
      <button className="button" onClick={onReplace}>
        End my sign-in and use the link
      </button>
    </Gate>
  );
}

export function Join() {
  const [replace, setReplace] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  useEffect(() => {
    // A member's own link needs no name. A newcomer's is refused without one, and is not spent.
    if (invite && failure === undefined) accept(invite, replace).catch(setFailure);
  }, [failure, replace]);

  if (!invite)
    return (
      <SignedOut
        title="This link is incomplete"
        about="Copy the whole link, with everything after the #."
      />
    );
  if (failure === undefined) return <Opening />;
  if (hasCode(failure, "invalid_request")) return <ChooseName link={invite} replace={replace} />;
  if (hasCode(failure, "conflict")) {
    const onReplace = () => {
      setReplace(true);
      setFailure(undefined);
    };
    return <AlreadySignedIn why={failure as Error} onReplace={onReplace} />;
  }
  if (hasCode(failure, "unauthorized"))
    return <SignedOut title="This link does not work" about={explain(failure)} />;
  return (
    <Gate title="The hub did not answer" about={explain(failure)}>
      <button className="button primary" onClick={() => setFailure(undefined)}>
        Try again
      </button>
    </Gate>
  );
}
