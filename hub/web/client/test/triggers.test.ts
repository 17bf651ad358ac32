// Triggers and outgoing webhooks, beside other people's payloads, signatures and cron library.
import assert from "node:assert/strict";
import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { CronExpressionParser } from "cron-parser";
import { Webhook } from "standardwebhooks";

import { Spoke, type Run, type WebhookKind } from "../src/index.js";
import { Programs } from "./programs.js";

const HOUR_MS = 3_600_000;

const programs = new Programs([
  "--webhook-networks",
  "127.0.0.1/32",
  "--agent-runs-per-hour",
  "1000",
]);
const as = (token: string) => new Spoke({ url: programs.url, token, retryForMs: 60_000 });
const ada = () => as(programs.token);

async function until(isTrue: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + 60_000;
  while (!(await isTrue())) {
    assert.ok(Date.now() < deadline, "it did not happen");
    await pause(20);
  }
}

async function makeTrigger(webhook: WebhookKind) {
  const settings = { name: webhook, agent: "guarded", channel: "general", text: "look", webhook };
  const { url = "", secret = "" } = await ada().call("triggers.create", settings);
  const deliver = async (headers: Record<string, string>, body: string) => {
    const response = await fetch(url, { method: "POST", headers, body });
    const { runId } = (await response.json()) as { runId?: string };
    if (runId) await ada().call("runs.cancel", { runId });
    return { status: response.status, runId };
  };
  return { secret, deliver };
}

async function acceptsGitHubsExamples(): Promise<void> {
  const { secret, deliver } = await makeTrigger("github");
  const events = createRequire(import.meta.url)("@octokit/webhooks-examples") as {
    name: string;
    examples: unknown[];
  }[];
  let delivered = 0;
  for (const { name, examples } of events) {
    for (const example of examples) {
      const json = JSON.stringify(example);
      const body = ++delivered % 2 ? json : new URLSearchParams({ payload: json }).toString();
      const { status, runId } = await deliver(
        {
          "x-github-event": name,
          "x-github-delivery": randomUUID(),
          "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
        },
        body,
      );
      assert.deepEqual([name, status, runId === undefined], [name, 200, name === "ping"]);
    }
  }
  assert.ok(delivered > 300);
}

async function acceptsWhatTheStandardLibrarySigns(): Promise<void> {
  const { secret, deliver } = await makeTrigger("standard");
  const body = JSON.stringify({ type: "deploy.failed", data: "大" });
  const signed = (id: string, at: Date) => ({
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(at.getTime() / 1000)),
    "webhook-signature": `v1,b2xk ${new Webhook(secret).sign(id, at, body)}`,
  });

  const first = await deliver(signed("a", new Date()), body);

  assert.ok(first.runId);
  assert.deepEqual(await deliver(signed("a", new Date(Date.now() + 2000)), body), first);
  assert.equal(
    (await deliver({ ...signed("a", new Date()), "webhook-id": "b" }, body)).status,
    401,
  );
  assert.equal((await deliver(signed("c", new Date(Date.now() - HOUR_MS)), body)).status, 401);
}

function seededCron(random: (below: number) => number): string {
  const field = (least: number, most: number) => {
    const from = least + random(most - least);
    const to = from + 1 + random(most - from);
    const forms = [
      "*",
      "*",
      from,
      [from, to].join(),
      [from, to].join("-"),
      `*/${String(2 + random(4))}`,
    ];
    return String(forms[random(forms.length)]);
  };
  const month = random(4) ? "*" : field(1, 12);
  return [field(0, 59), field(0, 23), random(2) ? "*" : field(1, 28), month, field(0, 6)].join(" ");
}

// Libraries disagree on the hours around a change of the clocks. schedule_test.cpp has those.
function isNearAChange(time: number, timeZone: string): boolean {
  const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  const offsetAt = (at: number) => format.format(at).split(" ").at(-1);
  return offsetAt(time - 2 * HOUR_MS) !== offsetAt(time + 2 * HOUR_MS);
}

async function agreesWithAnotherCronLibrary(): Promise<void> {
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  const daysBeforeChanges = [
    ["Europe/Berlin", "2027-03-27"],
    ["Europe/Berlin", "2027-10-30"],
    ["America/New_York", "2027-03-13"],
    ["America/New_York", "2027-11-06"],
    ["Australia/Sydney", "2027-04-02"],
    ["Asia/Kathmandu", "2027-12-30"],
  ] as const;
  let compared = 0;
  for (const [timezone, day] of daysBeforeChanges) {
    for (let n = 0; n < 40; ++n) {
      const [cron, after] = [seededCron(random), `${day}T20:00:00.000Z`];
      const { times } = await ada().call("triggers.preview", { cron, timezone, after, limit: 30 });
      const theirs = CronExpressionParser.parse(cron, { tz: timezone, currentDate: after }).take(
        30,
      );
      const both = [times.map(Date.parse), theirs.map((each) => each.getTime())];
      const end = Math.min(...both.map((each) => each.at(-1) ?? 0));
      const [actual, expected] = both.map((each) =>
        each.filter((time) => time <= end && !isNearAChange(time, timezone)),
      );

      assert.deepEqual(actual, expected, `${cron} in ${timezone} after ${after}`);
      compared += actual?.length ?? 0;
    }
  }
  assert.ok(compared > 5000);
}

interface Received {
  path?: string;
  headers: IncomingHttpHeaders;
  body: string;
}

async function sendsSignedEventsInOrderUntilTheyAreTaken(): Promise<void> {
  const received: Received[] = [];
  let status = 307;
  const receiver = createServer((request, response) => {
    void text(request).then((body) => {
      received.push({ path: request.url, headers: request.headers, body });
      response.writeHead(status, { location: "/elsewhere" }).end();
    });
  });
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  const port = String((receiver.address() as AddressInfo).port);
  const dee = as(await programs.addAdmin("dee"));
  const { secret = "" } = await dee.call("webhooks.create", {
    url: `http://localhost:${port}/in/?k=1`,
  });
  const problem = async () => (await dee.call("webhooks.list", {})).webhooks[0]?.problem;

  await (await ada().ask("echo", "in a DM of ada's")).wait();
  await dee.call("messages.send", { channel: "general", text: "@guarded first" });
  await until(async () => (await problem()) === "it answered HTTP 307");
  await (await dee.ask("echo", "second")).wait();
  await programs.stopHub("SIGTERM");
  const refused = received.splice(0);
  status = 204;
  await programs.startHub();
  await until(async () => received.length >= 2 && !(await problem()));

  const events = received.map(
    ({ body, headers }) =>
      new Webhook(secret).verify(body, headers as Record<string, string>) as {
        type: string;
        data: { run: Run };
      },
  );
  assert.deepEqual(
    events.map(({ type, data }) => [type, data.run.text]),
    [
      ["approval.requested", ""],
      ["run.completed", "second"],
    ],
  );
  assert.equal(refused[0]?.headers["webhook-id"], received[0]?.headers["webhook-id"]);
  assert.ok([...refused, ...received].every(({ path }) => path === "/in/?k=1"));

  // The same receiver, once the operator no longer allows its network.
  await programs.stopHub("SIGTERM");
  programs.flags = ["--webhook-networks", "127.0.0.2/32"];
  await programs.startHub();
  await (await dee.ask("echo", "third")).wait();
  await until(async () => /no address that is allowed/.test((await problem()) ?? ""));
  assert.equal(received.length, 2);
  for (const url of [`https://127.0.0.1:${port}`, `http://localhost:${port}`]) {
    await assert.rejects(dee.call("webhooks.create", { url }), { code: "forbidden" });
  }

  const cy = as(await programs.addAdmin("cy"));
  await cy.call("members.update", { member: "dee", role: "member" });
  assert.deepEqual((await cy.call("webhooks.list", {})).webhooks, []);
}

void test("triggers", async (suite) => {
  await programs.start();
  try {
    await programs.addAgent("guarded", "cat", "ask");
    await programs.addAgent("echo", "cat");
    for (const each of [
      acceptsGitHubsExamples,
      acceptsWhatTheStandardLibrarySigns,
      agreesWithAnotherCronLibrary,
      sendsSignedEventsInOrderUntilTheyAreTaken,
    ]) {
      await suite.test(each.name, each);
    }
  } finally {
    await programs.stop();
  }
});
