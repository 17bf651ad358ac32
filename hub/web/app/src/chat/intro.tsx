import type { Agent, Channel } from "spoke-client";
import { FirstAgent } from "../people/first-agent";
import { me, useMe, useStore } from "../state/store";
import { iconOf, isProject, isTaskChannel, labelOf } from "./channels";

function about(channel: Channel, othersAgent?: Agent): string {
  if (othersAgent)
    return `${othersAgent.name}'s owner, ${othersAgent.owner}, can read this conversation.`;
  if (channel.kind === "dm") return "Only those in this conversation can read it.";
  if (channel.topic) return channel.topic;
  if (isTaskChannel(channel)) return "Each task that is given to an agent has a thread here.";
  return isProject(channel)
    ? "The agents that work in this project's directory meet here."
    : "Mention an agent with @ to give it work. It answers in the thread.";
}

/** The introduction above a channel's first message. */
export function Intro({ channel }: { channel: Channel }) {
  const needsAgent = useStore((state) => state.agents.length === 0);
  const othersAgent = useStore((state) =>
    state.agents.find(({ id, ownerId }) => channel.partyIds.includes(id) && ownerId !== me().id),
  );
  const { mayWrite } = useMe();
  const Icon = iconOf(channel);
  return (
    <div className="intro">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{channel.kind === "dm" ? labelOf(channel) : `Welcome to ${labelOf(channel)}`}</h2>
      <p className="muted">{about(channel, othersAgent)}</p>
      {needsAgent && mayWrite && channel.name === "general" && (
        <section className="card" aria-label="Add your first agent">
          <h3>Add your first agent</h3>
          <FirstAgent />
        </section>
      )}
    </div>
  );
}
