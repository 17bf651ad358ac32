import { Check } from "lucide-react";
import { useState } from "react";
import type { ResultOf } from "spoke-client";
import { inWorkspace } from "../state/links";
import { current, useMe, useStore } from "../state/store";
import { ActionButton, CopyLine, Segments } from "../ui/controls";
import { Dialog, showDialog } from "../ui/dialogs";
import { Sentence } from "../ui/marks";
import { JoinLine, ownInvitation } from "./links";
import { statusOf } from "./status";

const PROVIDERS = {
  claude: "Claude",
  codex: "Codex",
  opencode: "OpenCode",
  cursor: "Cursor",
  program: "Any program",
};

function freeName(wanted: string, owner: string): string {
  const { agents, members } = current();
  const taken = new Set([...agents, ...members].map(({ name }) => name));
  const own = `${wanted}-${owner.slice(0, 20)}`;
  let name = taken.has(wanted) ? own : wanted;
  for (let number = 2; taken.has(name); number++) name = `${own}-${number}`;
  return name;
}

export function FirstAgent() {
  const { id, name: owner } = useMe();
  const node = useStore((state) =>
    state.nodes.find(({ ownerId, online }) => online && ownerId === id),
  );
  const [invitation, setInvitation] = useState<ResultOf<"invites.create">>();
  const [provider, setProvider] = useState("claude");
  // They stay as they are once the agent has been added, for the last step.
  const [{ program, coder }] = useState(() => ({
    program: freeName("shout", owner),
    coder: freeName("builder", owner),
  }));
  const [name, how] =
    provider === "program" ? [program, "-- tr a-z A-Z"] : [coder, `--provider ${provider}`];
  const added = useStore((state) => state.agents.find((each) => each.name === name));
  const problem = added?.status === "needs_attention" ? statusOf(added).why : undefined;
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
        <span className={added ? "good" : "quiet"}>{added ? <Check /> : 2}</span>
        <div>
          <p>In a project's directory there, add an agent.</p>
          <Segments label="Provider" value={provider} options={PROVIDERS} onChange={setProvider} />
          <CopyLine text={inWorkspace(`spoke agent add ${name} ${how}`)} what="command" />
          {problem && (
            <p className="notice warn">
              <Sentence text={problem} />
            </p>
          )}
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
