import { ShieldAlert } from "lucide-react";
import type { Approval } from "spoke-client";
import { useMe, useStore } from "../state/store";
import { exactLine, gist } from "../ui/format";

const LONGEST_DETAIL = 200;

function sentenceOf({ status, owner }: Approval): string | undefined {
  if (status === "pending") return `Waits for ${owner} to allow`;
  if (status === "expired") return `${owner} did not answer in time, so it was denied`;
  return status === "denied" ? `${owner} denied` : undefined;
}

/** The run's tool calls that wait for someone else, or were not allowed. */
export function RefusedCalls({ runId }: { runId: string }) {
  const me = useMe();
  const approvals = useStore((state) => state.activity[runId]?.approvals);
  return approvals?.map((approval) => {
    const { id, status, ownerId, tool = "", detail } = approval;
    const words = sentenceOf(approval);
    if (!words || (status === "pending" && ownerId === me.id)) return null;
    return (
      <p key={id} className="notice warn with-icon refused-call">
        <ShieldAlert />
        <span>
          {words}: <strong>{exactLine(tool)}</strong>{" "}
          {detail && <code>{exactLine(gist(detail).slice(0, LONGEST_DETAIL))}</code>}
        </span>
      </p>
    );
  });
}
