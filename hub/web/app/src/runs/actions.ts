// What a person does to a run that its node believes only with their signature.
import type { Approval, Statement } from "spoke-client";
import { deviceKey } from "../state/device";
import { hasCode, hub } from "../state/hub";
import { readList } from "../state/lists";

/** `approval` is what the person has on their screen. */
export async function allow(
  approval: Approval,
  terms: Pick<Statement, "level" | "scope" | "live">,
): Promise<void> {
  const signature = await (await deviceKey())?.signApproval(approval, terms);
  const params = { approvalId: approval.id, ...terms, signature };
  await hub.call("approvals.resolve", { ...params, decision: "allow" });
  await readList("approvals");
}

export async function deny({ id }: Approval): Promise<void> {
  await hub.call("approvals.resolve", { approvalId: id, decision: "deny" });
  await readList("approvals");
}

/** Signs that the request in that message may have so many more runs. */
export async function signRetry(messageId: string, runs?: number): Promise<string | undefined> {
  try {
    const { message } = await hub.call("messages.get", { messageId });
    return await (await deviceKey())?.signRetry(message, runs);
  } catch (error) {
    // The message has been deleted, and the hub's answer to the retry will say so.
    if (hasCode(error, "not_found")) return undefined;
    throw error;
  }
}
