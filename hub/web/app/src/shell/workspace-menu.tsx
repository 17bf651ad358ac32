import {
  ArrowLeftRight,
  ChevronsUpDown,
  Laptop,
  LogOut,
  Plus,
  Settings,
  UserPlus,
} from "lucide-react";
import { openInvite } from "../arrive/invite";
import { signOut } from "../arrive/sign-out";
import { connectMachine, invitePeople } from "../people/links";
import { go, homeOf, workspace } from "../state/hub";
import { knownWorkspaces } from "../state/saved";
import { me } from "../state/store";
import { TextField } from "../ui/controls";
import { FormDialog, showDialog } from "../ui/dialogs";
import { Logo } from "../ui/marks";
import { Menu, type Actions } from "../ui/menus";

function joinAnother(): void {
  showDialog(
    <FormDialog
      title="Join another workspace"
      verb="Continue"
      submit={(field) => openInvite(field("link"))}
    >
      <TextField label="Invite link" name="link" placeholder="https://…/join#…" required />
    </FormDialog>,
  );
}

export const workspaceActions: Actions = () => [
  me().isAdmin && { label: "Invite people", icon: UserPlus, run: invitePeople },
  me().mayWrite && { label: "Connect a machine", icon: Laptop, run: connectMachine },
  { label: "Settings", icon: Settings, run: () => go("/settings/preferences") },
  ...knownWorkspaces()
    .filter((name) => name !== workspace)
    .map((name, index) => ({
      label: `Switch to ${name}`,
      icon: ArrowLeftRight,
      run: () => location.assign(homeOf(name)),
      apart: index === 0,
    })),
  { label: "Join another workspace", icon: Plus, run: joinAnother, apart: true },
  { label: "Sign out", icon: LogOut, run: signOut },
];

export function WorkspaceMenu() {
  return (
    <Menu actions={workspaceActions} align="start">
      <button className="workspace" aria-label={`Workspace ${workspace ?? ""}`}>
        <Logo />
        <strong className="clipped">{workspace}</strong>
        <ChevronsUpDown />
      </button>
    </Menu>
  );
}
