import type { Agent, Level } from "spoke-client";

const LEVELS: Record<Level, (owner: string) => string> = {
  deny: () => "You cannot ask it.",
  ask: (owner) => `Your requests wait for ${owner} to approve.`,
  read: () => "You can ask it to read.",
  write: () => "You can ask it to read and edit.",
  full: () => "You have full access.",
};

/** What this person may do with the agent, if its node has said. */
export function accessOf(agent: Agent, personId: string): string | undefined {
  const { access, isolate, owner, ownerId, provider, inboxOnly } = agent;
  if (!access || inboxOnly) return undefined;
  const level = LEVELS[access](owner);
  if (access === "deny") return level;
  const isOwner = ownerId === personId;
  if (isolate === "all" || (isolate === "others" && !isOwner))
    return `${level} It works in a copy${access === "read" ? "" : ", and returns a diff"}.`;
  // Outside a sandbox, an access level cannot restrict a plain command.
  const may = provider === "command" && access !== "ask" ? "You can run it." : level;
  if (!isOwner) return `${may} It works in ${owner}'s own directory.`;
  return isolate === "others"
    ? `${may} It works in your directory for you, and in a copy for others.`
    : `${may} It works in your directory, for others too.`;
}
