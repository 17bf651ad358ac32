import { Check, CircleAlert, SquareTerminal } from "lucide-react";
import { memo } from "react";
import type { Run } from "spoke-client";
import { useShallow } from "zustand/react/shallow";
import { Markdown } from "../chat/markdown";
import { Post } from "../chat/post";
import type { Pane } from "../chat/typing";
import { useMe, useStore } from "../state/store";
import { count, shortNumber } from "../ui/format";
import { Badge } from "../ui/marks";
import { ApprovalCard } from "./approval-card";
import { ChangeView } from "./change";
import { Elapsed, Explanation, RunBadge, StepLine, Unverified, useActivity, useRun } from "./parts";
import { RunQuestions } from "./question-card";
import { RefusedCalls } from "./refused-calls";
import { RunButtons } from "./run-buttons";
import { showRun } from "./run-dialog";
import { SteerBox } from "./steering";
import { lookOf } from "./wording";

const STEPS_SHOWN = 3;

/** A channel has many runs, so there only those at work or with a refused call fetch their events. */
function needsEvents(run: Run | undefined, pane: Pane): boolean {
  if (!run?.startedAt) return false;
  return pane === "thread" || !run.finishedAt || run.deniedCalls > 0;
}

/** A run that has posted no answer, shown where the answer will appear. */
export const RunCard = memo(function RunCard({ run, pane }: { run: Run; pane: Pane }) {
  const me = useMe();
  const atWork = !run.finishedAt;
  const activity = useActivity(run.id, needsEvents(run, pane));
  const approvals = useStore(
    useShallow((state) =>
      state.approvals.filter(({ runId, ownerId }) => runId === run.id && ownerId === me.id),
    ),
  );
  const text = atWork ? (activity?.text ?? run.text) : run.text;
  return (
    <Post
      author={{ id: run.agentId, name: run.agent, kind: "agent" }}
      at={run.createdAt}
      aria-label={`Run of ${run.agent}`}
    >
      {atWork &&
        activity?.steps.slice(-STEPS_SHOWN).map((step) => (
          <button
            key={step.kind + step.id}
            className="step-line"
            onClick={() => showRun(run.id, step.id)}
          >
            <StepLine step={step} runId={run.id} />
          </button>
        ))}
      {text && <Markdown text={text} streaming={run.status === "running"} />}
      <ChangeView run={run} onOpen={() => showRun(run.id)} />
      <div className="run-line">
        <span role="status">
          <RunBadge run={run} /> <Explanation run={run} />
        </span>
        {run.isolated && <span className="hint">Isolated</span>}
        {run.live && (
          <Badge>
            <SquareTerminal />
            In the open terminal
          </Badge>
        )}
        {run.status === "running" && (
          <span className="hint">
            <Elapsed run={run} />
          </span>
        )}
        <RunButtons run={run} />
        {run.startedAt && (
          <button className="text-button" onClick={() => showRun(run.id)}>
            Details
          </button>
        )}
      </div>
      <Unverified run={run} />
      <RefusedCalls runId={run.id} />
      <RunQuestions runId={run.id} />
      {atWork &&
        me.mayWrite &&
        approvals.map((approval) => <ApprovalCard key={approval.id} approval={approval} />)}
      <SteerBox run={run} pane={pane} />
    </Post>
  );
});

/** The run's details, shown under its answer. */
export function RunFooter({ runId, pane }: { runId: string; pane: Pane }) {
  const run = useRun(runId);
  const steps = useActivity(runId, needsEvents(run, pane))?.steps.length ?? 0;
  const { label, tone } = run ? lookOf(run) : { label: "Details", tone: "quiet" };
  return (
    <>
      <RefusedCalls runId={runId} />
      <RunQuestions runId={runId} />
      {run && <ChangeView run={run} onOpen={() => showRun(runId)} />}
      <button className={`run-footer ${tone}`} title="Show the run" onClick={() => showRun(runId)}>
        {tone === "good" && <Check />}
        {tone === "warn" && <CircleAlert />}
        <span>
          {label}
          {run?.finishedAt && (
            <>
              {tone === "good" ? " in " : " · "}
              <Elapsed run={run} />
            </>
          )}
          {run?.isolated && " · isolated"}
          {run?.live && " · in the open terminal"}
          {steps > 0 && ` · ${count(steps, "step")}`}
          {run?.usage && ` · ${shortNumber(run.usage.inputTokens + run.usage.outputTokens)} tokens`}
        </span>
      </button>
      {run && <Unverified run={run} />}
      {run && <SteerBox run={run} pane={pane} />}
    </>
  );
}
