import { createHmac } from "node:crypto";

import { editorOf, postText, type Answer, type Caller } from "./api.js";
import { CALL_TIMEOUT_MS } from "./client.js";
import type { Hub, Node } from "./servers.js";
import type { Wire } from "./wire.js";

/** Delivers to one trigger as GitHub does, to each hub in turn. */
export class Webhook implements Caller {
  private turn = 0;

  private constructor(
    private readonly wires: Wire[],
    private readonly path: string,
    private readonly secret: string,
  ) {}

  /** Gives the node an isolated agent, and that a trigger. */
  static async create(hub: Hub, node: Node, wires: Wire[]): Promise<Webhook> {
    const agent = editorOf(node.program.name);
    const name = `trigger-of-${agent}`;
    await node.addEditor();
    const params = { name, agent, channel: "general", text: "Edit it.", webhook: "github" };
    const made = await hub.call("triggers.create", params);
    if (made.outcome !== "acknowledged") throw new Error(`no trigger was made: ${made.code}`);
    await node.allowEditor(name);
    const { url = "", secret = "" } = made.payload;
    return new Webhook(wires, new URL(url).pathname, secret);
  }

  /** The idempotency key is the delivery's id. */
  call(event: string, params: object): Promise<Answer> {
    const { idempotencyKey } = params as { idempotencyKey: string };
    const body = JSON.stringify(params);
    const headers = {
      "content-type": "application/json",
      "x-github-event": event,
      "x-github-delivery": idempotencyKey,
      "x-hub-signature-256": `sha256=${createHmac("sha256", this.secret).update(body).digest("hex")}`,
    };
    const port = this.wires[this.turn++ % this.wires.length]?.port;
    return postText(`http://127.0.0.1:${String(port)}${this.path}`, headers, body, CALL_TIMEOUT_MS);
  }
}
