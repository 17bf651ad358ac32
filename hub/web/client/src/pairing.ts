// How the device that made a link and the one that opens it come to vouch for each other.
import { digestOfAll, openSignature } from "./signature.js";
import type { Device, Pairing } from "./types.js";

/** What a device adds to a link for its owner's next device. It must never reach the hub. */
export interface LinkMaker {
  deviceId: string;
  secret: string;
}

export function linkWithMaker(invite: string, { deviceId, secret }: LinkMaker): string {
  return `${invite}~${deviceId}.${secret}`;
}

/** Only the `invite` is for `invites.accept`. It throws if what follows that is damaged. */
export function splitLink(link: string): { invite: string; maker?: LinkMaker } {
  const at = link.indexOf("~", link.indexOf("#"));
  if (at < 0) return { invite: link };
  const [, deviceId, secret] =
    /^~((?:[\da-f]{4}-){5}[\da-f]{4})\.([\w-]{22})$/.exec(link.slice(at)) ?? [];
  if (!deviceId || !secret) throw new Error("the invite link is cut short or damaged");
  return { invite: link.slice(0, at), maker: { deviceId, secret } };
}

/** For `devices.register`. It shows the maker that the device `ownId` has its link. */
export async function pairingWith(maker: LinkMaker, ownId: string): Promise<Pairing> {
  return { deviceId: maker.deviceId, proof: await digestOfAll([maker.secret, ownId]) };
}

export async function hasOpenedLink({ id, pairing }: Device, maker: LinkMaker): Promise<boolean> {
  return pairing?.proof === (await pairingWith(maker, id)).proof;
}

/** The ids of those for which the device has really vouched. */
export async function vouchedForBy(device: Pick<Device, "id" | "vouches">): Promise<string[]> {
  const opened = await Promise.all(device.vouches.map(openSignature));
  return opened.flatMap((each) =>
    each?.deviceId === device.id && each.statement.act === "vouch"
      ? (each.statement.subject ?? [])
      : [],
  );
}
