import type { Member, Role } from "spoke-client";
import { hub, listAll } from "../state/hub";
import { confirmThen } from "../ui/dialogs";
import { count } from "../ui/format";
import { ROLE_MEANINGS } from "./links";

const RANKS: Role[] = ["viewer", "member", "admin"];

function isAbove(role: Role, other: Role): boolean {
  return RANKS.indexOf(role) > RANKS.indexOf(other);
}

/** What the hub revokes when a member's role is lowered. */
async function lossesOf({ id, name }: Member, role: Role): Promise<string[]> {
  const [keys, invites, webhooks] = await Promise.all([
    listAll("keys.list", "keys", {}),
    listAll("invites.list", "invites", {}),
    listAll("webhooks.list", "webhooks", {}),
  ]);
  const open = invites.filter(({ creator }) => creator === name).length;
  const outgoing = webhooks.filter(({ ownerId }) => ownerId === id).length;
  return [
    ...keys
      .filter((key) => key.creatorId === id && isAbove(key.role, role))
      .map((key) => `the API key ${key.name}`),
    open > 0 && count(open, "open invite"),
    outgoing > 0 && count(outgoing, "outgoing webhook"),
  ].filter((each) => each !== false);
}

export async function changeRole(member: Member, role: Role): Promise<void> {
  const losses = isAbove(member.role, role) ? await lossesOf(member, role) : [];
  const revoked =
    losses.length > 0 ? ` This revokes what they made, for good: ${losses.join(", ")}.` : "";
  confirmThen(
    `Change ${member.name}'s role?`,
    `${member.name} becomes ${ROLE_MEANINGS[role]}.${revoked}`,
    "Change role",
    () => hub.call("members.update", { member: member.id, role }),
  );
}
