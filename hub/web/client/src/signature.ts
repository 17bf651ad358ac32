// The form of a signature, which docs/protocol.md describes. It needs WebCrypto.
import type { ApprovalScope, Level } from "./types.js";

/** What a device signs. A text is there only as its digest. */
export interface Statement {
  act: "message" | "reply" | "task" | "correction" | "retry" | "approval" | "answer" | "vouch";
  at: string;
  nonce: string;
  text?: string;
  subject?: string;
  channel?: string;
  threadId?: string;
  agent?: string;
  files?: string[];
  runs?: number;
  level?: Level;
  scope?: ApprovalScope;
  live?: boolean;
  /** The agent for which a node has signed. */
  author?: string;
}

type Bytes = Uint8Array<ArrayBuffer>;

export const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const ECDSA = { name: "ECDSA", hash: "SHA-256" };
const NUMBER_BYTES = 32;
const DER_SEQUENCE = 0x30;
const DER_INTEGER = 0x02;

function utf8(text: string): Bytes {
  return new TextEncoder().encode(text);
}

function toBase64url(bytes: Bytes): string {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

function fromBase64url(text: string): Bytes {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (each) => each.charCodeAt(0));
}

async function sha256(bytes: BufferSource): Promise<Bytes> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

/** In hex, as an artifact's `sha256` is. */
export async function sha256Of(bytes: BufferSource): Promise<string> {
  return Array.from(await sha256(bytes), (each) => each.toString(16).padStart(2, "0")).join("");
}

export async function digest(text: string): Promise<string> {
  return toBase64url(await sha256(utf8(text)));
}

/** Different lists never have the same one. */
export async function digestOfAll(texts: string[]): Promise<string> {
  return digest((await Promise.all(texts.map(digest))).join(""));
}

/** 22 characters, for a nonce or a pairing secret. */
export function randomText(): string {
  return toBase64url(crypto.getRandomValues(new Uint8Array(16)));
}

/** The first 96 bits of the public point's SHA-256, such as 3f9a-1c20-77de-0b41-a6c3-95e8. */
export async function idOfPoint(point: Bytes): Promise<string> {
  return (await sha256Of(point)).slice(0, 24).replace(/.{4}(?!$)/g, "$&-");
}

/** WebCrypto gives r and s side by side, and OpenSSL takes them in DER. */
export function toDer(raw: Bytes): Bytes {
  const numbers = [raw.slice(0, NUMBER_BYTES), raw.slice(NUMBER_BYTES)].flatMap((number) => {
    // DER wants the fewest bytes that leave the sign bit clear.
    const bytes = [0, ...number];
    while (bytes[0] === 0 && (bytes[1] ?? 0x80) < 0x80) bytes.shift();
    return [DER_INTEGER, bytes.length, ...bytes];
  });
  return Uint8Array.from([DER_SEQUENCE, numbers.length, ...numbers]);
}

export function fromDer(der: Bytes): Bytes {
  const endOfR = 4 + (der[3] ?? 0);
  const padding = new Uint8Array(NUMBER_BYTES);
  return Uint8Array.from(
    [der.slice(4, endOfR), der.slice(endOfR + 2)].flatMap((number) =>
      [...padding, ...number].slice(-NUMBER_BYTES),
    ),
  );
}

/** KEY.STATEMENT.VALUE, each in base64url. */
export async function makeSignature(
  privateKey: CryptoKey,
  point: Bytes,
  statement: Statement,
): Promise<string> {
  const text = toBase64url(utf8(JSON.stringify(statement)));
  const value = new Uint8Array(await crypto.subtle.sign(ECDSA, privateKey, utf8(text)));
  return [toBase64url(point), text, toBase64url(toDer(value))].join(".");
}

/** Nothing, unless the key in the signature has really signed it. Whose key that is, it cannot say. */
export async function openSignature(
  signature: string | undefined,
): Promise<{ deviceId: string; statement: Statement } | undefined> {
  const [key, text, value, ...more] = signature?.split(".") ?? [];
  if (!key || !text || !value || more.length > 0) return undefined;
  try {
    const point = fromBase64url(key);
    const publicKey = await crypto.subtle.importKey("raw", point, CURVE, false, ["verify"]);
    const raw = fromDer(fromBase64url(value));
    if (!(await crypto.subtle.verify(ECDSA, publicKey, raw, utf8(text)))) return undefined;
    const statement = JSON.parse(new TextDecoder().decode(fromBase64url(text))) as Statement;
    if (typeof statement.nonce !== "string") return undefined;
    return { deviceId: await idOfPoint(point), statement };
  } catch {
    return undefined; // It is not base64url, a point on the curve or JSON.
  }
}
