import { Check, SquareTerminal } from "lucide-react";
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
import { Elapsed, Explanation, StatusBadge, StepLine, Unverified, useActivity } from "./parts";
import { RunQuestions } from "./question-card";
import { RunButtons } from "./run-buttons";
import { showRun } from "./run-dialog";
import { SteerBox } from "./steering";

const STEPS_SHOWN = 3;

/** A run that has posted no answer, shown where the answer will appear. */
export const RunCard = memo(function RunCard({ run, pane }: { run: Run; pane: Pane }) {
  const me = useMe();
  const atWork = !run.finishedAt;
  const activity = useActivity(run.id, atWork && run.startedAt !== undefined);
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
            <StepLine step={step} />
          </button>
        ))}
      {text && <Markdown text={text} streaming={run.status === "running"} />}
      <ChangeView run={run} onOpen={() => showRun(run.id)} />
      <div className="run-line">
        <span role="status">
          <StatusBadge status={run.status} /> <Explanation run={run} />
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
  const run = useStore((state) => state.runs[runId]);
  const steps = useStore((state) => state.activity[runId]?.steps.length ?? 0);
  return (
    <>
      <RunQuestions runId={runId} />
      {run && <ChangeView run={run} onOpen={() => showRun(runId)} />}
      <button className="run-footer" title="Show the run" onClick={() => showRun(runId)}>
        <Check />
        <span>
          Completed
          {run?.finishedAt && (
            <>
              {" "}
              in <Elapsed run={run} />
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
