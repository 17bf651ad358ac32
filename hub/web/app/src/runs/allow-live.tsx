import { SquareTerminal, TriangleAlert } from "lucide-react";
import type { Agent, Approval } from "spoke-client";
import { sentence } from "../state/hub";
import { FormDialog, showDialog } from "../ui/dialogs";
import { exact } from "../ui/format";
import { Sentence } from "../ui/marks";
import { allow } from "./actions";

const REACHABLE_PROVIDERS = ["claude", "codex", "opencode"];

export function hasOpenTerminal(agent: Agent | undefined): boolean {
  return agent?.connected === true && REACHABLE_PROVIDERS.includes(agent.provider);
}

// The box must be ticked, so that a second tap on the same spot allows nothing.
function Confirmation({ approval }: { approval: Approval }) {
  const { agent, requester, detail, warning } = approval;
  return (
    <FormDialog
      danger
      title="Allow in your open terminal?"
      description={`This request from ${requester} becomes a turn of the session that you have open as ${agent}.`}
      verb="Allow in my terminal"
      submit={() => allow(approval, { live: true })}
    >
      <pre className="request">{exact(detail)}</pre>
      <p className="notice bad with-icon">
        <TriangleAlert />
        <span>
          It gets all of that terminal's permissions, and sees its conversation. No level or sandbox
          of Spoke's limits it there. {warning && <Sentence text={sentence(exact(warning))} />}
        </span>
      </p>
      <p className="explanation">
        The answer is posted in the thread. If the terminal cannot be reached, the request runs in
        the usual way, allowed to read.
      </p>
      <label className="tick">
        <input type="checkbox" required />I have read the whole request
      </label>
    </FormDialog>
  );
}

export function AllowLive({ approval }: { approval: Approval }) {
  return (
    <button
      className="text-button allow-live"
      onClick={() => showDialog(<Confirmation approval={approval} />)}
    >
      <SquareTerminal /> Allow in my open terminal…
    </button>
  );
}
