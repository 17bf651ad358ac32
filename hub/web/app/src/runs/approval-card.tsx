import { ShieldAlert, TriangleAlert } from "lucide-react";
import { useCallback, useState, type ReactNode } from "react";
import type { Agent, Approval, Run } from "spoke-client";
import { sentence } from "../state/hub";
import { readRun } from "../state/pages";
import { useQuery } from "../state/query";
import { current, useStore, type State } from "../state/store";
import { ActionButton } from "../ui/controls";
import { exact, fromNow } from "../ui/format";
import { Sentence } from "../ui/marks";
import { allow, deny } from "./actions";
import { AllowLive, hasOpenTerminal } from "./allow-live";

function useRun(runId: string): Run | undefined {
  useQuery(
    useCallback(async () => {
      if (!current().runs[runId]) await readRun(runId);
    }, [runId]),
  );
  return useStore((state) => state.runs[runId]);
}

function willBeIsolated(agent: Agent | undefined, run: Run | undefined): boolean {
  return agent?.isolate === "all" || (agent?.isolate === "others" && run?.othersWords === true);
}

/** Whom an approval for the whole thread covers: the people in the run's chain, and no agent. */
function askersOf({ members }: State, run: Run, ownerId: string): string {
  const nameOf = (id: string) =>
    id === run.originId
      ? run.origin
      : (members.find((each) => each.id === id)?.name ??
        (id === run.trigger?.id ? "a trigger" : "an API key"));
  const others = run.chainMemberIds.filter((id) => id !== ownerId);
  return others.map(nameOf).join(" and ") || "yourself";
}

/** For the agent's owner. It shows all of the request: what is cut could be what matters. */
export function ApprovalCard({ approval, children }: { approval: Approval; children?: ReactNode }) {
  const { runId, agent: name, ownerId, requester, tool, detail, warning, expiresAt } = approval;
  const run = useRun(runId);
  const agent = useStore(({ agents }) => agents.find((each) => each.name === name));
  const askers = useStore((state) => run && askersOf(state, run, ownerId));
  const [forThread, setForThread] = useState(false);
  const allowAt = (level?: "read" | "write") => () =>
    allow(approval, { level, scope: forThread ? "thread" : undefined });
  const toStart = tool === undefined;
  const isolated = toStart && willBeIsolated(agent, run);
  const sandboxed = isolated && warning === undefined;
  // Only a sandbox restricts a plain command. `provider` is unverified, so the hint warns too.
  const isPlain = ["command", "tool"].includes(agent?.provider ?? "command");
  const offersLevels = isolated || (toStart && !isPlain);
  const caution =
    offersLevels && !isolated ? "A plain command acts as you at either level." : "It acts as you.";
  return (
    <div className="approval" role="group" aria-label={`Approval for ${name}`}>
      <p className="approval-head">
        <ShieldAlert />
        {toStart ? (
          <span>
            <strong>{requester}</strong> wants to run your agent <strong>{name}</strong>
          </span>
        ) : (
          <span>
            <strong>{name}</strong> wants to use <strong>{exact(tool)}</strong> for {requester}
          </span>
        )}
        {children}
      </p>
      <pre>{exact(detail)}</pre>
      {warning !== undefined && (
        <p className="notice bad with-icon">
          <TriangleAlert />
          <span>
            <Sentence text={sentence(exact(warning))} />
          </span>
        </p>
      )}
      {sandboxed && (
        <p className="explanation">
          It works in a sandboxed copy of your project. With <strong>write</strong> it edits and
          runs commands there without asking, and returns a diff. With <strong>read</strong> the
          copy is read-only. Your own files stay as they are.
        </p>
      )}
      {toStart && askers && (
        <label className="tick">
          <input
            type="checkbox"
            checked={forThread}
            onChange={({ target }) => setForThread(target.checked)}
          />
          Allow {askers} for the rest of this thread
        </label>
      )}
      <div className="approval-foot">
        {offersLevels ? (
          (sandboxed ? (["write", "read"] as const) : (["read", "write"] as const)).map(
            (level, index) => (
              <ActionButton
                key={level}
                className={index === 0 ? "primary" : ""}
                action={allowAt(level)}
              >
                Allow to {level}
              </ActionButton>
            ),
          )
        ) : (
          <ActionButton className="primary" action={allowAt()}>
            {forThread ? "Allow" : "Allow once"}
          </ActionButton>
        )}
        <ActionButton action={() => deny(approval)}>Deny</ActionButton>
        <span className="hint">
          {!sandboxed && caution} Expires {fromNow(expiresAt)}.
        </span>
      </div>
      {toStart && hasOpenTerminal(agent) && <AllowLive approval={approval} />}
    </div>
  );
}
