import { forgetKey } from "../state/device";
import { hub, workspace } from "../state/hub";
import { forgetWorkspace, keysUnder, save } from "../state/saved";
import { current, me, ownKey } from "../state/store";
import { CopyLine } from "../ui/controls";
import { FormDialog, confirmThen, showDialog } from "../ui/dialogs";
import { attempt } from "../ui/toasts";

const WAY_BACK_DAYS = 90;
const DISCARDED = "Drafts, unsent messages and this browser's signing key are discarded.";

async function endSignIn(): Promise<void> {
  await hub.call("sessions.end", {});
  for (const key of keysUnder(ownKey(""))) save(key, undefined);
  await forgetKey();
  forgetWorkspace(workspace ?? "");
  location.assign("/");
}

async function offerWayBack(): Promise<void> {
  const expiresInSeconds = WAY_BACK_DAYS * 86_400;
  const { url } = await hub.call("invites.create", { self: true, expiresInSeconds });
  showDialog(
    <FormDialog
      danger
      title="Save your way back in"
      description={`It signs in as you, once, within ${WAY_BACK_DAYS} days. Keep it as you would a password. ${DISCARDED}`}
      verb="Sign out"
      submit={endSignIn}
    >
      <CopyLine text={url} what="link" />
      <label className="tick">
        <input type="checkbox" required />I have saved the link
      </label>
    </FormDialog>,
  );
}

async function confirmSignOut(): Promise<void> {
  if (current().nodes.some(({ ownerId }) => ownerId === me().id)) {
    confirmThen(
      "Sign out?",
      `${DISCARDED} To come back, run \`spoke open\` on your machine.`,
      "Sign out",
      endSignIn,
    );
  } else if ((await hub.call("sessions.list", {})).sessions.length > 1) {
    confirmThen(
      "Sign out?",
      `${DISCARDED} To come back, get a link where you are still signed in.`,
      "Sign out",
      endSignIn,
    );
  } else {
    showDialog(
      <FormDialog
        title="This is your only sign-in"
        description="You have no machine here either, and no admin can sign you in. To come back you need a link that you make now."
        verb="Make my link"
        submit={offerWayBack}
      />,
    );
  }
}

export function signOut(): void {
  attempt(confirmSignOut());
}
