import { Position, type Edge, type Node } from "@xyflow/react";
import type { Run } from "spoke-client";
import type { Activity, Step } from "../state/store";
import { plainOutput } from "../ui/format";

const STEPS_SHOWN = 6;
const LINES_SHOWN = 3;
const HEAD = 38;
const LINE = 18;
const INDENT = 24;
const NARROWEST = 240;
const GAP = { x: 48, y: 12, thread: 24 };

export type ThreadNode = Node<{ run: Run }, "thread">;
export type RunNode = Node<{ run: Run; hiddenSteps: number }, "run">;
export type StepNode = Node<{ runId: string; step: Step; lines: string[] }, "exec" | "tool">;
export type GraphNode = ThreadNode | RunNode | StepNode;

interface Branch {
  node: Pick<GraphNode, "id" | "type" | "data">;
  width: number;
  height: number;
  live: boolean;
  children: Branch[];
}

function stepBranch(runId: string, step: Step): Branch {
  const end = step.kind === "exec" ? plainOutput(step.output.slice(-2000)).trimEnd() : "";
  const lines = end ? end.split("\n").slice(-LINES_SHOWN) : [];
  const node = {
    id: `${runId} ${step.kind} ${step.id}`,
    type: step.kind,
    data: { runId, step, lines },
  };
  return {
    node,
    width: 380,
    height: HEAD + (end ? (lines.length + 1) * LINE : 0),
    live: step.state === "running",
    children: [],
  };
}

/** A run leads to its tools and commands, and to the runs that it caused. */
function runBranch(run: Run, runs: Run[], activity: Record<string, Activity>): Branch {
  const { steps = [], droppedSteps = 0 } = activity[run.id] ?? {};
  const hiddenSteps = droppedSteps + Math.max(0, steps.length - STEPS_SHOWN);
  const children = [
    ...steps.slice(-STEPS_SHOWN).map((step) => stepBranch(run.id, step)),
    ...runs
      .filter(({ parentRunId }) => parentRunId === run.id)
      .map((each) => runBranch(each, runs, activity)),
  ];
  return {
    node: { id: run.id, type: "run", data: { run, hiddenSteps } },
    width: 300,
    height: 64,
    live: run.status === "running",
    children,
  };
}

/**
 * A tree for each thread, with the latest on top. `runs` are oldest first. A tree grows to the
 * right, or like an outline if it has to fit in a `narrowWidth`.
 */
export function layOut(
  runs: Run[],
  activity: Record<string, Activity>,
  narrowWidth?: number,
): { nodes: GraphNode[]; edges: Edge[] } {
  const nodes: GraphNode[] = [];
  const edges: Edge[] = [];
  const narrow = narrowWidth !== undefined;
  // Returns the y coordinate below the nodes that it placed.
  const place = ({ node, height, children, ...branch }: Branch, x: number, y: number): number => {
    const width = narrow ? Math.max(NARROWEST, narrowWidth - x) : branch.width;
    const way = narrow
      ? { position: Position.Bottom, x: INDENT / 2 - 4, y: height }
      : { position: Position.Right, x: width, y: HEAD / 2 };
    // With sizes and handles given, nothing has to be measured again when a node's data changes.
    const handles = [
      { type: "target", position: Position.Left, x: 0, y: HEAD / 2 },
      { type: "source", ...way },
    ];
    nodes.push({
      ...node,
      position: { x, y },
      sourcePosition: way.position,
      width,
      height,
      measured: { width, height },
      handles,
    } as GraphNode);
    let top = narrow ? y + height + GAP.y : y;
    for (const child of children) {
      const line = { type: "smoothstep", pathOptions: { offset: 4 }, animated: child.live };
      edges.push({ id: child.node.id, source: node.id, target: child.node.id, ...line });
      top = place(child, x + (narrow ? INDENT : width + GAP.x), top) + GAP.y;
    }
    return Math.max(y + height, top - GAP.y);
  };

  const roots = runs.filter((run) => !runs.some(({ id }) => id === run.parentRunId));
  let top = 0;
  for (const id of new Set(roots.map(({ threadId }) => threadId).reverse())) {
    const asked = roots.filter(({ threadId }) => threadId === id);
    const [run] = asked;
    if (!run) continue;
    const children = asked.map((each) => runBranch(each, runs, activity));
    top =
      place(
        {
          node: { id, type: "thread", data: { run } },
          width: 220,
          height: 84,
          live: false,
          children,
        },
        0,
        top,
      ) + GAP.thread;
  }
  return { nodes, edges };
}
