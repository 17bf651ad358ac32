import type { Agent } from "spoke-client";
import { words } from "../ui/format";
import type { Tone } from "../ui/marks";

const PROBLEMS: Partial<Record<string, string>> = {
  auth_required: "Its owner has to sign in to the provider again.",
  not_installed: "Its program is not installed on its machine.",
  session_lost: "Its provider no longer has its session.",
  session_full: "Its session is too long to go on with.",
};

export function statusOf({ status, reason, inboxOnly, node }: Agent): {
  label: string;
  tone: Tone;
  why?: string;
} {
  if (inboxOnly)
    return {
      label: "Inbox only",
      tone: "quiet",
      why: "It reads its inbox when it next works. A mention does not start it.",
    };
  if (status === "ready") return { label: "Ready", tone: "good" };
  if (status === "busy") return { label: "Busy", tone: "busy" };
  if (status === "needs_attention")
    return { label: "Needs attention", tone: "warn", why: PROBLEMS[reason ?? ""] ?? reason };
  return { label: words(status), tone: "quiet", why: `Requests wait until ${node} is back.` };
}
