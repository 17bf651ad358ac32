import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { test } from "node:test";

import { postText } from "../src/api.js";

for (const [what, answer] of [
  ["no answer", ""],
  ["half an answer", "HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\n{"],
] as const) {
  void test(`gives up on ${what}, though garbage is collected meanwhile`, async () => {
    assert.ok(gc, "it needs --expose-gc");
    const collecting = setInterval(() => gc?.(), 10);
    const server = createServer((socket) => socket.unref().resume().write(answer));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address() as AddressInfo;

    const outcome = await postText(`http://127.0.0.1:${String(port)}/`, {}, "{}", 500);

    clearInterval(collecting);
    server.close();
    assert.deepEqual(outcome, { outcome: "unknown", code: "lost" });
  });
}
