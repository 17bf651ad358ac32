// This browser as one of its member's devices: its key, and whom that key vouches for.
import {
  DeviceKey,
  Spoke,
  hasOpenedLink,
  linkWithMaker,
  pairingWith,
  randomText,
  vouchedForBy,
  type Device,
  type LinkMaker,
  type Message,
} from "spoke-client";
import { hasCode, hub, patiently, workspace as named } from "./hub";
import { canKeepKeys, eraseKey, exclusively, loadKey, saveKey, type KeptKey } from "./key-store";
import { paced } from "./pacing";
import { current, me } from "./store";

const MOST_VOUCHES = 100; // As the hub has it.
const MOST_SECRETS = 100;

const workspace = named ?? "";

export interface VouchingDevice extends Device {
  vouchesFor: string[];
}

export async function listDevices(from = hub): Promise<VouchingDevice[]> {
  const { devices } = await from.call("devices.list", {});
  return Promise.all(
    devices.map(async (device) => ({ ...device, vouchesFor: await vouchedForBy(device) })),
  );
}

/**
 * Those that the device vouches for, those that they vouch for, and so on. No way leads through a
 * revoked device, or through `except`.
 */
export function reachedFrom(
  start: string,
  devices: VouchingDevice[],
  except?: string,
): VouchingDevice[] {
  const usable = devices.filter(({ id, revoked }) => !revoked && id !== except);
  const reached = new Set(usable.filter(({ id }) => id === start));
  for (const { vouchesFor } of reached) {
    for (const next of usable) if (vouchesFor.includes(next.id)) reached.add(next);
  }
  return [...reached].filter(({ id }) => id !== start);
}

async function newKey(memberId: string): Promise<KeptKey> {
  return { memberId, pair: (await DeviceKey.generate()).pair, vouches: [], secrets: [] };
}

/** Only for a caller that runs `exclusively`. */
async function keptOrNew(place: string, memberId: string): Promise<KeptKey> {
  const kept = await loadKey(place, memberId);
  if (kept) return kept;
  const made = await newKey(memberId);
  await saveKey(place, made);
  return made;
}

/** Nothing, if this browser cannot keep a key. It is read each time, as another tab may replace it. */
export async function deviceKey(): Promise<DeviceKey | undefined> {
  if (!canKeepKeys) return undefined;
  const { id } = me();
  try {
    const kept =
      (await loadKey(workspace, id)) ?? (await exclusively(() => keptOrNew(workspace, id)));
    return await DeviceKey.from(kept.pair);
  } catch {
    return undefined;
  }
}

export async function signEdit(original: Message, text: string): Promise<string | undefined> {
  const key = await deviceKey();
  if (!key) return undefined;
  const own = reachedFrom(key.id, await listDevices()).map(({ id }) => id);
  return key.signEdit(original, text, own);
}

export async function forgetKey(): Promise<void> {
  // It fails where storage is forbidden, and there no key was kept.
  await eraseKey(workspace).catch(() => undefined);
}

async function addVouch(kept: KeptKey, key: DeviceKey, deviceId: string): Promise<void> {
  const already = await vouchedForBy({ id: key.id, vouches: kept.vouches });
  if (already.includes(deviceId) || deviceId === key.id) return;
  kept.vouches = [...kept.vouches, await key.signVouch(deviceId)].slice(-MOST_VOUCHES);
}

async function vouchForNewDevices(kept: KeptKey, key: DeviceKey): Promise<void> {
  kept.secrets = kept.secrets.filter(({ expiresAt }) => expiresAt > Date.now());
  if (kept.secrets.length === 0) return;
  const { devices } = await hub.call("devices.list", {}, patiently());
  for (const device of devices) {
    if (device.revoked || device.pairing?.deviceId !== key.id) continue;
    for (const { secret } of kept.secrets) {
      if (!(await hasOpenedLink(device, { deviceId: key.id, secret }))) continue;
      kept.secrets = kept.secrets.filter((each) => each.secret !== secret);
      await addVouch(kept, key, device.id);
    }
  }
}

/** Returns false if the hub has the key as revoked. */
async function register(kept: KeptKey): Promise<boolean> {
  const key = await DeviceKey.from(kept.pair);
  await vouchForNewDevices(kept, key);
  if (kept.opened) await addVouch(kept, key, kept.opened.deviceId);
  await saveKey(workspace, kept);
  const pairing = kept.opened && (await pairingWith(kept.opened, key.id));
  const params = { deviceId: key.id, pairing, vouches: kept.vouches };
  const { device } = await hub.call("devices.register", params, patiently());
  if (pairing && !device.revoked) await saveKey(workspace, { ...kept, opened: undefined });
  return !device.revoked;
}

/** Lists this browser's key at the hub, with a vouch for each device that has opened its link. */
export async function registerDevice(memberId: string): Promise<void> {
  if (!canKeepKeys) return;
  await exclusively(async () => {
    // Where storage is forbidden or full, the app goes on without a key.
    const kept = await keptOrNew(workspace, memberId).catch(() => undefined);
    if (!kept || (await register(kept))) return;
    await register({ ...(await newKey(memberId)), opened: kept.opened });
  });
}

export const registerAgain = paced(300, async () => {
  if (current().link === "signed_out") return;
  await registerDevice(me().id).catch((error: unknown) => {
    const isPassing = ["unavailable", "rate_limited"].some((code) => hasCode(error, code));
    if (isPassing || error instanceof DOMException) throw error;
  });
});

/** The link, with a secret by which this browser will know the device that opens it. */
export async function withPairing(invite: string, lifeMs: number): Promise<string> {
  if (!(await deviceKey())) return invite;
  return exclusively(async () => {
    const kept = await keptOrNew(workspace, me().id);
    const secret = randomText();
    const secrets = [...kept.secrets, { secret, expiresAt: Date.now() + lifeMs }];
    await saveKey(workspace, { ...kept, secrets: secrets.slice(-MOST_SECRETS) });
    return linkWithMaker(invite, { deviceId: (await DeviceKey.from(kept.pair)).id, secret });
  });
}

/**
 * Whether pairing would pass this browser's trust on to a device that has none so far. Anyone with
 * a sign-in of the member can make a link, so following one must not be enough for that.
 */
export async function isStranger(place: string, memberId: string, maker: LinkMaker) {
  const kept = await loadKey(place, memberId).catch(() => undefined);
  if (!kept) return false;
  const { id } = await DeviceKey.from(kept.pair);
  const devices = await listDevices(new Spoke({ url: location.origin, workspace: place }));
  if (id === maker.deviceId || devices.some((each) => each.id === id && each.revoked)) return false;
  const isTrusted = kept.vouches.length > 0 || devices.some((each) => each.vouchesFor.includes(id));
  return isTrusted && reachedFrom(id, devices).every((each) => each.id !== maker.deviceId);
}

/** The pairing is sent when the workspace opens. */
export function rememberMaker(place: string, memberId: string, maker: LinkMaker): Promise<void> {
  return exclusively(async () => {
    await saveKey(place, { ...(await keptOrNew(place, memberId)), opened: maker });
  });
}
