import { Bot, KeyRound, Laptop, MessageCircle, UserMinus } from "lucide-react";
import type { Member, Node, Role } from "spoke-client";
import { openDm } from "../chat/channels";
import { hub } from "../state/hub";
import { useMe, useStore } from "../state/store";
import { AddButton, IconButton } from "../ui/controls";
import { confirmThen } from "../ui/dialogs";
import { count, fromNow, words } from "../ui/format";
import { Avatar, Badge } from "../ui/marks";
import { MoreMenu, RightClick } from "../ui/menus";
import { Row, Section } from "../ui/page";
import { Empty } from "../ui/states";
import { attempt } from "../ui/toasts";
import { accessOf } from "./access";
import { agentActions } from "./agent-actions";
import { showFingerprints } from "./fingerprints";
import { addAgent } from "./first-agent";
import { ROLES, connectMachine, invitePeople } from "./links";
import { changeRole } from "./roles";
import { statusOf } from "./status";

export function Agents() {
  const agents = useStore((state) => state.agents);
  const { id, mayWrite } = useMe();
  return (
    <Section
      title="Agents"
      about="Each runs on its owner's machine, under its owner's rules."
      tools={mayWrite && <AddButton label="Add an agent" onClick={addAgent} />}
    >
      {agents.length === 0 ? (
        <div className="card">
          <Empty icon={Bot} title="No agents yet">
            Add Claude Code, Codex, OpenCode, Cursor or any command.
          </Empty>
        </div>
      ) : (
        <ul className="rows">
          {agents.map((agent) => {
            const { label, tone, why } = statusOf(agent);
            const access = accessOf(agent, id);
            const detail = (
              <>
                <p>
                  {agent.provider} · {agent.owner} · {agent.node}
                  {agent.repository && ` · ${agent.repository}`}
                </p>
                {agent.description && <p>{agent.description}</p>}
                {access && <p>{access}</p>}
                {why && <p>{why}</p>}
              </>
            );
            return (
              <RightClick key={agent.id} actions={agentActions(agent)}>
                <li>
                  <Row
                    lead={<Avatar name={agent.name} kind="agent" />}
                    title={agent.name}
                    detail={detail}
                  >
                    <Badge tone={tone}>{label}</Badge>
                    <MoreMenu label={`Actions for ${agent.name}`} actions={agentActions(agent)} />
                  </Row>
                </li>
              </RightClick>
            );
          })}
        </ul>
      )}
    </Section>
  );
}

function removeMember({ id, name }: Member): void {
  confirmThen(
    `Remove ${name}?`,
    "They are signed out everywhere, their machines and API keys are revoked, and their agents are archived. Their messages stay.",
    "Remove member",
    () => hub.call("members.remove", { member: id }),
  );
}

export function Members({ managed }: { managed?: boolean }) {
  const members = useStore((state) => state.members);
  const agents = useStore((state) => state.agents);
  const me = useMe();
  return (
    <Section
      title="Members"
      about={count(members.length, "person", "people")}
      tools={me.isAdmin && <AddButton label="Invite people" onClick={invitePeople} />}
    >
      <ul className="rows">
        {members.map((member) => {
          const { id, name, role, createdAt } = member;
          const owned = agents.filter(({ ownerId }) => ownerId === id).length;
          return (
            <li key={id}>
              <Row
                lead={<Avatar name={name} kind="member" />}
                title={
                  <>
                    {name}
                    {id === me.id && <span className="tag">you</span>}
                  </>
                }
                detail={`Joined ${fromNow(createdAt)}${owned > 0 ? ` · ${count(owned, "agent")}` : ""}`}
              >
                <IconButton
                  icon={KeyRound}
                  label={`Devices of ${name}`}
                  onClick={() => showFingerprints(member)}
                />
                {managed ? (
                  <>
                    <select
                      aria-label={`Role of ${name}`}
                      value={role}
                      onChange={({ target }) => attempt(changeRole(member, target.value as Role))}
                    >
                      {ROLES.map(([value, text]) => (
                        <option key={value} value={value}>
                          {text}
                        </option>
                      ))}
                    </select>
                    <IconButton
                      icon={UserMinus}
                      label={`Remove ${name}`}
                      onClick={() => removeMember(member)}
                    />
                  </>
                ) : (
                  <>
                    <Badge>{words(role)}</Badge>
                    {me.mayWrite && (
                      <IconButton
                        icon={MessageCircle}
                        label={`Message ${name}`}
                        onClick={() => attempt(openDm(id))}
                      />
                    )}
                  </>
                )}
              </Row>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

function revoke({ id, name }: Node): void {
  confirmThen(
    `Revoke ${name}?`,
    "It is disconnected, its agents are archived, and the sign-ins and links that came from it end. To come back it needs a new link.",
    "Revoke machine",
    () => hub.call("nodes.revoke", { nodeId: id }),
  );
}

export function Machines({ managed }: { managed?: boolean }) {
  const nodes = useStore((state) => state.nodes);
  const me = useMe();
  return (
    <Section
      title="Machines"
      about="Where the agents run."
      tools={me.mayWrite && <AddButton label="Connect a machine" onClick={connectMachine} />}
    >
      {nodes.length === 0 ? (
        <div className="card">
          <Empty icon={Laptop} title="No machines yet">
            A machine connects outward to this hub, so it needs no open port.
          </Empty>
        </div>
      ) : (
        <ul className="rows">
          {nodes.map((node) => (
            <li key={node.id}>
              <Row
                lead={<Laptop />}
                title={node.name}
                detail={
                  node.owner + (node.online ? "" : ` · last seen ${fromNow(node.lastSeenAt)}`)
                }
              >
                <Badge tone={node.online ? "good" : "quiet"}>
                  {node.online ? "Online" : "Offline"}
                </Badge>
                {managed && (me.isAdmin || node.ownerId === me.id) && (
                  <button className="button small" onClick={() => revoke(node)}>
                    Revoke
                  </button>
                )}
              </Row>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
