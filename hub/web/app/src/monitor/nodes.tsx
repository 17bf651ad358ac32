import { Handle, Position, type NodeProps } from "@xyflow/react";
import { MessagesSquare } from "lucide-react";
import { useCallback, type ReactNode } from "react";
import { labelOf, useChannel } from "../chat/channels";
import { wordsOf } from "../chat/prose";
import { Elapsed, RunBadge, StepLine, useActivity } from "../runs/parts";
import { showRun } from "../runs/run-dialog";
import { explainRun } from "../runs/wording";
import { go, hub, threadPath } from "../state/hub";
import { useQuery } from "../state/query";
import { useStore } from "../state/store";
import { Avatar } from "../ui/marks";
import type { RunNode, StepNode, ThreadNode } from "./layout";

function Box({
  kind,
  onClick,
  children,
  way = Position.Right,
}: {
  kind: string;
  way?: Position;
  onClick: () => void;
  children: ReactNode;
}) {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <button className={`graph-node ${kind}-node`} onClick={onClick}>
        {children}
      </button>
      <Handle type="source" position={way} isConnectable={false} />
    </>
  );
}

function ThreadBox({ data: { run }, sourcePosition }: NodeProps<ThreadNode>) {
  const { threadId } = run;
  const channel = useChannel(run.channelId);
  const { data, error } = useQuery(
    useCallback(() => hub.call("threads.get", { threadId, limit: 1 }), [threadId]),
  );
  return (
    <Box
      kind="thread"
      way={sourcePosition}
      onClick={() => channel && go(threadPath(run, run.messageId))}
    >
      <span className="node-head">
        <MessagesSquare />
        <strong className="clipped">{channel ? labelOf(channel) : `Asked of ${run.agent}`}</strong>
      </span>
      <span className="excerpt">
        {error === undefined ? wordsOf(data?.thread.preview ?? "") : "No message"}
      </span>
    </Box>
  );
}

function RunBox({ data: { run, hiddenSteps }, sourcePosition }: NodeProps<RunNode>) {
  useActivity(run.id, run.startedAt !== undefined);
  const awaited = useStore((state) =>
    ["waiting", "queued"].includes(run.status) ? explainRun(run, state) : "",
  );
  return (
    <Box kind="run" way={sourcePosition} onClick={() => showRun(run.id)}>
      <span className="node-head">
        <Avatar name={run.agent} kind="agent" small />
        <strong className="clipped">{run.agent}</strong>
        <RunBadge run={run} />
      </span>
      <span className="hint clipped">
        {awaited || `for ${run.requester}`}
        {run.live && " · in the terminal"}
        {run.startedAt && (
          <>
            {" "}
            · <Elapsed run={run} />
          </>
        )}
        {hiddenSteps > 0 && ` · ${hiddenSteps} more steps`}
      </span>
    </Box>
  );
}

function StepBox({ data: { runId, step, lines } }: NodeProps<StepNode>) {
  return (
    <Box kind={step.kind} onClick={() => showRun(runId, step.id)}>
      <span className="node-head">
        <StepLine step={step} runId={runId} />
      </span>
      {lines.length > 0 && <samp>{lines.join("\n")}</samp>}
    </Box>
  );
}

export const nodeTypes = { thread: ThreadBox, run: RunBox, exec: StepBox, tool: StepBox };
