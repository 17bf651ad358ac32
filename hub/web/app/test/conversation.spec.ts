import type { Page } from "@playwright/test";
import { button, message, runOf, sidebar, tap } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { DARK_PHONE, LOOKS, inspect } from "./inspect.js";
import { PlayedNode } from "./played-node.js";

const team = teamForThisFile();
let node: PlayedNode;

test.beforeAll(async () => {
  node = new PlayedNode(team, "builder");
  await Promise.all([node.join("ben"), team.addMember("cy", "admin")]);
});
test.afterAll(() => node.leave());

const ROUNDING = {
  text: "Where should the total be rounded?",
  options: [
    { label: "Once, on the sum", description: "Matches what the payment provider charges" },
    { label: "On each line", description: "Matches the printed receipt" },
  ],
};

const card = (page: Page) => page.getByRole("form", { name: "Question from builder" });
const record = (page: Page) => page.getByRole("group", { name: "Question from builder" });
const steerBox = (page: Page) => page.getByRole("textbox", { name: "Steer builder" });

async function start(channel: string, text = "fix the checkout test"): Promise<string> {
  return node.claim(await node.request("ada", channel, text));
}

async function answersOf(runId: string): Promise<string[][]> {
  const { questions } = await team.as("ada").call("questions.list", { runId });
  return questions.map(({ answers }) => answers);
}

test("the asker answers, and others see whom the run waits for", async ({ page, otherPage }) => {
  await team.visit(page, "ada", "rounding");
  await team.visit(otherPage, "ben", "rounding");
  const run = await start("rounding");
  await node.ask(run, ROUNDING);
  await expect(runOf(otherPage, "builder")).toContainText(/Waiting for ada to answer.*be rounded/);
  await expect(card(otherPage)).toHaveCount(0);
  await sidebar(otherPage).getByRole("link", { name: "Inbox", exact: true }).click();
  await expect(otherPage.getByRole("main")).toContainText(
    /builder waits for ada.*To answer a question/,
  );
  await sidebar(otherPage).getByRole("link", { name: "Monitor" }).click();
  await expect(otherPage.getByRole("main")).toContainText("for ada to answer");

  await expect(runOf(page, "builder")).toContainText("Waiting for your answer");
  await expect(button(card(page), "Answer")).toBeDisabled();
  await card(page).getByRole("textbox").fill("neither");
  await card(page).getByRole("radio", { name: "Once, on the sum" }).check();
  await inspect(page, "question", [...LOOKS, DARK_PHONE]);
  await button(card(page), "Answer").click();
  await expect(record(page)).toContainText("ada answered: Once, on the sum");
  expect(await answersOf(run)).toEqual([["Once, on the sum"]]);

  await node.complete(run, "The sum is rounded once.");
  await expect(message(page, "rounded once")).toContainText("ada answered");
  await inspect(page, "question-answered", [LOOKS[0], DARK_PHONE]);
  await page.reload();
  await page.getByTitle("Show the run").click();
  await expect(page.getByRole("dialog")).toContainText("ada answered: Once, on the sum");
});

test("questions are counted and announced, take several answers, and stay text", async ({
  page,
}) => {
  await page.addInitScript(() => {
    localStorage.setItem("spoke/notify", "true");
    document.hasFocus = () => false;
    const announce = function (title: string) {
      document.documentElement.dataset.notice = title;
    };
    Object.assign(window, { Notification: Object.assign(announce, { permission: "granted" }) });
  });
  await team.visit(page, "ada", "several");
  const run = await start("several");
  const markup = '<img src=x onerror="alert(1)"> **bold** [a](https://example.com)';
  const options = ["<b>cart</b>", "refunds", "tax"].map((label) => ({
    label,
    description: markup,
  }));
  await node.ask(run, { text: `${markup} \u202e`, options, multiple: true });
  await expect(page.locator("html")).toHaveAttribute(
    "data-notice",
    "builder has a question for you",
  );
  await sidebar(page).getByRole("link", { name: "Inbox 1 waiting" }).click();
  await expect(card(page).locator("legend")).toHaveText(`${markup} <U+202E>`);
  await expect(card(page).locator("fieldset").locator("img, b, strong, a")).toHaveCount(0);
  await card(page).getByRole("checkbox", { name: "tax" }).check();
  await card(page).getByRole("checkbox", { name: "<b>cart</b>" }).check();
  await card(page).getByRole("textbox").fill("and shipping");
  await inspect(page, "questions");
  await card(page).getByRole("textbox").press("Enter");
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  expect(await answersOf(run)).toEqual([["<b>cart</b>", "tax", "and shipping"]]);

  await page.goBack();
  await expect(record(page)).toContainText(markup);
  await expect(record(page).locator("img, b, a")).toHaveCount(0);
  await node.ask(run, { text: "Which branch?" });
  await card(page).getByRole("textbox").fill("half an answer");
  await team.sql("UPDATE questions SET expires_at = 0 WHERE status = 'pending'");
  await expect(record(page).last()).toContainText(/Which branch.*Expired.*half an answer/);
  await node.ask(run, { text: "May I go on?" });
  await expect(card(page)).toBeVisible();
  await button(page, "Stop").click();
  await expect(record(page).last()).toContainText(/May I go on.*Withdrawn/);
});

test("a correction shows whether it has arrived, and no typed text is lost", async ({
  page,
  otherPage,
}) => {
  await team.visit(page, "ada", "steer");
  const run = await start("steer");
  for (const [name, boxes] of [
    ["ben", 1],
    ["cy", 0],
  ] as const) {
    await team.visit(otherPage, name, "steer");
    await expect(runOf(otherPage, "builder")).toContainText("Working");
    await expect(steerBox(otherPage), name).toHaveCount(boxes);
  }
  await steerBox(page).fill("Leave the refund path alone.");
  await steerBox(page).press("Enter");
  await expect(message(page, "refund path")).toContainText("on its way to builder");
  await node.deliver(run, (await team.as("ada").run(run).get()).pendingCorrections[0] ?? "");
  await expect(message(otherPage, "refund path")).toContainText("Correction · reached builder");
  await steerBox(page).fill("And add a ");
  await inspect(page, "steering", [...LOOKS, DARK_PHONE]);

  await steerBox(page).press("End");
  await node.complete(run, "Fixed.");
  await expect(message(page, "Fixed.")).toContainText("The run has ended");
  await page.keyboard.type("test");
  await page.keyboard.press("Enter");
  await expect(message(page, "@builder And add a test")).toBeVisible();

  const { runs } = await team.as("ada").call("runs.list", { status: "queued" });
  await node.claim(runs[0]?.id ?? "");
  await steerBox(page).fill("Use the old fixture.");
  await steerBox(page).press("Enter");
  await expect(message(page, "old fixture")).toContainText("on its way");

  // The run ends while the next correction is under way.
  await page.route("**/api/runs.steer*", async (route) => {
    await team
      .as("ada")
      .run(runs[0]?.id ?? "")
      .cancel();
    await route.continue();
  });
  await steerBox(page).fill("One more thing.");
  await steerBox(page).press("Enter");
  await expect(message(page, "old fixture")).toContainText("never reached builder");
  await expect(page.getByRole("alert")).toContainText("already cancelled");
  await button(page, "Send as a reply").click();
  await expect(message(page, "@builder One more thing.")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test.describe("on phones", () => {
  test.use({ viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });

  test("a question, its answer and a correction survive a hub crash, once", async ({
    page,
    otherPage,
  }) => {
    await team.visit(page, "ada", "crash");
    await team.visit(otherPage, "ben", "crash");
    const run = await start("crash");
    await node.ask(run, ROUNDING);
    await expect(card(page)).toBeInViewport({ ratio: 1 });
    await card(page).getByText("On each line").tap();
    await steerBox(otherPage).fill("Mind the tax.");
    // The hub stores the correction, and dies before the page has its answer.
    await otherPage.route(
      "**/api/runs.steer*",
      async (route) => {
        await route.fetch();
        await team.stopHub("SIGKILL");
        await route.abort();
      },
      { times: 1 },
    );
    await Promise.all([
      otherPage.waitForEvent("requestfailed", (request) => request.url().includes("runs.steer")),
      button(otherPage, "Send the correction").tap(),
    ]);
    await steerBox(otherPage).fill("And the tip.");
    await button(otherPage, "Send the correction").tap();
    await expect(runOf(otherPage, "builder")).toContainText("And the tip. Waiting for the hub");
    await button(card(page), "Answer").tap();
    await expect(button(card(page), "Waiting for the hub")).toBeVisible();

    await team.startHub();
    await node.attach();
    await node.ask(run, ROUNDING);

    await expect(record(page)).toHaveText([/ada answered: On each line/]);
    await expect(message(page, "And the tip.")).toContainText("on its way");
    await expect(message(page, "Mind the tax.")).toHaveCount(1);
    expect(await answersOf(run)).toEqual([["On each line"]]);
    expect((await team.as("ada").run(run).get()).pendingCorrections).toHaveLength(2);
  });
});

test("the owner lets a request into their open terminal only on purpose", async ({ page }) => {
  await team.visit(page, "ben", "terminal");
  const run = await node.request("ada", "terminal", "what did you find in the logs?");
  await node.askToStart(run);
  const offer = button(page, "Allow in my open terminal…");
  await expect(offer).toBeVisible();
  await node.setConnected(false);
  await expect(offer).toBeHidden();
  await node.setConnected(true);
  await offer.waitFor();
  await inspect(page, "approval-live");
  await offer.click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/in the logs\?.*all of that terminal's permissions/);
  await inspect(page, "allow-live");

  await tap(button(dialog, "Allow in my terminal"));
  await expect(dialog.getByRole("checkbox")).toBeFocused();
  expect((await team.as("ben").run(run).get()).status).toBe("waiting");
  await dialog.getByRole("checkbox").check();
  await tap(button(dialog, "Allow in my terminal"));
  await expect(dialog).toBeHidden();
  expect((await team.as("ben").run(run).get()).approvedLive).toBe(true);
  await node.claim(run, true);
  await expect(runOf(page, "builder")).toContainText("In the open terminal");
  await node.complete(run, "Two timeouts.");
  await expect(message(page, "Two timeouts.")).toContainText("in the open terminal");
});
