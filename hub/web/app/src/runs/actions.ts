// What a person does to a run that its node believes only with their signature.
import type { Approval, Statement } from "spoke-client";
import { deviceKey } from "../state/device";
import { hub } from "../state/hub";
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
