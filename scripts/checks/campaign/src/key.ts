import { createHash, generateKeyPairSync, randomBytes, sign } from "node:crypto";

const POINT_BYTES = 65; // They end the key's SPKI form.

/** The operator's device key. The format is in docs/protocol.md. */
export class Key {
  private readonly pair = generateKeyPairSync("ec", { namedCurve: "P-256" });
  private readonly point = this.pair.publicKey
    .export({ type: "spki", format: "der" })
    .subarray(-POINT_BYTES);

  readonly id = createHash("sha256")
    .update(this.point)
    .digest("hex")
    .slice(0, 24)
    .replace(/.{4}(?!$)/g, "$&-");

  /** A message in a new thread, or a task or a correction for that agent. */
  sign(
    act: "message" | "task" | "correction",
    text: string,
    agent?: string,
    threadId?: string,
  ): string {
    const statement = {
      act,
      at: new Date().toISOString(),
      nonce: randomBytes(16).toString("base64url"),
      text: createHash("sha256").update(text).digest("base64url"),
      agent,
      threadId,
    };
    const signed = Buffer.from(JSON.stringify(statement)).toString("base64url");
    const value = sign("sha256", Buffer.from(signed), this.pair.privateKey);
    return [this.point.toString("base64url"), signed, value.toString("base64url")].join(".");
  }
}
