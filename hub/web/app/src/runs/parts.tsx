import {
  Ban,
  Check,
  CircleAlert,
  CircleDashed,
  Clock,
  Hand,
  ShieldAlert,
  Wrench,
} from "lucide-react";
import { useCallback } from "react";
import type { Run, RunStatus } from "spoke-client";
import { sentence } from "../state/hub";
import { readActivity, readRun } from "../state/pages";
import { useQuery } from "../state/query";
import { current, useStore, type Activity, type Step } from "../state/store";
import { useNow } from "../ui/clock";
import { duration, exact, gist } from "../ui/format";
import { Badge, Sentence } from "../ui/marks";
import { Spinner } from "../ui/states";
import { LOOKS, explainRun, lookOf, type Standing } from "./wording";

const ICONS = {
  queued: CircleDashed,
  waiting: Hand,
  running: Spinner,
  completed: Check,
  failed: CircleAlert,
  cancelled: Ban,
  timed_out: Clock,
};

export function StatusBadge({ status }: { status: RunStatus }) {
  const Icon = ICONS[status];
  return (
    <Badge tone={LOOKS[status].tone}>
      <Icon />
      {LOOKS[status].label}
    </Badge>
  );
}

export function RunBadge({ run }: { run: Standing }) {
  const { label, tone } = lookOf(run);
  const Icon = label === LOOKS[run.status].label ? ICONS[run.status] : CircleAlert;
  return (
    <Badge tone={tone}>
      <Icon />
      {label}
    </Badge>
  );
}

/** The run as the log has it, which is fetched if the page lacks it. */
export function useRun(runId: string | undefined): Run | undefined {
  const run = useStore((state) => state.runs[runId ?? ""]);
  useQuery(
    useCallback(async () => {
      if (runId !== undefined && !current().runs[runId]) await readRun(runId);
    }, [runId]),
  );
  return run;
}

export function Explanation({ run }: { run: Run }) {
  const text = useStore((state) => explainRun(run, state));
  if (!text) return null;
  return (
    <span className="explanation">
      <Sentence text={text} />
    </span>
  );
}

/** Why its node gave the run less than its sender would get, and how to mend that. */
export function Unverified({ run: { unverified } }: { run: Run }) {
  if (!unverified) return null;
  return (
    <p className="notice warn with-icon unverified">
      <ShieldAlert />
      <span>
        <Sentence text={sentence(exact(unverified))} />
      </span>
    </p>
  );
}

export function Elapsed({ run: { startedAt, finishedAt } }: { run: Run }) {
  const now = useNow(!finishedAt);
  if (!startedAt) return null;
  const start = Date.parse(startedAt);
  return duration(finishedAt ? Date.parse(finishedAt) - start : Math.max(1000, now - start));
}

/** Fetches the run's events if `wanted`, unless the page has followed the run from its start. */
export function useActivity(runId: string, wanted = true): Activity | undefined {
  useQuery(
    useCallback(async () => {
      if (wanted && !current().activity[runId]) await readActivity(runId);
    }, [runId, wanted]),
  );
  return useStore((state) => state.activity[runId]);
}

export function LineCounts({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="line-counts">
      <span className="good">+{added.toLocaleString("en")}</span>{" "}
      <span className="bad">−{removed.toLocaleString("en")}</span>
    </span>
  );
}

function StepOutcome({ step: { state, exitCode }, runId }: { step: Step; runId: string }) {
  const waits = useStore(({ runs }) => runs[runId]?.status === "waiting");
  if (state === "running" && waits) return <Badge tone="warn">waiting</Badge>;
  if (state === "running")
    return (
      <Badge tone="busy">
        <Spinner />
        running
      </Badge>
    );
  const tone = ({ ok: "good", failed: "bad", ended: "quiet" } as const)[state];
  return <Badge tone={tone}>{exitCode === undefined ? state : `exit ${exitCode}`}</Badge>;
}

export function StepLine({ step, runId }: { step: Step; runId: string }) {
  return (
    <>
      {step.kind === "exec" ? <span className="exec-mark">EXEC</span> : <Wrench />}
      <span className="step-title clipped">
        {exact(step.title.slice(0, 300))}{" "}
        <span className="muted">{exact(gist(step.input ?? "").slice(0, 300))}</span>
      </span>
      <StepOutcome step={step} runId={runId} />
    </>
  );
}
