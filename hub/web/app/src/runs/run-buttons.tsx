// What a run offers follows the hub's rules, so that no button leads to a refusal.
import { Play, RotateCw, Square } from "lucide-react";
import { useCallback } from "react";
import type { Run } from "spoke-client";
import { Link } from "wouter";
import { isTaskChannel, useChannel, whyClosed } from "../chat/channels";
import { hub } from "../state/hub";
import { useQuery } from "../state/query";
import { useMe, useStore, type State } from "../state/store";
import { ActionButton, SteadyButton } from "../ui/controls";
import { closeDialog } from "../ui/dialogs";
import { HandOverButton } from "./hand-over";
import { requestIn, retryRequest } from "./retry";

function firstAttempt(state: State, run: Run): Run {
  const earlier = state.runs[run.retryOf ?? ""];
  return earlier ? firstAttempt(state, earlier) : run;
}

/** The page may hold only the ends of its thread. */
function useRequest({ threadId, messageId }: Run) {
  const held = useStore(({ threads }) =>
    threads[threadId]?.messages.find(({ id }) => id === messageId),
  );
  const isHeld = held !== undefined;
  const { data } = useQuery(
    useCallback(async () => (isHeld ? undefined : requestIn(messageId)), [isHeld, messageId]),
  );
  return held ?? data;
}

function Retry({ run, ownerId }: { run: Run; ownerId: string }) {
  const me = useMe();
  const channel = useChannel(run.channelId);
  const { requesterId, originId } = useStore((state) => firstAttempt(state, run));
  const request = useRequest(run);
  if (!channel || whyClosed(channel, me)) return null;
  // A task's request mentions no agent.
  if (isTaskChannel(channel) && !request?.mentions.length) {
    return (
      <Link className="text-button" href="/tasks" onClick={closeDialog}>
        Go to the task board
      </Link>
    );
  }
  if (!request) return null;
  // An admin may stop any run, but a retry asks in someone's name.
  if (![requesterId, originId, ownerId, run.trigger?.ownerId].includes(me.id)) return null;
  const [Icon, label] = run.error?.code === "loop_limit" ? [Play, "Continue"] : [RotateCw, "Retry"];
  const retry = () =>
    retryRequest(run.messageId, (signature) =>
      hub.call("runs.retry", { runId: run.id, signature }),
    );
  return (
    <SteadyButton className="small" action={retry}>
      <Icon /> {label}
    </SteadyButton>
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
  if (run.status === "completed") return inDetail && <HandOverButton run={run} />;
  if (run.finishedAt) return agent && <Retry run={run} ownerId={agent.ownerId} />;
  if (
    !isAdmin &&
    ![run.requesterId, run.originId, agent?.ownerId, run.trigger?.ownerId].includes(id)
  )
    return null;
  // It takes any tap: it moves while output streams, and a run that is stopped can be retried.
  return (
    <ActionButton className="small" action={() => hub.call("runs.cancel", { runId: run.id })}>
      <Square /> Stop
    </ActionButton>
  );
}
