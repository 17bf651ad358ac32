import type { Channel } from "spoke-client";
import type { State } from "../state/store";

/** Warns where a message wakes an agent without a mention, since that costs its owner a run. */
export function whoListens(state: State, channel: Channel, threadId?: string): string | undefined {
  const asked = state.threads[threadId ?? ""]?.runIds.map((id) => state.runs[id]?.agentId);
  const ids = new Set(channel.kind === "dm" ? channel.partyIds : asked);
  const [agent, ...others] = state.agents.filter(({ id, inboxOnly }) => ids.has(id) && !inboxOnly);
  if (!agent || others.length > 0) return undefined;
  return threadId ? `Replies go to ${agent.name}` : "Each message starts a thread";
}
