import assert from "node:assert/strict";
import { createHash, generateKeyPairSync, randomBytes, sign, webcrypto } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  DeviceKey,
  Spoke,
  applyDelta,
  openSignature,
  pairingWith,
  sha256Of,
  splitLink,
  type Options,
  type RunEvent,
} from "../src/index.js";
import { fromDer, toDer } from "../src/signature.js";
import { Programs } from "./programs.js";

// Node.js 18 has it only under this name.
if (!("crypto" in globalThis)) Object.assign(globalThis, { crypto: webcrypto });

const programs = new Programs();

function client(options: Partial<Options> = {}): Spoke {
  return new Spoke({ url: programs.url, token: programs.token, retryForMs: 60_000, ...options });
}

async function all(events: AsyncIterable<RunEvent>): Promise<RunEvent[]> {
  const list = [];
  for await (const event of events) list.push(event);
  return list;
}

async function resumesARun(): Promise<void> {
  let retries = 0;
  const run = await client({ onRetry: () => ++retries }).ask("steps", "go");
  const waited = run.wait();
  const seen = [];
  let text = "";
  for await (const event of run.events()) {
    seen.push(event);
    if (event.event !== "assistant.delta") continue;
    text = applyDelta(text, event.payload);
    if (text === "a") programs.cutConnections();
    if (text === "a大" || text === "a大c") {
      await programs.stopHub(text === "a大" ? "SIGKILL" : "SIGTERM");
      await programs.startHub();
    }
    writeFileSync(join(programs.directory, `after-${event.payload.delta}`), "");
  }

  assert.equal(text, "a大c");
  assert.equal((await waited).text, text);
  assert.ok(retries >= 3);
  assert.deepEqual(seen, await all(run.events()));
  assert.deepEqual(await all(run.events({ after: seen.at(-1)?.seq })), []);
}

async function cancelsOnlyWhenAsked(): Promise<void> {
  const run = await client().ask("endless", "go");
  const stop = new AbortController();
  await assert.rejects(
    async () => {
      for await (const { event } of run.events({ signal: stop.signal })) {
        if (event === "run.started") stop.abort();
      }
    },
    { name: "AbortError" },
  );

  assert.equal((await run.get()).status, "running");
  assert.equal((await run.cancel()).status, "cancelled");
  assert.equal((await run.wait()).status, "cancelled");
  assert.equal((await all(run.events())).at(-1)?.event, "run.cancelled");
}

async function postsOnceAndFollowsTheLog(): Promise<void> {
  const { seq } = await client().call("hub.status", {});
  let attempts = 0;
  const losesFirstAnswer: typeof fetch = async (...request) => {
    const response = await fetch(...request);
    if (++attempts === 1) throw new TypeError("the connection was reset");
    return response;
  };
  await client({ fetch: losesFirstAnswer }).send({ channel: "general", text: "one" });

  const texts = [];
  for await (const event of client().events({ after: seq })) {
    if (event.event !== "message.created") continue;
    if (texts.push(event.payload.message.text) === 2) break;
    programs.cutConnections();
    await client().send({ channel: "general", text: "two" });
  }

  assert.equal(attempts, 2);
  assert.deepEqual(texts, ["one", "two"]);
}

async function carriesFiles(): Promise<void> {
  const spoke = client();
  const bytes = new Uint8Array(randomBytes(1_200_000));
  const { id, sha256 } = await spoke.upload("a b&c.png", new Blob([bytes], { type: "image/png" }));
  const { message } = await spoke.send({ channel: "general", text: "see", artifactIds: [id] });

  assert.equal(sha256, createHash("sha256").update(bytes).digest("hex"));
  assert.deepEqual(
    message.artifacts.map((each) => [each.name, each.mimeType]),
    [["a b&c.png", "image/png"]],
  );
  assert.deepEqual(new Uint8Array(await (await spoke.download(id)).arrayBuffer()), bytes);
}

async function signsForItsOwner(): Promise<void> {
  const { invite, maker } = splitLink(await programs.ownLink());
  assert.ok(maker);
  const spoke = client({ token: (await client().call("invites.accept", { invite })).token });
  const key = await DeviceKey.generate();
  await spoke.call("devices.register", {
    deviceId: key.id,
    pairing: await pairingWith(maker, key.id),
    vouches: [await key.signVouch(maker.deviceId)],
  });
  const text = "read this 大";
  const ask = async (signature?: string, content = "in the file") => {
    const { id } = await spoke.upload("a.txt", content);
    return (await spoke.ask("private", text, { artifactIds: [id], signature })).wait();
  };
  const files = [{ name: "a.txt", sha256: await sha256Of(Buffer.from("in the file")) }];
  const message = { channel: "@private", agent: "private", text, files };
  const signature = await key.signMessage(message);

  assert.equal((await ask(signature, "another file")).error?.code, "denied");
  assert.equal((await ask(signature)).text, "in the file");
  assert.equal((await ask(signature)).error?.code, "denied");
  assert.equal((await ask()).error?.code, "denied");
  assert.equal(
    (await ask(await (await DeviceKey.generate()).signMessage(message))).error?.code,
    "denied",
  );
}

async function startsAgainAfterARestore(): Promise<void> {
  const spoke = client();
  const { seq: after, epoch } = await spoke.call("hub.status", {});
  const onReset = async () => {
    await spoke.send({ channel: "general", text: "while reloading" });
  };
  const reloaded = async (events: AsyncIterable<unknown>) => {
    for await (const event of events) if (JSON.stringify(event).includes("while reloading")) return;
  };
  await Promise.all([
    assert.rejects(reloaded(spoke.events({ after, epoch })), { code: "cursor_expired" }),
    reloaded(spoke.events({ after, epoch, onReset })),
    programs.declareRestored(),
  ]);
}

async function throwsWhatLasts(): Promise<void> {
  await assert.rejects(client().ask("nobody", "hi"), { name: "SpokeError", code: "not_found" });
  await assert.rejects(all(client().run("none").events()), { code: "not_found" });
  await assert.rejects(client({ token: "wrong" }).events().next(), { code: "unauthorized" });
  // @ts-expect-error: the types know every method, and the hub agrees with them.
  await assert.rejects(client().call("runs.invent", {}), { code: "not_found" });
  // @ts-expect-error: `runId` is required.
  await assert.rejects(client().call("runs.get", {}), { code: "invalid_request" });
  await assert.rejects(client().events({ epoch: "other" }).next(), { code: "cursor_expired" });
  await programs.stopHub("SIGTERM");
  await assert.rejects(client({ retryForMs: 200 }).run("any").wait(), { code: "unavailable" });
}

void test("a signature's value is the DER that OpenSSL writes, however short r or s is", () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const lengths = new Set<number>();
  // About one in 256 has a number of fewer than 32 bytes.
  while (![69, 70, 71, 72].every((each) => lengths.has(each))) {
    const der = new Uint8Array(sign("sha256", Buffer.from("text"), privateKey));
    lengths.add(der.length);
    assert.equal(fromDer(der).length, 64);
    assert.deepEqual(toDer(fromDer(der)), der);
  }
});

void test("an edit takes over only a statement of one's own", async () => {
  const [key, other] = [await DeviceKey.generate(), await DeviceKey.generate()];
  const edit = async (signature: string, own: string[] = []) =>
    (await openSignature(await key.signEdit({ signature }, "new", own)))?.statement;
  const theirs = await other.signMessage({ channel: "general", text: "old" });
  const [point, , value] = theirs.split(".");
  const swapped = [point, (await key.sign({ act: "message" })).split(".")[1], value].join(".");

  assert.equal(
    (await edit(theirs, [other.id]))?.nonce,
    (await openSignature(theirs))?.statement.nonce,
  );
  assert.equal(await edit(theirs), undefined);
  assert.equal(await edit(swapped, [other.id]), undefined);
  assert.equal(await edit(await key.sign({ act: "message", author: "an agent" })), undefined);
  assert.equal(await edit(await key.signVouch(other.id)), undefined);
});

void test("the client, against a real hub and node", async (t) => {
  try {
    await programs.start();
    await programs.addAgent("endless", "sleep 600");
    await programs.addAgent(
      "steps",
      'for s in a 大 c; do printf $s; until [ -e "after-$s" ]; do sleep 0.02; done; done',
    );
    await programs.addAgent("private", 'cat "${SPOKE_ATTACHMENTS:?}"/*', "deny");
    await t.test("signs so that a node runs it for its owner, once", signsForItsOwner);
    await t.test("moves a file both ways", carriesFiles);
    await t.test("cancels a run only when asked to", cancelsOnlyWhenAsked);
    await t.test(
      "posts once though an answer is lost, and follows the log",
      postsOnceAndFollowsTheLog,
    );
    await t.test("resumes a run across a cut, a crash and a restart", resumesARun);
    await t.test("starts again after a restore, or says that it cannot", startsAgainAfterARestore);
    await t.test("throws a refusal, and gives up on a hub that stays away", throwsWhatLasts);
  } finally {
    await programs.stop();
  }
});
