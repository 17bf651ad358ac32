import { readFileSync } from "node:fs";
import { actOn, button, message, row, runOf, say, sidebar, submit, tap } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { FIX, SHOP } from "./shop.js";

const team = teamForThisFile();

test.beforeAll(() => team.commit(SHOP));

test("an answer shows its change, whose diff is text and can be downloaded", async ({ page }) => {
  await team.addIsolated("ben", "fixer", FIX);
  await team.visit(page, "ada", "fix");
  await say(page, "@fixer fix the failing test");
  const answer = message(page, "The tests pass now.");
  await expect(answer).toContainText(/7 files changed\s*\+3 −2.*and 2 more files/);
  await expect(answer).toContainText(/run by themselves: \.husky\/pre-commit/);
  await expect(answer).toContainText("isolated");
  const { runs } = await team.as("ada").call("runs.list", { agent: "fixer" });
  await expect(answer.locator(".copy-line")).toHaveText(
    `${team.command} change apply ${runs[0]?.id ?? ""}`,
  );

  const saving = page.waitForEvent("download");
  await answer.getByRole("link", { name: "Download" }).click();
  expect(readFileSync(await (await saving).path(), "utf8")).toContain("+  return round(sum(");

  await page.reload();
  await page.getByRole("link", { name: "Reply in thread" }).click();
  await button(page.getByRole("region", { name: "Thread", exact: true }), "View the diff").click();
  const diff = page.getByRole("list", { name: "Changed files" });
  await expect(diff.locator(".diff-head")).toHaveText([
    ".husky/pre-commit new+1 −0",
    "<b>.html new+1 −0",
    "check.sh now executable",
    "logo.bin new, binary",
    "total.js +1 −1",
    "unused.txt deleted+0 −1",
    "новое имя.txt renamed from old name.txt",
  ]);
  await expect(row(page, "total.js").locator(".removed")).toContainText("sum(lines.map(round))");
  await expect(row(page, "total.js").locator(".added")).toContainText("round(sum(lines))");
  await expect(diff).toContainText("<img src=x onerror=alert(1)>");
  await expect(diff.locator("img, b")).toHaveCount(0);
  await page.keyboard.press("Escape");

  await actOn(message(page, "fix the failing test").first(), "Delete");
  await submit(page, "Delete message");
  await expect(page.getByRole("group", { name: "Change by fixer" })).toHaveCount(0);
});

test("a run that failed or was stopped shows what it had changed", async ({ page }) => {
  await team.addIsolated("ben", "clumsy", "echo one > half.txt; exit 1");
  await team.addIsolated("ben", "endless", "echo two > begun.txt; echo Edited.; sleep 300");
  await team.visit(page, "ada", "unfinished");
  await say(page, "@clumsy try");
  await expect(runOf(page, "clumsy")).toContainText(/1 file changed.*half\.txt.*Failed/);
  await say(page, "@endless try");
  await expect(runOf(page, "endless")).toContainText(/Edited\..*Working.*Isolated/);
  await button(page, "Stop").click();
  await expect(runOf(page, "endless")).toContainText(/1 file changed.*begun\.txt.*Stopped/);
});

test("a change that never comes says so", async ({ page }) => {
  await team.spoke("desk", "join", await team.ownLink("ben"));
  await team.addIsolated("desk", "doomed", "echo Begun.; sleep 300");
  await team.visit(page, "ada", "lost");
  await say(page, "@doomed try");
  await expect(runOf(page, "doomed")).toContainText("Begun.");
  const { agents } = await team.as("ada").call("agents.list", {});
  const nodeId = agents.find(({ name }) => name === "doomed")?.nodeId ?? "";
  await team.as("ada").call("nodes.revoke", { nodeId });
  await expect(runOf(page, "doomed")).toContainText("No change came back. Its node has not said");
});

test("a long diff is shown a part at a time, and a huge one is only listed", async ({ page }) => {
  await team.addIsolated(
    "ben",
    "wordy",
    `read -r _ lines; seq "$lines" > long.txt; printf '%05000d' 0 > a-wide.txt; for i in $(seq 120); do echo "$i" > "part-$i"; done; echo "Wrote $lines."`,
  );
  await team.visit(page, "ada", "large");
  await say(page, "@wordy 20000");
  await button(message(page, "Wrote 20000."), "View the diff").click();
  const diff = page.getByRole("list", { name: "Changed files" });
  await expect(diff.locator(".diff-head")).toHaveCount(100);
  await expect(row(page, "a-wide.txt")).toContainText("and 4,000 more characters");
  const long = row(page, "long.txt");
  await expect(long.locator(".diff-line")).toHaveCount(0);
  await long.getByRole("button").click();
  await expect(long.locator(".diff-line")).toHaveCount(500);
  await button(long, "Show more of 20,000 lines").click();
  await expect(long.locator(".diff-line")).toHaveCount(1000);
  await button(diff, "Show more of 122 files").click();
  await expect(diff.locator(".diff-head")).toHaveCount(122);
  await page.keyboard.press("Escape");

  await say(page, "@wordy 400000");
  await button(message(page, "Wrote 400000."), "View the diff").click();
  await expect(page.getByRole("dialog")).toContainText(
    /too large to show here.*long\.txt.*and 22 more files/,
  );
});

test("an owner allows a person to write in a copy for the rest of a thread", async ({
  page,
  otherPage,
}) => {
  await team.addIsolated("ben", "lent", "echo more >> notes.txt && wc -l < notes.txt", "ask");
  await team.visit(page, "ada", "lend");
  await say(page, "@lent take a note");
  await expect(runOf(page, "lent")).toContainText("Waiting for ben");

  // This page has not loaded the run's channel.
  await team.visit(otherPage, "ben");
  await sidebar(otherPage)
    .getByRole("link", { name: /^Inbox/ })
    .click();
  const card = otherPage.getByRole("group", { name: "Approval for lent" });
  await expect(card).toContainText(/sandboxed copy.*runs commands.*returns a diff/);
  await expect(card).not.toContainText("acts as you");
  await card.getByLabel("Allow ada for the rest of this thread").check();
  await tap(button(card, "Allow to write"));
  await expect(message(page, "notes.txt")).toContainText("+1 −0");

  await page.getByRole("link", { name: "Reply in thread" }).click();
  const panel = page.getByRole("region", { name: "Thread", exact: true });
  await panel.getByRole("textbox", { name: "Reply in the thread" }).fill("and another");
  await panel.getByRole("textbox", { name: "Reply in the thread" }).press("Enter");
  await expect(panel).toContainText("+2 −0");
  await say(page, "@lent in a new thread");
  await tap(button(card, "Deny"));
});

test("a request that cannot be confined warns its owner, and promises no sandbox", async ({
  page,
}) => {
  await team.addCoder("ben", "loose");
  await team.spoke("ben", "agent", "edit", "loose", "--isolate", "others");
  await team.visit(page, "ben", "warn");
  await team.as("ada").send({ channel: "warn", text: "@loose look around" });
  const card = page.getByRole("group", { name: "Approval for loose" });
  await expect(card.locator(".notice")).toBeVisible();
  const { approvals } = await team.as("ben").call("approvals.list", {});
  const warning = approvals.find(({ agent }) => agent === "loose")?.warning ?? "a warning";
  await expect(card.locator(".notice")).toContainText(warning.replaceAll("`", "").slice(1));
  await expect(card).not.toContainText("sandboxed copy");
  await expect(card.locator(".primary")).toHaveText("Allow to read");
  await tap(button(card, "Deny"));
});

test("the list of agents tells each person what they may do, as that changes", async ({
  page,
  otherPage,
}) => {
  await team.addIsolated("ben", "shared", "true", "ask");
  for (const [each, name] of [
    [page, "ada"],
    [otherPage, "ben"],
  ] as const) {
    await team.visit(each, name);
    await each.goto(`${team.url}/w/main/people`);
  }
  const forAda = row(page.getByRole("main"), "shared");
  const forBen = row(otherPage.getByRole("main"), "shared");
  await expect(forAda).toContainText("Your requests wait for ben to approve. It works in a copy");
  await expect(forBen).toContainText("in your directory for you, and in a copy for others");
  await team.spoke("ben", "agent", "allow", "shared", "ada", "write");
  await expect(forAda).toContainText("You can ask it to read and edit. It works in a copy");
  await team.spoke("ben", "agent", "edit", "shared", "--isolate", "none");
  await expect(forAda).toContainText("You can run it. It works in ben's own directory.");
  await team.spoke("ben", "agent", "allow", "shared", "ada", "deny");
  await expect(forAda).toContainText("You cannot ask it.");
});
