// What someone has typed stays in sight until they send or discard it.
import type { Route } from "@playwright/test";
import { actOn, button, composer, go, message, say, sidebar, submit } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { inspect } from "./inspect.js";

const team = teamForThisFile();

test("a message shows in a channel that could not load", async ({ page }) => {
  await team.as("ada").call("channels.create", { name: "unvisited" });
  await team.visit(page, "ada");
  await team.stopHub("SIGTERM");
  await sidebar(page).getByRole("link", { name: "unvisited" }).click();

  await say(page, "anyone there?");

  await expect(page.locator(".pending")).toContainText(/Waiting for the hub.*anyone there/);
  await team.startHub();
  await expect(message(page, "anyone there?")).toBeVisible();
});

test("a draft outlasts its thread and its channel", async ({ page }) => {
  await team.visit(page, "ben", "doomed");
  const ada = team.as("ada");
  const first = (await ada.send({ channel: "doomed", text: "soon gone" })).message;
  await composer(page).fill("for the channel");
  await go(page, `/c/${first.channelId}/${first.threadId}`);
  await page.getByLabel("Reply in the thread").fill("for the thread");
  const unsent = page.getByRole("group", { name: "Unsent text" });

  await ada.call("messages.delete", { messageId: first.id });
  await expect(unsent).toContainText("for the thread");
  await ada.call("channels.delete", { channel: "doomed" });
  await expect(unsent).toHaveText([/for the channel/, /for the thread/]);
  await inspect(page, "stranded");

  await go(page, "/inbox");
  await page.reload();
  await button(unsent.filter({ hasText: "for the thread" }), "Move to a message box").click();
  await page.getByRole("dialog").getByLabel("Channel").selectOption("#general");
  await submit(page, "Move");
  await expect(composer(page)).toHaveValue("for the thread");
});

test("a message that is too long goes back in the box", async ({ page }) => {
  await team.visit(page, "ada", "long");
  await say(page, `${"long ".repeat(60_000)}end`);

  await button(page, "Put back in the box").click();

  expect(await composer(page).inputValue()).toHaveLength(300_003);
  await expect(page.locator(".pending")).toBeHidden();
});

test("an edit outlasts a change of channel, and overwrites no other", async ({ page }) => {
  await team.visit(page, "ada", "edits");
  const { id } = (await team.as("ada").send({ channel: "edits", text: "first try" })).message;
  await actOn(message(page, "first try"), "Edit");
  const editor = page.getByLabel("Edit the message");
  await editor.fill("second try");

  await sidebar(page).getByRole("link", { name: "general" }).click();
  await sidebar(page).getByRole("link", { name: "edits" }).click();

  await expect(editor).toHaveValue("second try");
  await team.as("ada").call("messages.edit", { messageId: id, text: "from the phone" });
  await team.as("ada").send({ channel: "edits", text: "after that" });
  await expect(message(page, "after that")).toBeVisible();
  await editor.press("Escape");
  await submit(page, "Cancel");
  // The page itself saves again, at the moment when it tells of the other edit.
  await editor.evaluate((box: HTMLTextAreaElement) => {
    const observer = new MutationObserver(() => {
      if (!box.form?.querySelector("[role=alert]")) return;
      observer.disconnect();
      box.form.requestSubmit();
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("from the phone");
  await expect(button(page, "Save")).toBeEnabled();
  const stored = await team.as("ada").call("messages.get", { messageId: id });
  expect(stored.message.text).toBe("from the phone");
  await button(page, "Save").click();
  await expect(message(page, "second try")).toContainText("Edited");
});

test("Escape, Back and shortcuts leave a form that has been written in", async ({ page }) => {
  await team.visit(page, "ada");
  await go(page, "/tasks");
  await button(page, "New task").click();
  await page.getByLabel("Description").fill("a long description");

  await page.keyboard.press("Escape");
  await page.goBack();
  await page.keyboard.press("Control+k");

  await expect(page.getByText("Cancel discards")).toHaveCount(3);
  await expect(page.getByLabel("Description")).toHaveValue("a long description");
});

test("two tabs show one draft", async ({ page }) => {
  await team.visit(page, "ada", "tabs");
  await composer(page).fill("begun in the first");
  const second = await page.context().newPage();
  await second.goto(page.url());
  await expect(composer(second)).toHaveValue("begun in the first");

  await composer(second).fill("ended in the second");
  await expect(composer(page)).toHaveValue("ended in the second");
  await composer(page).press("Enter");

  await expect(message(second, "ended in the second")).toBeVisible();
  await expect(composer(second)).toHaveValue("");
});

test("Enter during an upload says why nothing is sent", async ({ page }) => {
  await team.visit(page, "ada", "uploads");
  const held = new Promise<Route>((resolve) => void page.route("**/api/artifacts?*", resolve));
  const file = { name: "big.txt", mimeType: "text/plain", buffer: Buffer.from("bytes") };
  await page.locator("input[type=file]").setInputFiles(file);

  await say(page, "with a file");

  await expect(page.getByText("a file is still being uploaded")).toBeVisible();
  await expect(composer(page)).toHaveValue("with a file");
  await (await held).continue();
  await button(page, "Send").click();
  await expect(message(page, "with a file")).toContainText("big.txt");
});
