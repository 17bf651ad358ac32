import { applyDelta, type RunEvent } from "spoke-client";
import type { Activity, Step } from "./store";

const MOST_TEXT = 256 * 1024;
const MOST_OUTPUT = 16 * 1024;
const MOST_STEPS = 100;
const MOST_DELIVERED = 200;

export function noActivity(): Activity {
  return {
    seq: 0,
    text: "",
    steps: [],
    droppedSteps: 0,
    questions: [],
    approvals: [],
    delivered: [],
  };
}

function begin(activity: Activity, step: Pick<Step, "id" | "kind" | "title" | "input">): void {
  activity.steps.push({ ...step, output: "", cut: false, state: "running" });
  if (activity.steps.length <= MOST_STEPS) return;
  activity.steps.shift();
  activity.droppedSteps++;
}

function addOutput(step: Step, more: string): void {
  const output = step.output + more;
  step.cut ||= output.length > MOST_OUTPUT;
  step.output = output.slice(-MOST_OUTPUT);
}

/** Applying an event a second time changes nothing. */
export function addToActivity(activity: Activity, event: RunEvent): void {
  if (event.seq <= activity.seq) return;
  activity.seq = event.seq;
  const stepOf = (kind: Step["kind"], id: string) =>
    activity.steps.findLast((step) => step.kind === kind && step.id === id);
  switch (event.event) {
    case "assistant.delta":
      activity.text = applyDelta(activity.text, event.payload).slice(-MOST_TEXT);
      break;
    case "tool.started": {
      const { toolId, name, input } = event.payload;
      begin(activity, {
        id: toolId,
        kind: "tool",
        title: name,
        input: input?.slice(0, MOST_OUTPUT),
      });
      break;
    }
    case "tool.completed": {
      const step = stepOf("tool", event.payload.toolId);
      if (!step) break;
      step.state = event.payload.ok ? "ok" : "failed";
      addOutput(step, event.payload.output ?? "");
      break;
    }
    case "exec.started":
      begin(activity, { id: event.payload.execId, kind: "exec", title: event.payload.command });
      break;
    case "exec.output": {
      const step = stepOf("exec", event.payload.execId);
      if (step) addOutput(step, event.payload.output);
      break;
    }
    case "exec.completed": {
      const step = stepOf("exec", event.payload.execId);
      if (!step) break;
      step.exitCode = event.payload.exitCode ?? undefined;
      if (step.exitCode === undefined) step.state = event.payload.failed ? "failed" : "ended";
      else step.state = step.exitCode === 0 ? "ok" : "failed";
      break;
    }
    case "approval.requested":
    case "approval.resolved": {
      const { approval } = event.payload;
      if (approval.tool === undefined) break;
      const others = activity.approvals.filter(({ id }) => id !== approval.id);
      activity.approvals = [...others, approval].slice(-MOST_STEPS);
      break;
    }
    case "question.resolved":
      activity.questions.push(event.payload.question);
      break;
    case "correction.delivered":
      if (activity.delivered.push(event.payload.messageId) > MOST_DELIVERED)
        activity.delivered.shift();
      break;
    case "run.completed":
    case "run.failed":
    case "run.cancelled":
    case "run.timed_out":
      for (const step of activity.steps) if (step.state === "running") step.state = "ended";
      break;
  }
}
