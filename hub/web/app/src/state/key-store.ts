// This browser's signing key for each workspace. Only IndexedDB can keep a key that no script can read.
import type { LinkMaker } from "spoke-client";

export interface KeptKey {
  memberId: string;
  pair: CryptoKeyPair;
  vouches: string[];
  /** Who made the link that signed this browser in, until the hub has the pairing. */
  opened?: LinkMaker;
  /** Of the links that this browser has made, and that no device has opened. Each works once. */
  secrets: { secret: string; expiresAt: number }[];
}

const STORE = "keys";

/** A page on plain HTTP has neither WebCrypto nor locks, unless it is from localhost. */
export const canKeepKeys = isSecureContext;

async function inStore(
  mode: IDBTransactionMode,
  step: (store: IDBObjectStore) => IDBRequest,
): Promise<unknown> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open("spoke", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(new Error("this browser's storage cannot be opened"));
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    const request = step(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(new Error("this browser's storage is full or forbidden"));
  }).finally(() => database.close());
}

/** A browser has one sign-in for a workspace, so the key of an earlier member does not count. */
export async function loadKey(workspace: string, memberId: string): Promise<KeptKey | undefined> {
  const kept = (await inStore("readonly", (store) => store.get(workspace))) as KeptKey | undefined;
  return kept?.memberId === memberId ? kept : undefined;
}

export async function saveKey(workspace: string, kept: KeptKey): Promise<void> {
  await inStore("readwrite", (store) => store.put(kept, workspace));
}

export async function eraseKey(workspace: string): Promise<void> {
  await inStore("readwrite", (store) => store.delete(workspace));
}

/** Tabs take turns, so that they make one key between them and lose none of its vouches. */
export async function exclusively<Result>(job: () => Promise<Result>): Promise<Result> {
  return await navigator.locks.request("spoke/keys", job);
}
