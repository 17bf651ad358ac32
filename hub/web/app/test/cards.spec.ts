// A run's card says what happened, and its buttons do what they say.
import { button, go, message, runOf, say, sidebar, submit, tap } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { DARK_PHONE, LOOKS, inspect } from "./inspect.js";
import { PlayedNode } from "./played-node.js";
import { GATED } from "./team.js";

const team = teamForThisFile();
let played: PlayedNode;

test.beforeAll(async () => {
  await team.addCoder("ben", "coder");
  await team.addAgent("ben", "guarded", "cat", "ask");
  played = new PlayedNode(team, "played");
  await played.join("ben");
});
test.afterAll(() => played.leave());

const pending = async () => (await team.as("ben").call("approvals.list", {})).approvals;

async function denyAll() {
  for (const { id } of await pending())
    await team.as("ben").call("approvals.resolve", { approvalId: id, decision: "deny" });
}

test.afterEach(denyAll);

test("a tool call waits for a named person, and its denial outlasts a reload", async ({ page }) => {
  await team.visit(page, "ada", "denied");
  await say(page, "@coder run the tests");
  await expect(runOf(page, "coder")).toContainText(/Waits for ben to allow.*npm test/);

  await denyAll();

  const answer = message(page, "I may not run the tests");
  await expect(answer).toContainText(/ben denied.*npm test.*Completed, 1 call denied/);
  await page.reload();
  await expect(answer).toContainText(/ben denied.*npm test.*Completed, 1 call denied/);
  await inspect(page, "denied-call");
  await go(page, "/monitor");
  await expect(page.getByText("Completed, 1 call denied")).toBeVisible();
  await inspect(page, "denied-call-monitor");
});

test("a second tap does not answer the card that moves under it", async ({ page }) => {
  await team.visit(page, "ben");
  await go(page, "/approvals");
  const cards = page.getByRole("group", { name: "Approval for guarded" });
  for (const [index, text] of ["@guarded one", "@guarded two"].entries()) {
    await team.as("ada").send({ channel: "general", text });
    await expect(cards).toHaveCount(index + 1);
  }
  // The page itself taps again, at the moment when the second card takes the first one's place.
  await page.evaluate(() => {
    const observer = new MutationObserver(() => {
      const left = document.querySelectorAll<HTMLElement>(".approval .primary");
      if (left.length !== 1) return;
      observer.disconnect();
      left[0]?.click();
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });

  await tap(button(cards.first(), "Allow once"));

  await expect(page.getByText("had only just appeared or moved")).toBeVisible();
  expect(await pending()).toMatchObject([{ detail: "@guarded two" }]);
});

test("a second tap does not answer the card that a dialog uncovers", async ({ page }) => {
  await team.visit(page, "ben");
  await go(page, "/approvals");
  await team.as("ada").send({ channel: "general", text: "@guarded behind" });
  await expect(button(page, "Allow once")).toBeEnabled();
  await page.keyboard.press("Control+/");
  await expect(page.locator(".approval .primary")).toBeDisabled();
  await page.evaluate(() => {
    const observer = new MutationObserver(() => {
      if (document.querySelector(".backdrop")) return;
      observer.disconnect();
      document.querySelector<HTMLElement>(".approval .primary")?.click();
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });

  await button(page, "Close").click();

  await expect(page.getByText("had only just appeared or moved")).toBeVisible();
  expect(await pending()).toMatchObject([{ detail: "@guarded behind" }]);
});

test("the task board says that a completed task had a call denied", async ({ page }) => {
  await team.as("ada").call("tasks.create", { title: "Run the tests", agent: "coder" });
  await expect.poll(pending).toHaveLength(1);
  await denyAll();
  await team.visit(page, "ada", "board");

  await go(page, "/tasks");

  await expect(page.getByRole("button", { name: /Run the tests.*1 call denied/ })).toBeVisible();
});

test("an approval shows the files and the thread, and an edit as a diff", async ({ page }) => {
  await team.visit(page, "ben", "whole");
  const ada = team.as("ada");
  const { threadId } = (await ada.send({ channel: "whole", text: "wipe the disk" })).message;
  const file = await ada.upload("orders.txt", new Blob(["more"]));
  await ada.send({ channel: "whole", threadId, text: "@guarded as above", artifactIds: [file.id] });
  const run = await played.claim(await played.request("ada", "whole", "edit it"));
  const edit = { file_path: "a.ts", new_string: 'say("new");\nend();', old_string: 'say("old");' };
  await played.askToUse(run, "Edit", JSON.stringify(edit));
  await go(page, "/approvals");

  const toStart = page.getByRole("group", { name: "Approval for guarded" });
  await expect(toStart.getByRole("link", { name: /orders.txt/ })).toBeVisible();
  await toStart.getByText("It also gets 1 earlier message").click();
  await expect(toStart.getByText("wipe the disk")).toBeVisible();
  await expect(page.locator(".edit-line")).toHaveText([
    '- say("old");',
    '+ say("new");',
    "+ end();",
  ]);
  await inspect(page, "approval-in-full", [...LOOKS, DARK_PHONE]);
  await denyAll();
  await played.complete(run, "Left as it was.");
});

test("a run is not called stopped until its machine has said so", async ({ page }) => {
  await team.visit(page, "ada", "stop");
  const run = await played.claim(await played.request("ada", "stop", "work"));
  await expect(runOf(page, "played")).toContainText("Working");

  await button(page, "Stop").click();

  await expect(runOf(page, "played")).toContainText(/Stopping.*desk has not yet confirmed it/);
  await played.report(run, "assistant.delta", { delta: "" }, { status: "cancelled" });
  await expect(runOf(page, "played")).toContainText("Stopped");
});

test("a refusal of an agent's request names its people, and its fix works", async ({ page }) => {
  await team.addAgent("ada", "asker", "echo @closed hello");
  await team.addAgent("ben", "closed", "echo open now", "deny");
  await team.visit(page, "ada", "chain");
  await say(page, "@asker go");

  const card = runOf(page, "closed");
  await expect(card).toContainText("asker asked for ada.");
  await team.paste("ben", await card.locator("code").innerText());
  await say(page, "@asker again");
  await expect(message(page, "open now")).toBeVisible();
});

test("the monitor lists an old queued run, and a task says why it waits", async ({ page }) => {
  await team.addMember("cy", "member");
  await team.spoke("cy", "join", await team.ownLink("cy"));
  await team.addAgent("cy", "sleeper", "echo awake");
  await team.addAgent("ben", "quick", "true");
  await team.spoke("cy", "stop");
  const ada = team.as("ada");
  await ada.send({ channel: "general", text: "@sleeper wake up" });
  await ada.call("tasks.create", { title: "Get up", agent: "sleeper" });
  for (let n = 0; n < 31; n++) await ada.send({ channel: "@quick", text: "go" });
  await team.visit(page, "ada", "quiet");

  await go(page, "/monitor");
  await page.reload();
  await button(page, "Active").click();
  await expect(page.getByRole("button", { name: /^sleeper Queued/ }).first()).toBeVisible();
  await go(page, "/tasks");
  await page.getByRole("button", { name: /Get up.*is back online/ }).click();
  await expect(page.getByRole("dialog")).toContainText("is back online");
  await team.spoke("cy", "agent", "list");
  await expect(page.getByRole("region", { name: "Answer" })).toContainText("awake");
});

test("a command that failed with no exit code shows so, with clean output", async ({ page }) => {
  await team.visit(page, "ada", "output");
  const run = await played.claim(await played.request("ada", "output", "build"));
  const output = "\u001b]0;title\u0007 10%\r100%\r\n\u001b[31mbroken\u001b[0m";
  await played.report(run, "exec.started", { execId: "1", command: "make" });
  await played.report(run, "exec.output", { execId: "1", stream: "stdout", output });
  await played.report(run, "exec.completed", { execId: "1", exitCode: null, failed: true });

  await page.getByRole("button", { name: "EXEC make failed" }).click();

  expect(await page.locator(".terminal pre").last().textContent()).toBe("100%\nbroken");
  await played.complete(run, "It is broken.");
});

test("a loop ends in one card, a countdown ticks, and Back closes a dialog", async ({ page }) => {
  await team.addAgent("ada", "ping", "echo @pong @pang");
  for (const name of ["pong", "pang"]) await team.addAgent("ben", name, "echo @ping");
  await team.visit(page, "ben", "loop");
  const address = page.url();
  const { threadId } = (await team.as("ada").send({ channel: "loop", text: "@ping go" })).message;
  const stopped = async () =>
    (await team.as("ada").call("runs.list", { threadId, status: "failed" })).runs;
  await expect.poll(stopped).toHaveLength(2);
  await say(page, "all have ended");
  await expect(message(page, "all have ended")).toBeVisible();
  await expect(page.getByRole("article").filter({ hasText: "a new budget" })).toHaveCount(1);

  await team.as("ada").send({ channel: "loop", text: "@guarded please" });
  const countdown = page.getByText(/Expires in/);
  await expect(countdown).not.toHaveText(await countdown.innerText(), { timeout: 20_000 });

  await button(page, "Pinned messages").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(page.url()).toBe(address);
  await sidebar(page).getByRole("link", { name: "Tasks", exact: true }).click();
  await button(page, "New task").click();
  await page.keyboard.press("Escape");
  await page.goBack();
  await expect(page).toHaveURL(address);
});

test("Retry shows an edited request first, and goes with a deleted one", async ({ page }) => {
  await team.addAgent("ben", "fussy", "grep -q please && echo gladly");
  await team.visit(page, "ada", "retry");
  const ada = team.as("ada");
  const edited = (await ada.send({ channel: "retry", text: "@fussy now" })).message;
  await expect(runOf(page, "fussy")).toContainText("Failed");
  await ada.call("messages.edit", { messageId: edited.id, text: "@fussy please" });
  await tap(button(page, "Retry"));
  await expect(page.getByRole("dialog")).toContainText("@fussy please");
  await submit(page, "Retry");
  await expect(message(page, "gladly")).toBeVisible();

  const { threadId } = edited;
  const deleted = (await ada.send({ channel: "retry", threadId, text: "@fussy no" })).message;
  await expect(button(page, "Retry")).toBeVisible();
  await ada.call("messages.delete", { messageId: deleted.id });
  await expect(message(page, "@fussy no")).toBeHidden();
  await expect(button(page, "Retry")).toBeHidden();
});

test("Stop and Allow are plainly refused while the hub is down", async ({ page }) => {
  await team.addAgent("ben", "slow", GATED);
  await team.visit(page, "ben", "down");
  await page.setViewportSize({ width: 1280, height: 1200 });
  await say(page, "@slow gate");
  await expect(runOf(page, "slow")).toContainText("First half");
  await team.as("ada").send({ channel: "down", text: "@guarded please" });
  await expect(button(page, "Allow once")).toBeEnabled();
  await team.stopHub("SIGKILL");
  await expect(page.getByText("other steps have to wait")).toBeVisible();

  await button(runOf(page, "slow"), "Stop").click();
  await expect(page.getByText("that did not go through")).toHaveCount(1);
  await button(page, "Dismiss").click();
  await tap(button(page, "Allow once"));
  await expect(page.getByText("that did not go through")).toHaveCount(1);

  await team.startHub();
  team.openGate("gate");
  await expect(message(page, "Second half")).toBeVisible();
  expect(await pending()).toHaveLength(1);
});
