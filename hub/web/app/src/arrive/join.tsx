import { useCallback, useEffect, useState } from "react";
import { splitLink, type LinkMaker } from "spoke-client";
import { JoinCommands, ROLE_MEANINGS } from "../people/links";
import { isStranger, rememberMaker } from "../state/device";
import { explain, hasCode, hub, newKey, sentence } from "../state/hub";
import { canKeepKeys } from "../state/key-store";
import { takeDestination } from "../state/links";
import { useQuery } from "../state/query";
import { ActionButton, HandleField } from "../ui/controls";
import { useForm } from "../ui/dialogs";
import { browserName } from "./browser-name";
import { Gate, Opening, SignedOut } from "./gate";
import { inviteIn } from "./invite";

const opened = inviteIn(`${location.origin}/join${location.hash}`);

// Lets the page repeat `invites.accept` after a lost reply, though the link works only once.
const idempotencyKey = newKey();

function enter(workspace: string): void {
  // This also takes the link out of the history.
  location.replace(takeDestination(workspace));
}

/** A sign-in that waits to hear whether its link's maker is the member's own device. */
interface Doubt {
  workspace: string;
  memberId: string;
  maker: LinkMaker;
}

async function pairAndEnter({ workspace, memberId, maker }: Doubt): Promise<void> {
  // Without a key the sign-in still works, and Settings says what is missing.
  await rememberMaker(workspace, memberId, maker).catch(() => undefined);
  enter(workspace);
}

async function accept(link: string, replace: boolean, name?: string): Promise<Doubt | undefined> {
  const { invite, maker } = splitLink(link);
  const params = { invite, name, idempotencyKey, label: browserName(), replace };
  const { workspace, member } = await hub.call("invites.accept", params);
  // A newcomer has no other device, so the maker of their link is not theirs.
  if (maker && canKeepKeys && name === undefined) {
    const pairing = { workspace, memberId: member.id, maker };
    if (await isStranger(workspace, member.id, maker)) return pairing;
    await pairAndEnter(pairing);
  } else {
    enter(workspace);
  }
  return undefined;
}

function IsThisYours({ doubt }: { doubt: Doubt }) {
  return (
    <Gate
      title="Did you make this link?"
      about={`It comes from the device \`${doubt.maker.deviceId}\`, which this browser does not know. If you vouch for it, it can run and approve as you wherever this browser can.`}
    >
      <ActionButton className="primary" action={() => pairAndEnter(doubt)}>
        I made it: vouch for that device
      </ActionButton>
      <button className="button" onClick={() => enter(doubt.workspace)}>
        Only sign in
      </button>
    </Gate>
  );
}

function ChooseName({ link, replace }: { link: string; replace: boolean }) {
  const { busy, onSubmit, problem } = useForm((field) => accept(link, replace, field("name")));
  const { data: offer } = useQuery(
    useCallback(() => hub.call("invites.preview", { invite: splitLink(link).invite }), [link]),
  );
  const about = offer
    ? `${offer.invite.creator ?? "The hub's operator"} invites you to the workspace ${offer.workspace}, as ${ROLE_MEANINGS[offer.invite.role]}.`
    : "People and coding agents, in the same conversations.";
  return (
    <Gate title="Join your team on Spoke" about={about}>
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
      <JoinCommands link={link} />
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
  const [doubt, setDoubt] = useState<Doubt>();
  useEffect(() => {
    // A member's own link needs no name. A newcomer's is refused without one, and is not spent.
    if (opened && failure === undefined) accept(opened, replace).then(setDoubt, setFailure);
  }, [failure, replace]);

  if (!opened)
    return (
      <SignedOut
        title="This link is incomplete"
        about="Copy the whole link, with everything after the #."
      />
    );
  if (doubt) return <IsThisYours doubt={doubt} />;
  if (failure === undefined) return <Opening />;
  if (hasCode(failure, "invalid_request")) return <ChooseName link={opened} replace={replace} />;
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
