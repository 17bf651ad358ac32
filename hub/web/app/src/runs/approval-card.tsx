import { ShieldAlert, TriangleAlert } from "lucide-react";
import { useCallback, useState, type ReactNode } from "react";
import type { Agent, Approval, Run } from "spoke-client";
import { sentence } from "../state/hub";
import { useQuery } from "../state/query";
import { useStore } from "../state/store";
import { Expiry } from "../ui/clock";
import { SteadyButton } from "../ui/controls";
import { exact } from "../ui/format";
import { Sentence } from "../ui/marks";
import { Loaded } from "../ui/states";
import { allow, deny } from "./actions";
import { AllowLive, hasOpenTerminal } from "./allow-live";
import { useRun } from "./parts";
import { RequestContext, ToolInput, fetchContext } from "./request-detail";
import { peopleIn } from "./wording";

function willBeIsolated(agent: Agent | undefined, run: Run | undefined): boolean {
  return agent?.isolate === "all" || (agent?.isolate === "others" && run?.othersWords === true);
}

/** For the agent's owner. It shows all of the request: what is cut could be what matters. */
export function ApprovalCard({ approval, children }: { approval: Approval; children?: ReactNode }) {
  const { runId, agent: name, ownerId, requester, tool, detail, warning, expiresAt } = approval;
  const run = useRun(runId);
  const agent = useStore(({ agents }) => agents.find((each) => each.name === name));
  const askers = useStore((state) => {
    const others = run?.chainMemberIds.filter((id) => id !== ownerId);
    return run && (peopleIn(state, run, others).join(" and ") || "yourself");
  });
  const behind = run && run.requesterId !== run.originId ? `, for ${askers ?? ""}` : "";
  const [forThread, setForThread] = useState(false);
  const allowAt = (level?: "read" | "write") => () =>
    allow(approval, { level, scope: forThread ? "thread" : undefined });
  const toStart = tool === undefined;
  const context = useQuery(
    useCallback(async () => (toStart ? fetchContext(runId) : undefined), [runId, toStart]),
  );
  const isShownWhole = !toStart || (run !== undefined && context.data !== undefined);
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
            {behind}
          </span>
        ) : (
          <span>
            <strong>{name}</strong> wants to use <strong>{exact(tool)}</strong> for {requester}
            {behind}
          </span>
        )}
        {children}
      </p>
      {toStart ? <pre>{exact(detail)}</pre> : <ToolInput detail={detail} />}
      {toStart && <Loaded query={context}>{(data) => data && <RequestContext {...data} />}</Loaded>}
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
              <SteadyButton
                key={level}
                className={index === 0 ? "primary" : ""}
                disabled={!isShownWhole}
                action={allowAt(level)}
              >
                Allow to {level}
              </SteadyButton>
            ),
          )
        ) : (
          <SteadyButton className="primary" disabled={!isShownWhole} action={allowAt()}>
            {forThread ? "Allow" : "Allow once"}
          </SteadyButton>
        )}
        <SteadyButton action={() => deny(approval)}>Deny</SteadyButton>
        <span className="hint">
          {!sandboxed && caution} <Expiry at={expiresAt} />
        </span>
      </div>
      {toStart && isShownWhole && hasOpenTerminal(agent) && <AllowLive approval={approval} />}
    </div>
  );
}
