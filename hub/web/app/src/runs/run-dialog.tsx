import { ChevronRight } from "lucide-react";
import { useCallback, useEffect, useLayoutEffect } from "react";
import type { Run } from "spoke-client";
import { Link } from "wouter";
import { labelOf, useChannel } from "../chat/channels";
import { hub, threadPath } from "../state/hub";
import { readRun } from "../state/pages";
import { useQuery } from "../state/query";
import { useStore, type Step } from "../state/store";
import { Dialog, closeDialog, showDialog } from "../ui/dialogs";
import { count, dollars, exact, momentOf, plainOutput, shortNumber } from "../ui/format";
import { Failed, Skeleton } from "../ui/states";
import { attempt } from "../ui/toasts";
import { ChangeView } from "./change";
import { Elapsed, Explanation, RunBadge, StepLine, Unverified, useActivity } from "./parts";
import { RunQuestions } from "./question-card";
import { RefusedCalls } from "./refused-calls";
import { RunButtons } from "./run-buttons";

function StepDetail({ step, runId, open }: { step: Step; runId: string; open: boolean }) {
  const input = step.kind === "exec" ? `$ ${step.title}` : step.input;
  return (
    <details className="step" open={open}>
      <summary className="step-line">
        <ChevronRight />
        <StepLine step={step} runId={runId} />
      </summary>
      <div className="terminal" tabIndex={0}>
        {input && <pre className="command">{exact(input)}</pre>}
        {step.cut && <p className="note">Only the end of the output is shown.</p>}
        {step.output ? (
          <pre>{plainOutput(step.output)}</pre>
        ) : (
          <p className="note">No output, or its owner does not share it.</p>
        )}
      </div>
    </details>
  );
}

function Request({ run: { messageId, startedAt, finishedAt } }: { run: Run }) {
  // A run may have no message: it was deleted, or the run is a tool's.
  const { data } = useQuery(
    useCallback(() => hub.call("messages.get", { messageId }), [messageId]),
    "message",
  );
  if (!data) return null;
  // An edit does not reach a run that has started or ended, so the new text could mislead.
  const [editedAt, usedAt] = [data.message.editedAt, startedAt ?? finishedAt];
  if (editedAt && usedAt && editedAt >= usedAt)
    return <p className="hint">Its message has been edited.</p>;
  return <p className="excerpt quoted">{exact(data.message.text.slice(0, 600))}</p>;
}

function RunDetail({ run, stepId }: { run: Run; stepId?: string }) {
  const activity = useActivity(run.id);
  const channel = useChannel(run.channelId);
  const { usage } = run;
  const isUnseen = useStore(({ changes }) => changes.some(({ id }) => id === run.id));
  useEffect(() => {
    if (isUnseen) attempt(hub.call("runs.markSeen", { runIds: [run.id] }));
  }, [isUnseen, run.id]);
  return (
    <>
      <div className="run-line">
        <span>
          <RunBadge run={run} /> <Explanation run={run} />
        </span>
        <RunButtons run={run} inDetail />
      </div>
      <Unverified run={run} />
      <Request run={run} />
      <dl className="facts">
        <dt>Asked by</dt>
        <dd>
          {run.requester}
          {run.origin !== run.requester && `, for ${run.origin}`} · {momentOf(run.createdAt)}
        </dd>
        {channel && (
          <>
            <dt>Where</dt>
            <dd>
              <Link href={threadPath(run, run.messageId)} onClick={closeDialog}>
                A thread in {labelOf(channel)}
              </Link>
            </dd>
          </>
        )}
        {run.startedAt && (
          <>
            <dt>Time</dt>
            <dd>
              <Elapsed run={run} />
            </dd>
          </>
        )}
        {run.isolated && (
          <>
            <dt>Isolated</dt>
            <dd>
              In this thread's own copy of the project
              {run.change && (
                <>
                  , from <code>{run.change.base.slice(0, 12)}</code>
                </>
              )}
            </dd>
          </>
        )}
        {run.live && (
          <>
            <dt>Terminal</dt>
            <dd>A turn of the session that its owner had open, with that session's permissions</dd>
          </>
        )}
        {usage && (
          <>
            <dt>Tokens</dt>
            <dd>
              {shortNumber(usage.inputTokens)} in, {shortNumber(usage.outputTokens)} out
              {usage.costUsd !== undefined && ` · ${dollars(usage.costUsd)}`}
            </dd>
          </>
        )}
        <dt>Id</dt>
        <dd>
          <code>{run.id}</code>
        </dd>
      </dl>
      <RefusedCalls runId={run.id} />
      <RunQuestions runId={run.id} />
      <ChangeView run={run} />
      {!activity && <Skeleton rows={1} />}
      {activity?.steps.length === 0 && <p className="hint">No commands or tools to show.</p>}
      {activity && activity.droppedSteps > 0 && (
        <p className="hint">{count(activity.droppedSteps, "earlier step")} not shown.</p>
      )}
      <div className="steps">
        {activity?.steps.map((step) => (
          <StepDetail
            key={step.kind + step.id}
            step={step}
            runId={run.id}
            open={step.id === stepId || activity.steps.length === 1}
          />
        ))}
      </div>
    </>
  );
}

function RunDialog({ runId, stepId }: { runId: string; stepId?: string }) {
  useLayoutEffect(() => {
    useStore.setState({ openRunId: runId });
    return () => useStore.setState({ openRunId: undefined });
  }, [runId]);
  const { error, reload } = useQuery(useCallback(() => readRun(runId), [runId]));
  const run = useStore((state) => state.runs[runId]);
  const waiting =
    error === undefined ? <Skeleton rows={2} /> : <Failed error={error} retry={reload} />;
  return (
    <Dialog title={run ? `Run of ${run.agent}` : "Run"} kind="wide">
      {run ? <RunDetail run={run} stepId={stepId} /> : waiting}
    </Dialog>
  );
}

export function showRun(runId: string, stepId?: string): void {
  showDialog(<RunDialog runId={runId} stepId={stepId} />);
}
