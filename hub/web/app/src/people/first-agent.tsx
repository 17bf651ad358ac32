import { Check } from "lucide-react";
import { useState } from "react";
import type { ResultOf } from "spoke-client";
import { useMe, useStore } from "../state/store";
import { ActionButton, CopyLine, Segments } from "../ui/controls";
import { Dialog, showDialog } from "../ui/dialogs";
import { JoinLine, ownInvitation } from "./links";

const PROVIDERS = {
  claude: "Claude",
  codex: "Codex",
  opencode: "OpenCode",
  cursor: "Cursor",
  program: "Any program",
};

export function FirstAgent() {
  const { id } = useMe();
  const node = useStore((state) =>
    state.nodes.find(({ ownerId, online }) => online && ownerId === id),
  );
  const [invitation, setInvitation] = useState<ResultOf<"invites.create">>();
  const [provider, setProvider] = useState("claude");
  const [name, how] =
    provider === "program" ? ["shout", "-- tr a-z A-Z"] : ["builder", `--provider ${provider}`];
  return (
    <ol className="checklist">
      <li>
        <span className={node ? "good" : "quiet"}>{node ? <Check /> : 1}</span>
        <div>
          <p>
            {node ? (
              <>
                <strong>{node.name}</strong> is connected.
              </>
            ) : (
              "Connect the machine that has your code."
            )}
          </p>
          {!node && invitation && <JoinLine invitation={invitation} />}
          {!node && !invitation && (
            <ActionButton action={() => ownInvitation().then(setInvitation)}>
              Connect a machine
            </ActionButton>
          )}
        </div>
      </li>
      <li>
        <span className="quiet">2</span>
        <div>
          <p>In a project's directory there, add an agent.</p>
          <Segments label="Provider" value={provider} options={PROVIDERS} onChange={setProvider} />
          <CopyLine text={`spoke agent add ${name} ${how}`} what="command" />
        </div>
      </li>
      <li>
        <span className="quiet">3</span>
        <p>
          Mention <span className="mention busy">@{name}</span> in any channel, and watch it answer.
        </p>
      </li>
    </ol>
  );
}

export function addAgent(): void {
  showDialog(
    <Dialog
      title="Add an agent"
      description="An agent runs on your machine, where you decide who may use it."
    >
      <FirstAgent />
    </Dialog>,
  );
}
