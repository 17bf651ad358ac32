import {
  actOn,
  button,
  choose,
  composer,
  keyQuery,
  message,
  openSettings,
  pressTool,
  row,
  runOf,
  say,
  sidebar,
  submit,
} from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { GATED } from "./team.js";

const team = teamForThisFile();

test("a channel is made, changed, archived and deleted from its right-click menu", async ({
  page,
  otherPage,
}) => {
  await team.visit(page, "ada");
  await button(page, "New channel").click();
  await submit(page, "Create channel", { Name: "plans" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("plans");
  await say(page, "a quokka plan");
  await team.visit(otherPage, "ben", "plans");
  const act = async (name: string, item: string) => {
    await sidebar(page).getByRole("link", { name }).click({ button: "right" });
    await choose(page, item);
  };

  await act("plans", "Rename");
  await submit(page, "Rename", { Name: "general" });
  await expect(page.getByRole("alert")).toContainText("already exists");
  await submit(page, "Rename", { Name: "roadmap" });
  await act("roadmap", "Edit topic");
  await submit(page, "Save", { Topic: "What comes next" });
  await expect(otherPage.locator("header")).toContainText(/roadmap.*What comes next/);
  await act("roadmap", "Make read-only");
  await expect(otherPage.getByText("Only admins post here")).toBeVisible();
  await expect(composer(page)).toBeVisible();
  await act("roadmap", "Archive");
  await expect(sidebar(otherPage).getByRole("link", { name: "roadmap" })).toBeHidden();

  await openSettings(page, "Channels");
  await button(page, "Actions for #roadmap").click();
  await choose(page, "Restore");
  await act("roadmap", "Delete channel");
  await submit(page, "Delete channel");
  await expect(otherPage.getByText("This channel is not here")).toBeVisible();
  expect((await team.as("ada").call("messages.search", { query: "quokka" })).messages).toEqual([]);
});

test("#general and #tasks offer only the changes that the hub allows them", async ({ page }) => {
  await team.visit(page, "ada", "tasks");
  const offers = { general: "Make read-only", tasks: "Delete channel" };
  for (const [name, last] of Object.entries(offers)) {
    await sidebar(page)
      .getByRole("group", { name: "Channels" })
      .getByRole("link", { name })
      .click({ button: "right" });
    await expect(page.getByRole("menuitem")).toHaveText([
      "Mark as read",
      "Copy link",
      "Edit topic",
      last,
    ]);
    await page.keyboard.press("Escape");
  }
});

test("an agent's profile is corrected, its run is audited, and it is deleted", async ({ page }) => {
  await team.addAgent("ben", "helper", "echo hello");
  await team.visit(page, "ada", "agents");
  await say(page, "@helper say hello");
  await expect(message(page, "Completed")).toBeVisible();
  await sidebar(page).getByRole("button", { name: "helper" }).click({ button: "right" });
  await choose(page, "Edit profile");
  await submit(page, "Save", {
    Name: "greeter",
    "Provider label": "codex",
    Description: "Says hello",
  });
  await openSettings(page, "Audit");
  await expect(row(page, "ada asked greeter")).toContainText(/say hello.*Completed/);
  await openSettings(page, "Agents");
  await expect(row(page, "greeter")).toContainText(/codex · ben.*Says hello.*Ready/);
  await button(page, "Actions for greeter").click();
  await choose(page, "Delete agent");
  await submit(page, "Delete agent");
  await expect(page.getByText("No agents yet")).toBeVisible();
});

test("invites, API keys and instructions are managed in the settings", async ({ page }) => {
  await team.visit(page, "ada");
  await openSettings(page, "Invites");
  await button(page, "Invite people").click();
  await page.getByRole("dialog").getByLabel("Role").selectOption("viewer");
  await submit(page, "Create link", { Uses: "5" });
  const invite = await page
    .getByRole("dialog", { name: "Invite link" })
    .locator(".copy-line code")
    .innerText();
  await submit(page, "Close");
  await expect(row(page, "New viewer")).toContainText("5 uses left");
  await button(row(page, "New viewer"), "Revoke").click();
  await submit(page, "Revoke link");
  await expect(row(page, "New viewer")).toBeHidden();
  await expect(team.as("").call("invites.accept", { invite, name: "late" })).rejects.toMatchObject({
    code: "unauthorized",
  });

  await openSettings(page, "API keys");
  await button(page, "New key").click();
  await submit(page, "Create key", { Name: "nightly" });
  const token = await page
    .getByRole("dialog", { name: "Token for nightly" })
    .locator("code")
    .innerText();
  const statusWithKey = async () =>
    (
      await page.request.post(`${team.url}/api/hub.status`, {
        headers: { authorization: `Bearer ${token}` },
      })
    ).status();
  expect(await statusWithKey()).toBe(200);
  await submit(page, "Close");
  await button(row(page, "nightly"), "Revoke").click();
  await submit(page, "Revoke key");
  await expect(page.getByText("No API keys")).toBeVisible();
  expect(await statusWithKey()).toBe(401);

  await openSettings(page, "Instructions");
  await page.getByRole("textbox").fill("Run the tests first.");
  await button(page, "Save").click();
  await expect(page.getByText("Instructions saved")).toBeVisible();
  expect(await team.as("ben").call("instructions.get", {})).toMatchObject({
    text: "Run the tests first.",
  });
});

test("a role, a machine and a membership are taken away at once", async ({ page, otherPage }) => {
  await team.addMember("dee", "member");
  await team.spoke("dee", "join", await team.ownLink("dee"));
  await team.visit(page, "ada");
  // Not by a link from the machine, with which the sign-in would end.
  await otherPage.goto(await team.ownLink("dee"));
  await otherPage.getByRole("region", { name: "Messages in #general" }).waitFor();
  await openSettings(page, "Machines");
  const machine = page.getByRole("listitem").filter({ has: page.getByText(/^dee\b/) });
  await button(machine, "Revoke").click();
  await submit(page, "Revoke machine");
  await expect(page.getByRole("listitem")).toHaveCount(2);

  await openSettings(page, "Members");
  await page.getByLabel("Role of dee").selectOption("viewer");
  await submit(page, "Change role");
  await expect(otherPage.getByText("You are a viewer")).toBeVisible();
  await button(page, "Remove dee").click();
  await submit(page, "Remove member");
  await expect(otherPage.getByRole("heading", { name: "You are signed out" })).toBeVisible();
});

test("a banner shows while the hub is public", async ({ page }) => {
  await team.visit(page, "ben");
  const share = (url?: string) => team.as("ada").call("hub.share", { holder: "test", url });
  const banner = page.getByText("This hub is public at https://ours.example");
  await expect(banner).toBeHidden();
  // The lease is short, so it is renewed until the page has noticed.
  await expect.poll(() => share("https://ours.example").then(() => banner.isVisible())).toBe(true);
  await share();
  await expect(banner).toBeHidden();
});

test("opening the app has one's nodes check their agents", async ({ page }) => {
  const { seq } = await team.as("ben").call("hub.status", {});
  await team.visit(page, "ben");
  const names = async () =>
    (await team.as("ben").call("events.list", { after: seq })).events.map(({ event }) => event);
  await expect.poll(names).toContain("node.reconcile");
});

test("a viewer is offered no change, and the hub refuses any", async ({ page }) => {
  await Promise.all([team.addMember("vic", "viewer"), team.addAgent("ben", "slow", GATED)]);
  await team.visit(page, "vic", "watched");
  const { message: asked, runs } = await team
    .as("ben")
    .send({ channel: "watched", text: "@slow go never" });
  await expect(runOf(page, "slow")).toContainText("Working");
  await expect(page.getByRole("textbox")).toHaveCount(0);
  const changes = page.getByRole("button", {
    name: /^(Stop|Retry|Add|New|Invite|Connect|Revoke|Remove|Save|Message)/,
  });
  await pressTool(message(page, "go never"), "More actions");
  await expect(changes).toHaveCount(0);
  await expect(page.getByRole("menuitem")).toHaveText(["Copy text", "Copy link"]);
  await page.keyboard.press("Escape");
  await sidebar(page).getByRole("link", { name: "watched" }).click({ button: "right" });
  await expect(page.getByRole("menuitem")).toHaveText(["Mark as read", "Copy link"]);
  await page.keyboard.press("Escape");
  await sidebar(page).getByRole("button", { name: "slow" }).click({ button: "right" });
  await expect(page.getByRole("menuitem")).toHaveText(["View profile"]);
  await page.keyboard.press("Escape");
  for (const section of ["Channels", "Agents", "Machines", "Members", "Instructions"]) {
    await openSettings(page, section);
    await page
      .getByRole("region", { name: `${section} settings` })
      .locator("li, textarea")
      .first()
      .waitFor();
    await expect(changes.or(page.getByRole("combobox"))).toHaveCount(0);
  }

  const data = {
    channel: "watched",
    text: "hi",
    messageId: asked.id,
    emoji: "x",
    runId: runs[0]?.id,
    agent: "slow",
    name: "x",
    title: "x",
    member: "vic",
    role: "admin",
  };
  const methods =
    "messages.send messages.react messages.pin messages.delete messages.forward channels.create channels.update runs.cancel agents.update agents.delete tasks.create members.update invites.create keys.create instructions.set";
  for (const method of methods.split(" ")) {
    expect(
      (
        await page.request.post(`${team.url}/api/${method}${await keyQuery(page)}`, { data })
      ).status(),
      method,
    ).toBe(403);
  }
});

test("a message that the hub refuses is kept, with the reason", async ({ page }) => {
  await team.visit(page, "ben", "limits");
  await say(page, "short");
  await actOn(message(page, "short"), "Edit");
  await page.getByLabel("Edit the message").fill(" ");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("empty");
  await button(page, "Cancel").click();

  await say(page, "long ".repeat(60_000));
  await expect(page.getByRole("alert")).toContainText("Not sent");
  await page.reload();
  await button(page, "Discard").click();
  await submit(page, "Discard");
  await expect(page.getByRole("article")).toHaveText([/short/]);
});
