// What a run offers follows the hub's rules, so that no button leads to a refusal.
import { Play, RotateCw, Square } from "lucide-react";
import type { Run } from "spoke-client";
import { Link } from "wouter";
import { isTaskChannel, useChannel, whyClosed } from "../chat/channels";
import { hub } from "../state/hub";
import { useMe, useStore, type State } from "../state/store";
import { ActionButton } from "../ui/controls";
import { closeDialog } from "../ui/dialogs";
import { signRetry } from "./actions";
import { agentsBeside, handOver } from "./hand-over";

function firstAttempt(state: State, run: Run): Run {
  const earlier = state.runs[run.retryOf ?? ""];
  return earlier ? firstAttempt(state, earlier) : run;
}

/** A task's request mentions no agent. */
function isAskedByMention(state: State, { threadId, messageId }: Run): boolean {
  const request = state.threads[threadId]?.messages.find(({ id }) => id === messageId);
  return Boolean(request?.mentions.length);
}

function Retry({ run, ownerId }: { run: Run; ownerId: string }) {
  const me = useMe();
  const channel = useChannel(run.channelId);
  const { requesterId, originId } = useStore((state) => firstAttempt(state, run));
  const byMention = useStore((state) => isAskedByMention(state, run));
  if (!channel || whyClosed(channel, me)) return null;
  if (isTaskChannel(channel) && !byMention) {
    return (
      <Link className="text-button" href="/tasks" onClick={closeDialog}>
        Go to the task board
      </Link>
    );
  }
  // An admin may stop any run, but a retry asks in someone's name.
  if (![requesterId, originId, ownerId, run.trigger?.ownerId].includes(me.id)) return null;
  const [Icon, label] = run.error?.code === "loop_limit" ? [Play, "Continue"] : [RotateCw, "Retry"];
  const retry = async () =>
    hub.call("runs.retry", { runId: run.id, signature: await signRetry(run.messageId) });
  return (
    <ActionButton className="small" action={retry}>
      <Icon /> {label}
    </ActionButton>
  );
}

export function RunButtons({ run, inDetail }: { run: Run; inDetail?: boolean }) {
  const { id, isAdmin, mayWrite } = useMe();
  const agent = useStore((state) => state.agents.find((each) => each.id === run.agentId));
  const retried = useStore((state) =>
    Object.values(state.runs).some(({ retryOf }) => retryOf === run.id),
  );
  if (retried) return <span className="hint">Asked again</span>;
  if (!mayWrite) return null;
  if (run.status === "completed") {
    return (
      (run.change || inDetail) &&
      agentsBeside(run).length > 0 && (
        <button className="text-button" onClick={() => handOver(run)}>
          Hand over
        </button>
      )
    );
  }
  if (run.finishedAt) return agent && <Retry run={run} ownerId={agent.ownerId} />;
  if (
    !isAdmin &&
    ![run.requesterId, run.originId, agent?.ownerId, run.trigger?.ownerId].includes(id)
  )
    return null;
  return (
    <ActionButton className="small" action={() => hub.call("runs.cancel", { runId: run.id })}>
      <Square /> Stop
    </ActionButton>
  );
}
