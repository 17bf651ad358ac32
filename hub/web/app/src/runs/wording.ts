import type { Run, RunStatus } from "spoke-client";
import { sentence } from "../state/hub";
import type { State } from "../state/store";
import { count } from "../ui/format";
import type { Tone } from "../ui/marks";

export const LOOKS: Record<RunStatus, { label: string; tone: Tone }> = {
  queued: { label: "Queued", tone: "quiet" },
  waiting: { label: "Waiting", tone: "warn" },
  running: { label: "Working", tone: "busy" },
  completed: { label: "Completed", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
  cancelled: { label: "Stopped", tone: "quiet" },
  timed_out: { label: "Timed out", tone: "bad" },
};

export type Standing = Pick<Run, "status" | "stopPending" | "deniedCalls">;

/** How a run stands, wherever it is shown. Its status alone could say more than is true. */
export function lookOf({ status, stopPending, deniedCalls }: Standing): {
  label: string;
  tone: Tone;
} {
  if (stopPending) return { label: "Stopping", tone: "warn" };
  if (status !== "completed" || deniedCalls === 0) return LOOKS[status];
  return { label: `Completed, ${count(deniedCalls, "call")} denied`, tone: "warn" };
}

/** The people whose levels decide the run: who began its chain, and each earlier agent's owner. */
export function peopleIn({ members }: State, run: Run, ids = run.chainMemberIds): string[] {
  const nameOf = (id: string) => {
    if (id === run.originId) return run.origin;
    const other = id === run.trigger?.id ? "a trigger" : "an API key";
    return members.find((each) => each.id === id)?.name ?? other;
  };
  return ids.map(nameOf);
}

function fixFor(
  { agent, error }: Run,
  owner: string,
  askers: string[],
  provider?: string,
): string | undefined {
  const least = provider === "openclaw" ? "full" : "read";
  // A node that could not verify the sender has named the fix itself, and a grant would not help.
  if (error?.code === "denied" && error.message.includes("`spoke ")) return undefined;
  const grants = askers
    .filter((name) => !name.includes(" "))
    .map((name) => `\`spoke agent allow ${agent} ${name} ${least}\``);
  const fixes: Record<string, string> = {
    denied: grants.length > 0 ? `${owner} can allow it with ${grants.join(" and ")}.` : "",
    daily_cap: `Retry tomorrow, or ask ${owner} to raise the cap.`,
    disk_full: `Retry once ${owner} has made room on that machine.`,
    hub_too_old: "Retry once the hub has been upgraded.",
    loop_limit: "Continue gives these agents a new budget.",
    auth_required: `Retry once ${owner} has signed in to the provider on that machine.`,
    session_lost: `${owner} can give it a new session with \`spoke agent edit ${agent} --session new\`.`,
    session_full: `${owner} can give it a new session with \`spoke agent edit ${agent} --session new\`.`,
    rate_limited: "Wait a little, then retry.",
    interrupted: "It may have done part of the work, so check before you retry.",
    node_lost: `Retry once ${owner} has brought its machine back.`,
    expired: "Retry once its machine is online.",
    silence: "Retry, or ask for a smaller piece of work.",
    time_limit: "Ask for a smaller piece of work.",
    output_limit: "Ask for a shorter answer.",
    attachment_failed: "Retry, or attach the files again.",
    agent_gone: "Ask another agent.",
  };
  return error && Object.hasOwn(fixes, error.code) ? fixes[error.code] : undefined;
}

/** The reason for the run's status, and what can be done about it. Backticks mark commands. */
export function explainRun(run: Run, state: State): string {
  const agent = state.agents.find(({ id }) => id === run.agentId);
  const owner = agent?.owner ?? "its owner";
  const node = agent?.node ?? "its machine";
  if (run.error) {
    const fix = fixFor(run, owner, peopleIn(state, run, run.refusedMemberIds), agent?.provider);
    const chain =
      run.error.code === "denied" && run.requesterId !== run.originId
        ? `${run.requester} asked for ${peopleIn(state, run).join(" and ")}.`
        : "";
    return [sentence(run.error.message), chain, fix].filter(Boolean).join(" ");
  }
  if (run.stopPending) return `${node} has not yet confirmed it, so the work may still go on`;
  if (run.status === "waiting") {
    const myId = state.status?.caller.id;
    if (run.reason === "question")
      return run.originId === myId ? "for your answer" : `for ${run.origin} to answer`;
    return agent?.ownerId === myId ? "for your approval" : `for ${owner} to approve`;
  }
  if (run.status === "queued") {
    if (run.reason === "node_offline") return `until ${node} is back online`;
    return run.reason === "agent_busy"
      ? `behind ${run.agent}'s other work`
      : `for ${node} to pick up`;
  }
  if (
    run.status === "running" &&
    state.nodes.some(({ id, online }) => id === agent?.nodeId && !online)
  ) {
    return `when last heard from, but ${node} is offline`;
  }
  return run.status === "completed" && run.text.trim() === "" ? "with no answer" : "";
}
