import type { ReactNode } from "react";
import { homeOf, workspace } from "../state/hub";
import { inWorkspace } from "../state/links";
import { knownWorkspaces } from "../state/saved";
import { CopyLine, TextField } from "../ui/controls";
import { useForm } from "../ui/dialogs";
import { Logo, Sentence } from "../ui/marks";
import { Spinner } from "../ui/states";
import { openInvite } from "./invite";

/** A screen for someone who is not in a workspace. */
export function Gate({
  title,
  about,
  children,
}: {
  title: string;
  about: string;
  children?: ReactNode;
}) {
  return (
    <main className="gate">
      <div className="stack">
        <Logo />
        <div>
          <h1>{title}</h1>
          <p className="muted">
            <Sentence text={about} />
          </p>
        </div>
        {children}
      </div>
    </main>
  );
}

export function Opening() {
  return (
    <main className="gate" aria-label="Loading">
      <Spinner />
    </main>
  );
}

export function SignedOut({
  title = "Sign in to Spoke",
  about = "Spoke has no passwords. You sign in with a link: an invite, one that you saved, or one from another of your devices.",
}) {
  const { onSubmit, problem } = useForm((field) => openInvite(field("link")));
  const others = knownWorkspaces().filter((name) => name !== workspace);
  return (
    <Gate title={title} about={about}>
      <form className="stack" onSubmit={onSubmit}>
        <TextField label="Invite link" name="link" placeholder="https://…/join#…" required />
        {problem}
        <button className="button primary">Continue</button>
      </form>
      {others.map((name) => (
        <a key={name} className="button" href={homeOf(name)}>
          Open {name}
        </a>
      ))}
      <p className="divider">or, on a machine that has joined</p>
      <CopyLine text={inWorkspace("spoke open")} what="command" />
      <p className="hint">
        For a phone, add <code>--phone</code> to get a QR code to scan.
      </p>
    </Gate>
  );
}
