import type { Task } from "spoke-client";
import type { State } from "../state/store";
import { count } from "../ui/format";

/** What a queued task is waiting for, unless it is only for a worker to claim it. */
export function whyQueued(task: Task, { agents }: State): string | undefined {
  if (task.status !== "queued") return undefined;
  if (task.heldBy) return "Held back: a task that it waits for did not complete.";
  if (task.waitingFor.length > 0) return `Waiting for ${count(task.waitingFor.length, "task")}.`;
  const agent = agents.find(({ name }) => name === (task.agent ?? task.assignee));
  if (agent?.status === "offline") return `Waiting until ${agent.node} is back online.`;
  return agent?.status === "busy" ? `Waiting behind ${agent.name}'s other work.` : undefined;
}
