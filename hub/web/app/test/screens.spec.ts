import type { Page } from "@playwright/test";
import { button, composer, message, say, tap } from "./controls.js";
import { teamForThisFile, test } from "./fixtures.js";
import { LOOKS, inspect } from "./inspect.js";
import { FIX, SHOP } from "./shop.js";

const team = teamForThisFile();

const NOTES = `## Release notes
1. Totals are rounded **once**, and ~~never~~ not for each line
2. See https://example.com/notes

- [x] Round the sum
- [ ] Test an empty cart

> Refunds come next.

| Suite | Passed |
|---|--:|
| checkout | 42 |`;

async function open(page: Page, path: string, sign: string): Promise<void> {
  await page.evaluate((to) => history.pushState(null, "", to), `/w/main${path}`);
  await page.getByRole("main").getByText(sign).first().waitFor();
}

async function furnish(): Promise<void> {
  const [ada, ben] = [team.as("ada"), team.as("ben")];
  await Promise.all([
    team.addCoder("ada", "builder"),
    team.addAgent(
      "ben",
      "reviewer",
      "echo 'Two things: the refund path rounds the same way, and there is no test for an **empty cart**.'",
    ),
    team.addAgent("ben", "deploy", "echo 'staging: connection refused' >&2; exit 7"),
  ]);
  await team.sql(
    "UPDATE nodes SET name = (SELECT name FROM principals WHERE id = owner_id) || '-laptop'",
  );
  await ada.call("agents.update", { agent: "builder", description: "Works on the shop's code" });
  for (const name of ["releases", "design"]) await ada.call("channels.create", { name });
  await ada.call("channels.update", { channel: "general", topic: "Shipping the new checkout" });
  await ada.call("keys.create", { name: "ci" });
  await ada.call("tasks.create", {
    title: "Add a test for an empty cart",
    priority: 1,
    body: "It should total **0.00**.",
  });
  await ada.call("tasks.cancel", {
    taskId: (await ada.call("tasks.create", { title: "Move the docs to the new theme" })).task.id,
  });
  await ben.call("tasks.create", { title: "Review the refund path", agent: "reviewer" });
  await ben.send({ channel: "@ada", text: NOTES });
  await (
    await ben.send({ channel: "releases", text: "@deploy put 2.4 on staging" })
  ).runs[0]?.wait();
  const { id } = await ben.upload("ci.log", new Blob(["1 failed"]));
  const { message: report } = await ben.send({
    channel: "general",
    text: "CI is red on `checkout` since this morning, @ada.",
    artifactIds: [id],
  });
  await ada.call("messages.react", { messageId: report.id, emoji: "👀" });
  await ben.send({ channel: "general", text: "@builder why does the checkout test fail?" });
}

test("arriving, and an empty workspace", async ({ page }) => {
  await page.goto(team.url);
  await page.getByText("Sign in to Spoke").waitFor();
  await inspect(page, "signed-out");
  await page.goto(await team.invite());
  await page.getByLabel("Your name").fill("cy");
  await inspect(page, "join");
  await button(page, "Join").click();
  await page.getByText("Add your first agent").waitFor();
  await inspect(page, "welcome");
  await open(page, "/monitor", "No runs yet");
  await inspect(page, "empty");
  await page.goto(await team.ownLink("ben"));
  await button(page, "Stay signed in").waitFor();
  await inspect(page, "already-signed-in");
  await button(page, "End my sign-in and use the link").click();
  await page.getByText("Add your first agent").waitFor();
});

test("every screen of a workspace in use", async ({ page }) => {
  await furnish();
  await team.visit(page, "ada");
  await button(page, "Allow once").waitFor();
  await inspect(page, "approval");
  await open(page, "/approvals", "Waiting for you");
  await inspect(page, "approvals");
  await tap(button(page, "Allow once"));
  await page.goBack();
  await message(page, "Rounding the sum").waitFor();
  await team
    .as("ada")
    .send({ channel: "general", text: "@reviewer anything else before we merge?" });
  await message(page, "Two things").waitFor();
  await team
    .as("ben")
    .send({ channel: "general", text: "@builder round the sum, and run the tests again" });
  await button(page, "Allow once").waitFor();
  await inspect(page, "channel");

  await page.getByRole("link", { name: "Reply in thread" }).last().click();
  await page.getByText("Replies", { exact: true }).waitFor();
  await inspect(page, "thread");
  await button(page, "Close the thread").click();
  await composer(page).pressSequentially("@");
  await inspect(page, "mention");
  await composer(page).clear();
  await page.getByRole("link", { name: "releases" }).click();
  await page.getByText("Failed").waitFor();
  await page.getByRole("link", { name: "releases" }).click({ button: "right" });
  await inspect(page, "menu", LOOKS.slice(0, 2));
  await page.keyboard.press("Escape");
  await button(page, "Pinned messages").click();
  await inspect(page, "pins");
  await page.keyboard.press("Control+/");
  await inspect(page, "shortcuts");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+k");
  await inspect(page, "palette");
  await page.keyboard.press("Escape");

  await open(page, "/monitor", "exit 1");
  await inspect(page, "monitor");
  await page.getByRole("button", { name: "exit 1" }).click();
  await inspect(page, "run");
  await page.keyboard.press("Escape");
  await open(page, "/tasks", "empty cart");
  await inspect(page, "tasks");
  await page.getByRole("button", { name: "refund path" }).click();
  await inspect(page, "task");
  await page.keyboard.press("Escape");

  const signs = {
    "/search?q=checkout": "CI is red",
    "/usage": "By agent",
    "/people": "Where the agents run",
    "/settings/preferences": "Theme",
    "/settings/sign-ins": "This browser",
    "/settings/devices": "vouched for by",
    "/settings/channels": "Archived channels",
    "/settings/machines": "Revoke",
    "/settings/members": "Joined",
    "/settings/keys": "Made by",
    "/settings/instructions": "Save",
    "/settings/audit": "asked builder",
    "/settings/invites": "No open invites",
  };
  for (const [path, sign] of Object.entries(signs)) {
    await open(page, path, sign);
    await inspect(page, /[\w-]+(?=$|\?)/.exec(path)?.[0] ?? path);
  }
  await button(page, "Invite people").click();
  await inspect(page, "form");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: /^ben/ }).click();
  await message(page, "Release notes").waitFor();
  await team.stopHub("SIGTERM");
  await say(page, "Looks good to me.");
  await page.getByText("Waiting for the hub").waitFor();
  await inspect(page, "offline");
  await team.startHub();

  await page.setViewportSize(LOOKS[2]);
  await button(page, "Open the sidebar").click();
  await inspect(page, "drawer", LOOKS.slice(2));
});

test("an isolated run, from its approval to its diff", async ({ page }) => {
  await team.commit(SHOP);
  await team.addIsolated("ada", "fixer", FIX, "ask");
  await team.visit(page, "ada", "fixes");
  await team.as("ben").send({ channel: "fixes", text: "@fixer fix the failing test" });
  await page.getByText("sandboxed copy").waitFor();
  await inspect(page, "approval-isolated");
  await tap(button(page, "Allow to write"));
  await message(page, "The tests pass").waitFor();
  await inspect(page, "change");
  await button(page, "View the diff").click();
  await page.getByRole("list", { name: "Changed files" }).waitFor();
  await inspect(page, "diff");
});
