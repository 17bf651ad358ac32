import { useState } from "react";
import { splitLink, type ResultOf, type Role } from "spoke-client";
import { withPairing } from "../state/device";
import { hub } from "../state/hub";
import { CopyLine, Segments, SelectField, TextField } from "../ui/controls";
import { Dialog, FormDialog, showDialog, type Submit } from "../ui/dialogs";
import { fromNow } from "../ui/format";
import { QrCode } from "../ui/qr-code";
import { attempt } from "../ui/toasts";
import { installLine, oneWord, type Syntax } from "./install-line";

type Invitation = ResultOf<"invites.create">;

const HOUR = 3600;

export const ROLES: [Role, string][] = [
  ["member", "Member"],
  ["admin", "Admin"],
  ["viewer", "Viewer"],
];

export const ROLE_MEANINGS: Record<Role, string> = {
  admin: "an admin, who also manages people and keys",
  member: "a member, who can post and ask agents",
  viewer: "a viewer, who can read but not post",
};

const SYSTEMS: Record<Syntax, string> = { posix: "Linux or macOS", powershell: "Windows" };

export function JoinCommands({ link }: { link: string }) {
  const [syntax, setSyntax] = useState<Syntax>(
    navigator.userAgent.includes("Windows") ? "powershell" : "posix",
  );
  return (
    <div className="join-commands">
      <Segments label="System" value={syntax} options={SYSTEMS} onChange={setSyntax} />
      <CopyLine text={installLine(syntax, link)} what="install command" />
      <p className="hint">That installs Spoke from this hub. If the machine has it already:</p>
      <CopyLine text={`spoke join ${oneWord(syntax, link)}`} what="command" />
    </div>
  );
}

function Terms({ invitation: { url, expiresAt, localOnly } }: { invitation: Invitation }) {
  return (
    <>
      <p className="hint">
        It is shown only now, and expires {fromNow(expiresAt)}.
        {splitLink(url).maker &&
          " Keep this page open, or open it again before then, so that it can vouch for the new device."}
      </p>
      {localOnly && (
        <p className="notice warn">
          Only the hub's own machine can reach this address. For any other, run{" "}
          <code>spoke share</code> there, then make a new link.
        </p>
      )}
    </>
  );
}

export async function ownInvitation(): Promise<Invitation> {
  const invitation = await hub.call("invites.create", { self: true, expiresInSeconds: HOUR });
  return { ...invitation, url: await withPairing(invitation.url, HOUR * 1000) };
}

export function JoinLine({ invitation }: { invitation: Invitation }) {
  return (
    <>
      <JoinCommands link={invitation.url} />
      <Terms invitation={invitation} />
    </>
  );
}

export function connectMachine(): void {
  const show = (invitation: Invitation) =>
    showDialog(
      <Dialog
        title="Connect a machine"
        description="Run this on the machine. It joins as you, once, so keep it to yourself."
      >
        <JoinLine invitation={invitation} />
      </Dialog>,
    );
  attempt(ownInvitation().then(show));
}

export function signInElsewhere(): void {
  const show = (invitation: Invitation) =>
    showDialog(
      <Dialog
        title="Sign in on another device"
        description="Scan this or open the link there. It signs in as you, once, so keep it to yourself."
      >
        <QrCode text={invitation.url} label="QR code of the sign-in link" />
        <CopyLine text={invitation.url} what="link" />
        <Terms invitation={invitation} />
      </Dialog>,
    );
  attempt(ownInvitation().then(show));
}

export function invitePeople(): void {
  const submit: Submit = async (field) => {
    const invitation = await hub.call("invites.create", {
      role: field("role") as Role,
      uses: Number(field("uses")),
      expiresInSeconds: Number(field("hours")) * HOUR,
    });
    showDialog(
      <Dialog title="Invite link" description="It works in a browser, and with `spoke join`.">
        <CopyLine text={invitation.url} what="link" />
        <Terms invitation={invitation} />
      </Dialog>,
    );
  };
  showDialog(
    <FormDialog title="Invite people" verb="Create link" submit={submit}>
      <SelectField
        label="Role"
        name="role"
        options={ROLES}
        hint="Members post and run agents. Admins also manage the workspace. Viewers only read."
      />
      <div className="fields">
        <TextField label="Uses" name="uses" type="number" min={1} defaultValue={1} required />
        <SelectField
          label="Expires after"
          name="hours"
          defaultValue="168"
          options={[
            ["1", "1 hour"],
            ["24", "1 day"],
            ["168", "7 days"],
            ["720", "30 days"],
          ]}
        />
      </div>
    </FormDialog>,
  );
}
