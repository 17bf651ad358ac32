import { actOn, button, composer, message, runOf, say, sidebar, submit, tap } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { GATED } from "./team.js";

const team = teamForThisFile();

test.beforeAll(async () => {
  await Promise.all([team.addAgent("ben", "slow", GATED), team.addCoder("ben", "coder")]);
});

test("a mention is completed, and its answer streams through a tunnel that holds GET bodies", async ({
  page,
}) => {
  await team.visit(page, "ada", "stream");
  await composer(page).pressSequentially("@sl");
  await expect(page.getByRole("option")).toHaveText([/slow.*Ready/]);
  await page.keyboard.press("Enter");
  await page.keyboard.type("go one");
  await page.keyboard.press("Enter");
  await expect(runOf(page, "slow")).toContainText(/First half\..*Working/);
  await expect(sidebar(page).getByRole("button", { name: "slow" })).toContainText("Busy");

  // A page that comes late catches up with the text so far.
  await page.reload();
  await expect(runOf(page, "slow").locator(".prose")).toHaveText("First half.");
  team.openGate("one");
  await expect(message(page, "First half. Second half.")).toContainText("Completed");
  await expect(runOf(page, "slow")).toBeHidden();
});

test("a run says why it is queued, and can be stopped and retried", async ({ page }) => {
  await team.visit(page, "ada", "stop");
  await say(page, "@slow go never");
  await say(page, "@slow go two");
  const [first, second] = [runOf(page, "slow").nth(0), runOf(page, "slow").nth(1)];
  await expect(first).toContainText("Working");
  await expect(second).toContainText("Queued behind slow's other work");
  await button(second, "Stop").click();
  await expect(second).toContainText("Stopped");
  await button(first, "Stop").click();
  await expect(first).toContainText("Stopped");

  team.openGate("two");
  await tap(button(second, "Retry"));
  await expect(message(page, "Second half.")).toBeVisible();
  await expect(second).toContainText("Asked again");
});

test("Retry is for who asked and the agent's owner, and not for another admin", async ({
  page,
  otherPage,
}) => {
  await Promise.all([team.addMember("cy", "member"), team.addAgent("ben", "broken", "exit 1")]);
  await team.as("ada").call("channels.create", { name: "retry" });
  await team.as("cy").send({ channel: "retry", text: "@broken try" });
  for (const [name, buttons] of [
    ["ada", 0],
    ["ben", 1],
    ["cy", 1],
  ] as const) {
    await team.visit(page, name, "retry");
    await expect(runOf(page, "broken")).toContainText("Failed");
    await expect(button(page, "Retry"), name).toHaveCount(buttons);
  }

  // The hub retries a task's run only as the task.
  await team.as("ben").call("tasks.create", { title: "Mend it", agent: "broken" });
  await team.visit(otherPage, "ben", "tasks");
  await expect(runOf(otherPage, "broken")).toContainText("Failed");
  await expect(button(otherPage, "Retry")).toHaveCount(0);
  await otherPage.getByRole("link", { name: "Go to the task board" }).click();
  await otherPage.getByRole("button", { name: "Mend it" }).click();
  await tap(button(otherPage, "Retry"));
  await expect(otherPage.getByRole("list", { name: "Timeline" })).toContainText("Retried by ben");
});

test("a thread says which agent its replies go to", async ({ page }) => {
  await team.addAgent("ben", "parrot", "printf 'You said: '; cat");
  await team.visit(page, "ada", "follow");
  await say(page, "@parrot hello");
  await page.getByRole("link", { name: "Reply in thread" }).click();
  const panel = page.getByRole("region", { name: "Thread", exact: true });
  await expect(panel).toContainText("Replies go to parrot");
  await panel.getByRole("textbox", { name: "Reply in the thread" }).fill("and again");
  await panel.getByRole("textbox", { name: "Reply in the thread" }).press("Enter");
  await expect(message(page, "You said: and again")).toHaveCount(2);
});

test("only the owner gets the approval, on a phone, with the exact command", async ({
  page,
  otherPage,
}) => {
  await otherPage.setViewportSize({ width: 375, height: 667 });
  await team.visit(page, "ada", "approve");
  await team.visit(otherPage, "ben", "approve");
  await say(page, "@coder run the tests");
  await expect(runOf(page, "coder")).toContainText("Waiting for ben to approve");
  await expect(page.getByRole("button", { name: /Allow/ })).toHaveCount(0);

  const card = otherPage.getByRole("group", { name: "Approval for coder" });
  await expect(card.locator("pre")).toHaveText("npm test -- checkout");
  await expect(card).toBeInViewport({ ratio: 1 });
  await tap(button(card, "Allow once"));
  await expect(message(page, "Rounding the sum")).toBeVisible();
});

test("a refusal to start shows its fix, and an approval starts the retry", async ({
  page,
  otherPage,
}) => {
  await team.addAgent("ada", "guarded", "echo at your service", "ask");
  await team.visit(page, "ben", "refuse");
  await team.visit(otherPage, "ada");
  await say(page, "@guarded please \u202eplease");
  await sidebar(otherPage).getByRole("link", { name: "Inbox 1 waiting" }).click();
  await expect(otherPage.locator("pre")).toHaveText("@guarded please <U+202E>please");
  await button(otherPage, "Details").click();
  await expect(otherPage.getByRole("dialog")).toContainText(/@guarded please.*A thread in #refuse/);
  await otherPage.keyboard.press("Escape");
  await actOn(message(page, "please"), "Edit");
  await page.getByLabel("Edit the message").fill("@guarded something harmless");
  await button(page, "Save").click();
  await expect(message(page, "harmless")).toContainText("Edited");
  await expect(otherPage.locator("pre")).toHaveText("@guarded something harmless");
  const [withdrawn, again] = [runOf(page, "guarded").first(), runOf(page, "guarded").last()];
  await expect(withdrawn).toContainText(/request was edited.*Asked again/);
  await button(otherPage, "Details").click();
  await expect(otherPage.getByRole("dialog")).toContainText("something harmless");
  await otherPage.keyboard.press("Escape");
  await tap(button(otherPage, "Deny"));
  await expect(again).toContainText(
    /Failed.*declined it.*spoke \S+ \S+ agent allow guarded ben read/,
  );
  await expect(otherPage.getByText("Nothing needs you")).toBeVisible();
  await tap(button(page, "Retry"));
  await submit(page, "Retry");
  await expect(otherPage.getByRole("group", { name: "Approval for guarded" })).toContainText(
    "It acts as you.",
  );
  await expect(button(otherPage, "Allow to read")).toBeHidden();
  await tap(button(otherPage, "Allow once"));
  await expect(message(page, "at your service")).toBeVisible();

  await team.as("ada").call("agents.update", { agent: "guarded", provider: "openclaw" });
  await say(page, "@guarded again");
  await expect(button(otherPage, "Allow to write")).toBeVisible();
  await tap(button(otherPage, "Deny"));
  await expect(page.getByText(`${team.command} agent allow guarded ben full`).last()).toBeVisible();

  await team.as("ada").call("agents.update", { agent: "guarded", provider: "claude" });
  await say(page, "@guarded once more");
  await tap(button(otherPage, "Allow to read"));
  await expect(message(page, "at your service")).toHaveCount(2);
});

test("a person continues a chain whose budget is spent", async ({ page }) => {
  await Promise.all([
    team.addAgent("ada", "ping", "echo @pong"),
    team.addAgent("ben", "pong", "echo @ping"),
  ]);
  await team.visit(page, "ada", "loop");
  await say(page, "@ping begin");
  await expect(runOf(page, "ping").filter({ hasText: "Failed" })).toContainText("a new budget");
  await button(page, "Continue").click();
  await expect(page.getByRole("link", { name: "View all 6 replies" })).toBeVisible();
});

test("the monitor shows a command live as an EXEC node, with its output and exit code", async ({
  page,
}) => {
  await team.addAgent(
    "ada",
    "deploy",
    `echo '<img src=x>' >&2; until [ -e three ]; do sleep 0.05; done; exit 3`,
  );
  await team.visit(page, "ada", "graph");
  await sidebar(page).getByRole("link", { name: "Monitor" }).click();
  await team.as("ada").send({ channel: "graph", text: "@deploy to staging" });
  const exec = page.getByRole("button", { name: /^EXEC.*three/ });
  await expect(exec).toContainText("running");
  await expect(exec.locator("samp")).toHaveText("<img src=x>");
  await expect(page.getByRole("button", { name: "#graph" })).toContainText("@deploy to staging");
  team.openGate("three");
  await expect(exec).toContainText("exit 3");

  await page.reload();
  await exec.click();
  await expect(page.getByRole("dialog").locator("pre")).toHaveText([
    /^\$ sh -c .*exit 3'$/,
    "<img src=x>",
  ]);
  await expect(page.getByRole("dialog").locator("img")).toHaveCount(0);
});

test("a task moves across the board, and counts in the usage", async ({ page }) => {
  await team.addAgent("ben", "worker", "until [ -e four ]; do sleep 0.05; done; echo done");
  await team.visit(page, "ada");
  await sidebar(page).getByRole("link", { name: "Tasks", exact: true }).click();
  await button(page, "New task").click();
  await page.getByRole("dialog").getByLabel("Agent").selectOption({ label: "worker" });
  await submit(page, "Create task", { Title: "Sweep the yard" });
  await expect(page.getByRole("region", { name: "In progress" })).toContainText("Sweep the yard");
  team.openGate("four");
  await page.getByRole("region", { name: "Completed", exact: true }).getByRole("button").click();
  await expect(page.getByRole("list", { name: "Timeline" })).toContainText(
    /Created by ada.*Completed/,
  );
  await page.keyboard.press("Escape");

  await sidebar(page).getByRole("link", { name: "Usage" }).click();
  await expect(page.getByRole("row", { name: "worker" }).getByRole("cell").first()).toHaveText("1");
  await expect(page.getByRole("region", { name: "By person" })).toContainText("ada");
});

test("a hub that is killed mid-answer heals without a reload", async ({ page }) => {
  await team.visit(page, "ada", "restart");
  page.on("load", () => {
    throw new Error("the page was loaded again");
  });
  await say(page, "@slow go five");
  await expect(runOf(page, "slow")).toContainText("First half.");
  await team.stopHub("SIGKILL");
  await expect(page.getByText("Reconnecting to the hub")).toBeVisible();
  await say(page, "written in the dark");
  team.openGate("five");
  await team.startHub();

  await expect(message(page, "half").locator(".prose")).toHaveText("First half. Second half.");
  await expect(message(page, "written in the dark")).toBeVisible();
  await expect(page.getByRole("article")).toHaveCount(3);
  await expect(page.getByText("Reconnecting to the hub")).toBeHidden();
});

test("a page whose cursor has expired loads everything again", async ({ page }) => {
  await team.visit(page, "ada", "expired");
  await say(page, "before the gap");
  await expect(message(page, "before the gap")).toBeVisible();
  await page.route("**/api/hub.status*", (route) => route.abort());
  team.tunnel.cutConnections();
  await expect(page.getByText("Reconnecting to the hub")).toBeVisible();
  await team.as("ben").send({ channel: "expired", text: "in the gap" });
  await team.sql("UPDATE workspaces SET pruned_seq = last_seq");
  await page.unrouteAll();
  await expect(message(page, "in the gap")).toBeVisible();
  await team.as("ben").send({ channel: "expired", text: "after the gap" });
  await expect(page.getByRole("article")).toHaveText([
    /before the gap/,
    /in the gap/,
    /after the gap/,
  ]);
});

test("an agent whose machine is away is offline, and its run waits for that", async ({ page }) => {
  await team.visit(page, "ada", "away");
  await team.spoke("ben", "stop");
  await expect(sidebar(page).getByRole("button", { name: "slow" })).toContainText("Offline");
  await say(page, "@slow go six");
  await expect(runOf(page, "slow")).toContainText(/Queued until .* is back online/);
});
