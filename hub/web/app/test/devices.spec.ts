import type { Locator, Page } from "@playwright/test";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  actOn,
  button,
  choose,
  message,
  openSettings,
  row,
  runOf,
  say,
  sidebar,
  submit,
  tap,
} from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { DARK_PHONE, LOOKS, inspect } from "./inspect.js";

const team = teamForThisFile();

const FILE = { name: "résumé.txt", mimeType: "text/plain", buffer: Buffer.from("In the file.") };

// Each start of an agent leaves a line, so a test can see that nothing ran.
const NOTE = "echo >> started";
const log = () => join(team.project, "started");
const starts = () => (existsSync(log()) ? readFileSync(log(), "utf8").length : 0);

test.beforeAll(async () => {
  const files = `[ -z "$SPOKE_ATTACHMENTS" ] || cat "$SPOKE_ATTACHMENTS"/*`;
  await Promise.all([
    team.addAgent("ben", "private", `${NOTE}; echo 'For Ben alone.'; ${files}`, "deny"),
    team.addAgent("ben", "flaky", `${NOTE}; cat mended`, "deny"),
    team.addAgent("ben", "guarded", `${NOTE}; echo 'Approved.'`, "ask"),
    team.addAgent("ben", "open", "echo 'For anyone.'"),
  ]);
});
test.beforeEach(() => rmSync(log(), { force: true }));

const approval = (page: Page) => page.getByRole("group", { name: "Approval for guarded" });
const secretOf = (link: string) => /~[\w-]+\.([\w-]{22})$/.exec(link)?.[1] ?? "";

/** Every address, header, body and frame that these pages send. */
function record(...pages: Page[]): string[] {
  const sent: string[] = [];
  for (const page of pages) {
    page.on("request", (request) =>
      sent.push(
        JSON.stringify([request.url().split("#")[0], request.headers(), request.postData()]),
      ),
    );
    page.on("websocket", (socket) => {
      sent.push(socket.url());
      socket.on("framesent", ({ payload }) => sent.push(String(payload)));
    });
  }
  return sent;
}

async function idOf(page: Page): Promise<string> {
  await openSettings(page, "Devices");
  return row(page, "This browser").locator("code").innerText();
}

function deviceRow(page: Page, id: string): Locator {
  return page.getByRole("listitem").filter({ has: page.getByText(id, { exact: true }) });
}

async function openChannel(page: Page, name: string): Promise<void> {
  await sidebar(page).getByRole("link", { name }).click();
}

async function linkInDialog(page: Page): Promise<string> {
  const line = await page.getByRole("dialog").locator(".copy-line code").last().innerText();
  await expect(page.getByRole("dialog")).toContainText("Keep this page open");
  await submit(page, "Close");
  return /http[^']*/.exec(line)?.[0] ?? "";
}

test("a browser from spoke open asks, retries and approves as the owner", async ({ page }) => {
  await team.visit(page, "ben", "own");
  await page.locator("input[type=file]").setInputFiles(FILE);
  await button(page, "Remove résumé.txt").waitFor();
  await say(page, "@private read this 📎");
  await expect(message(page, "For Ben alone.")).toContainText("In the file.");

  await say(page, "@flaky go");
  await expect(runOf(page, "flaky")).toContainText("Failed");
  await actOn(message(page, "@flaky go"), "Edit");
  await page.getByLabel("Edit the message").fill("@flaky go on");
  await button(page, "Save").click();
  await expect(message(page, "go on")).toContainText("Edited");
  await tap(button(page, "Retry"));
  await expect(page.getByRole("dialog")).toContainText("@flaky go on");
  await submit(page, "Retry");
  await expect(runOf(page, "flaky").nth(1)).toContainText("Failed");
  expect(starts()).toBe(3);

  await team.as("ada").send({ channel: "own", text: "@guarded for ada" });
  await tap(button(approval(page), "Allow once"));
  await expect(message(page, "Approved.")).toBeVisible();

  await sidebar(page).getByRole("button", { name: "private" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("private");
  await say(page, "with no mention");
  await expect(message(page, "For Ben alone.")).toBeVisible();

  await sidebar(page).getByRole("link", { name: "Tasks", exact: true }).click();
  await button(page, "New task").click();
  await page.getByRole("dialog").getByLabel("Agent").selectOption({ label: "flaky" });
  await submit(page, "Create task", { Title: "Mend it", Description: "Two\nlines" });
  await page.getByRole("button", { name: "Mend it" }).click();
  await button(page, "Retry").waitFor();
  team.openGate("mended");
  await tap(button(page, "Retry"));
  await expect(page.getByRole("list", { name: "Timeline" })).toContainText(/Retried.*Completed/);
  expect(starts()).toBe(7);
});

test("a sign-in from whoever runs the hub runs nothing, approves nothing, and is told why", async ({
  page,
}) => {
  await team.as("ada").call("channels.create", { name: "forged" });
  await page.goto(await team.invite("--member", "ben"));
  const id = await idOf(page);
  await expect(page.locator(".notice")).toContainText(`${team.command} device trust ${id}`);
  await inspect(page, "devices-unvouched", [...LOOKS, DARK_PHONE]);

  await openChannel(page, "forged");
  await say(page, "@private hello");
  await expect(runOf(page, "private")).toContainText(
    new RegExp(`Failed.*${id}.*${team.command} open`),
  );
  await say(page, "@open hello");
  await expect(message(page, "For anyone.").locator(".notice")).toContainText(id);
  await team.as("ada").send({ channel: "forged", text: "@guarded for ada" });
  await expect(approval(page)).not.toContainText(id);
  await tap(button(approval(page), "Allow once"));
  await expect(approval(page).locator(".notice")).toContainText(new RegExp(`asked again.*${id}`));
  await inspect(page, "unverified");
  expect(starts()).toBe(0);

  // The fix that it names, as after an upgrade, keeps the key.
  await page.goto(await team.linkFromMachine("ben"));
  expect(await idOf(page)).toBe(id);
  await expect(row(page, "This browser")).toContainText("vouched for by");
  await expect(page.locator(".notice")).toHaveCount(0);
  await openChannel(page, "forged");
  await tap(button(approval(page), "Allow once"));
  await expect(message(page, "Approved.")).toBeVisible();
});

test("a browser's links add a machine and a phone, and no secret reaches the hub", async ({
  page,
  otherPage: phone,
}) => {
  const sent = record(page, phone);
  await team.as("ada").call("channels.create", { name: "paired" });
  const first = await team.linkFromMachine("ben");
  await page.goto(first);
  await button(page, "Workspace main").click();
  await choose(page, "Connect a machine");
  const forMachine = await linkInDialog(page);
  await team.spoke("desk", "join", forMachine);
  await team.addAgent("desk", "second", "echo 'On the desk.'", "deny");

  // The phone opens its link while the page that made it is closed.
  const ownId = await idOf(page);
  await button(page, "Add a device").click();
  const forPhone = await linkInDialog(page);
  await page.goto("about:blank");
  await phone.goto(forPhone);
  await idOf(phone);
  await expect(phone.locator(".notice")).toContainText("None of your devices");
  await page.goto(team.url);
  await expect(row(phone, "This browser")).toContainText(`(${ownId.slice(0, 4)})`);

  await openChannel(phone, "paired");
  await say(phone, "@private and @second, hello");
  await expect(message(phone, "For Ben alone.")).toBeVisible();
  await expect(message(phone, "On the desk.")).toBeVisible();
  await team.spoke("desk", "send", "paired", "@private from the desk");
  await expect(message(phone, "For Ben alone.")).toHaveCount(2);

  expect(sent.join()).toContain("proof");
  for (const secret of [first, forMachine, forPhone].map(secretOf)) {
    expect(secret).toHaveLength(22);
    expect(sent.join()).not.toContain(secret);
  }
});

test("a revoked device takes along those that it vouched for, and comes back with a new key", async ({
  page,
  otherPage: lost,
  browser,
}) => {
  await team.visit(page, "ben", "revoked");
  await team.visit(lost, "ben", "revoked");
  const lostId = await idOf(lost);
  await button(lost, "Add a device").click();
  const thief = await browser.newPage();
  await thief.goto(await linkInDialog(lost));
  const thiefId = await idOf(thief);

  await openSettings(page, "Devices");
  await expect(deviceRow(page, thiefId)).toContainText(`(${lostId.slice(0, 4)})`);
  await button(deviceRow(page, lostId), "Revoke").click();
  await page.getByRole("checkbox", { name: thiefId }).check();
  await inspect(page, "revoke-device");
  await submit(page, "Revoke device");
  await expect(deviceRow(page, thiefId)).toContainText("Revoked");
  for (const each of [lost, thief])
    await expect(each.getByRole("heading", { name: "You are signed out" })).toBeVisible();
  await thief.close();

  await team.visit(lost, "ben", "revoked");
  await say(lost, "@private found again");
  await expect(message(lost, "For Ben alone.")).toBeVisible();
  expect(await idOf(lost)).not.toBe(lostId);
  await expect(deviceRow(lost, lostId)).toContainText("Revoked");
});

test("a trusted browser asks before it vouches for an unknown link's maker, and signing out forgets its key", async ({
  page,
}) => {
  await team.visit(page, "ada");
  const id = await idOf(page);
  const vouches = async () =>
    (await team.as("ada").call("devices.list", {})).devices.find((each) => each.id === id)?.vouches;
  const stranger = "0123-4567-89ab-cdef-0123-4567";
  for (const [answer, count] of [
    ["Only sign in", 1],
    ["I made it: vouch for that device", 2],
  ] as const) {
    await page.goto(`${await team.ownLink("ada")}~${stranger}.${"s".repeat(22)}`);
    await expect(page.getByRole("main")).toContainText(stranger);
    if (count === 1) await inspect(page, "unknown-maker");
    await button(page, answer).click();
    await expect(sidebar(page)).toBeVisible();
    expect(await vouches()).toHaveLength(count);
  }

  await button(page, "Workspace main").click();
  await choose(page, "Sign out");
  await submit(page, "Sign out");
  await page.getByText("Sign in to Spoke").waitFor();
  await team.visit(page, "ada");
  expect(await idOf(page)).not.toBe(id);
});

test("a page without WebCrypto still chats, and says what it lacks", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "isSecureContext", { value: false });
    Reflect.deleteProperty(Crypto.prototype, "subtle");
    Reflect.deleteProperty(Navigator.prototype, "locks");
  });
  await team.visit(page, "ben", "plain");
  await page.locator("input[type=file]").setInputFiles(FILE);
  await button(page, "Remove résumé.txt").waitFor();
  await say(page, "@open hello");
  await expect(message(page, "For anyone.").locator(".notice")).toContainText("not signed");
  await openSettings(page, "Devices");
  await expect(page.locator(".notice")).toContainText("not on HTTPS");
});
