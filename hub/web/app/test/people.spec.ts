// Joining, leaving and running a workspace: each step says what follows.
import { button, choose, composer, go, row, sidebar, submit } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { inspect } from "./inspect.js";

const team = teamForThisFile();
const otherHub = teamForThisFile();

test("a former member's DM is closed, and told apart from a namesake's", async ({ page }) => {
  await team.addMember("cy", "member");
  await team.as("cy").send({ channel: "@ada", text: "from the first" });
  await team.visit(page, "ada");
  await sidebar(page).getByRole("link", { name: /^cy/ }).click();
  await expect(composer(page)).toBeVisible();

  await team.as("ada").call("members.remove", { member: "cy" });
  await team.addMember("cy", "member");
  await team.as("cy").send({ channel: "@ada", text: "from the second" });

  await expect(page.getByText("they are no longer a member")).toBeVisible();
  await expect(sidebar(page).getByRole("link", { name: /^cy/ })).toHaveCount(2);
  await expect(sidebar(page).getByRole("link", { name: "cy (former member)" })).toHaveCount(1);
  const channel = page.url().split("/").at(-1) ?? "";
  await expect(team.as("ada").send({ channel, text: "hello?" })).rejects.toThrow("former member");
});

test("the last sign-in ends only once there is a way back", async ({ page }) => {
  await page.goto(await team.invite());
  await page.getByLabel("Your name").fill("dee");
  await button(page, "Join").click();
  await button(page, "Workspace main").click();
  await choose(page, "Sign out");
  await expect(page.getByRole("dialog")).toContainText("no admin can sign you in");
  await submit(page, "Make my link");
  const link = await page.locator(".dialog .copy-line code").innerText();
  await inspect(page, "way-back");
  await page.getByLabel("I have saved the link").check();
  await submit(page, "Sign out");
  await expect(page.getByLabel("Invite link")).toBeVisible();
  await team.as("ada").call("members.update", { member: "dee", role: "viewer" });

  await page.getByLabel("Invite link").fill(link);
  await button(page, "Continue").click();

  await expect(sidebar(page).getByRole("link", { name: /Settings$/ })).toContainText("dee");
});

test("a command works as pasted on a machine in several workspaces", async ({ page }) => {
  await team.addAgent("ada", "shout", "cat");
  await team.visit(page, "ben");
  await team.spoke("ben", "join", await team.invite("--workspace", "acme"), "--name", "ben");
  await team.spoke("ben", "join", await otherHub.invite(), "--name", "benji");
  await button(sidebar(page), "Add an agent").click();
  await button(page, "Any program").click();

  await team.paste("ben", await page.locator(".dialog .copy-line code").innerText());

  expect(await team.as("ben").call("agents.get", { agent: "shout-ben" })).toMatchObject({
    agent: { owner: "ben" },
  });

  await page.goto(await team.spoke("ben", "open", "--print"));
  await button(page, "Any program").click();
  await team.paste("ben", await page.getByText(/^spoke .* agent add/).innerText());
  expect(await otherHub.as("ada").call("agents.get", { agent: "shout" })).toMatchObject({
    agent: { owner: "benji" },
  });
});

test("an agent whose CLI is missing needs attention", async ({ page }) => {
  await team.visit(page, "ada");
  await go(page, "/people");

  await team.paste("ada", "spoke agent add absent --provider cursor");

  await expect(row(page, "absent")).toContainText(/not installed.*Needs attention/);
});

test("a role changes after a confirmation that says what follows", async ({ page }) => {
  await team.addMember("eve", "admin");
  await team.as("eve").call("keys.create", { name: "deploy", role: "admin" });
  await team.as("eve").call("invites.create", {});
  await team.visit(page, "ada");
  await go(page, "/settings/members");

  await page.getByLabel("Role of eve").press("ArrowDown");

  await expect(page.getByRole("dialog")).toContainText("the API key deploy, 1 open invite");
  expect((await team.as("eve").call("hub.status", {})).role).toBe("admin");
  await inspect(page, "role");
  await submit(page, "Change role");
  await expect(page.getByLabel("Role of eve")).toHaveValue("viewer");
});

test("the audit lists approved levels, roles, removals and keys", async ({ page }) => {
  await team.addMember("fay", "admin");
  await team.as("fay").call("keys.create", { name: "backup", role: "admin" });
  await team.addAgent("ada", "guarded", "cat", "ask");
  await team.as("ben").send({ channel: "general", text: "@guarded please" });
  const pending = async () => (await team.as("ada").call("approvals.list", {})).approvals;
  await expect.poll(pending).toHaveLength(1);
  await team.spoke("ada", "approve", (await pending())[0]?.id ?? "", "--level", "write");
  await team.as("ada").call("members.update", { member: "fay", role: "viewer" });
  await team.visit(page, "ada");

  await go(page, "/settings/audit");
  await team.as("ada").call("members.remove", { member: "fay" });

  await expect(row(page, "ben asked guarded")).toContainText("allowed to write by ada");
  await expect(page.getByRole("region", { name: "Access" })).toContainText(
    /ada removed fay.*ada changed fay from admin to viewer.*ada revoked the API key backup.*fay made the API key backup/,
  );
  expect(await team.spoke("ada", "audit", "--access")).toContain("removed fay");
});

test("a new topic overwrites none that is unseen", async ({ page }) => {
  await team.visit(page, "ada", "plans");
  await button(page, "Channel actions").click();
  await choose(page, "Edit topic");
  await team.as("ben").call("channels.update", { channel: "plans", topic: "Ben's topic" });
  await submit(page, "Save", { Topic: "Ada's topic" });
  await expect(page.getByRole("alert")).toContainText("Ben's topic");
  await submit(page, "Cancel");
});

test("instructions overwrite none that are unseen, and show who has yet to accept", async ({
  page,
}) => {
  await team.visit(page, "ada");
  await go(page, "/settings/instructions");
  await page.getByRole("textbox").fill("Mine.");
  await team.as("ada").call("instructions.set", { text: "Theirs." });
  await expect(page.getByRole("group", { name: "The saved instructions" })).toContainText(
    "Theirs.",
  );
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("Not saved");
  await inspect(page, "instructions-conflict");
  await page.getByLabel("I have read them").click();
  await button(page, "Save").click();
  await expect(page.getByText("Instructions saved")).toBeVisible();

  const notice = page.getByText("Not yet accepted");
  await expect(notice).toContainText("ben's");
  expect(await team.spoke("ben", "status")).toContain("until you accept them");
  await team.paste("ben", await notice.locator("code").innerText());
  await expect(notice).not.toContainText("ben's");
  expect(await team.spoke("ben", "status")).not.toContain("until you accept them");
});

test("the invites follow the log, and a double click leaves a token open", async ({ page }) => {
  await team.visit(page, "ada");
  await go(page, "/settings/invites");
  await expect(page.getByText("Links that can still be used")).toBeVisible();
  await expect(page.locator(".skeleton")).toBeHidden();
  await team.as("ada").call("invites.create", { role: "viewer" });
  await expect(row(page, "New viewer")).toBeVisible();

  await go(page, "/settings/keys");
  await button(page, "New key").click();
  await page.getByLabel("Name").fill("nightly");
  const create = await button(page, "Create key").boundingBox();
  await button(page, "Create key").click();
  const token = page.getByRole("dialog", { name: "Token for nightly" });
  await expect(token).toBeVisible();
  await page.mouse.click((create?.x ?? 0) + 5, (create?.y ?? 0) + 25);
  await expect(token).toBeVisible();
});

test("the join page names the workspace and role, or says that it is revoked", async ({ page }) => {
  const { id, url } = await team.as("ada").call("invites.create", { role: "viewer" });
  await page.goto(url);
  await expect(page.getByText("ada invites you to the workspace main, as a viewer")).toBeVisible();
  await inspect(page, "join-offer");

  await team.as("ada").call("invites.revoke", { inviteId: id });

  await page.reload();
  await expect(page.getByText("The invite has been revoked")).toBeVisible();
});
