import { button, message, say, sidebar } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { inspect } from "./inspect.js";

const team = teamForThisFile();

test.beforeAll(async () => {
  await team.commit({ "a.txt": "one\n" });
  await team.addIsolated("ben", "builder", "echo two >> a.txt; echo Written.");
});

test("a DM is handed over with its change", async ({ page }) => {
  await team.addIsolated("ben", "reviewer", "echo It ends with $(tail -1 a.txt).");
  await team.visit(page, "ada");
  await sidebar(page).getByRole("button", { name: "builder" }).click();
  await say(page, "Add a line");

  await button(page, "Hand over").first().click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("which its owner can read");
  await dialog.getByLabel("Request").fill("Check it");
  await inspect(page, "hand-over");
  await button(dialog, "Hand over").click();

  await expect(message(page, "It ends with two.").first()).toBeVisible();
  await inspect(page, "handed-over");
});

test("a task shows what it waits for, then its answer and its change", async ({ page }) => {
  const ada = team.as("ada");
  const { task } = await ada.call("tasks.create", { title: "Agree on the API" });
  await team.visit(page, "ada");
  await sidebar(page).getByRole("link", { name: "Tasks" }).click();
  await expect(page.getByText("Agree on the API")).toBeVisible();
  await button(page, "New task").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Title").fill("Build it");
  await dialog.getByLabel("Agent").selectOption("builder");
  await dialog.getByLabel("Waits for").selectOption("Agree on the API");
  await button(dialog, "Create task").click();
  const card = page.getByRole("button", { name: /Build it/ });
  await expect(card).toContainText("Waiting");

  await ada.call("tasks.cancel", { taskId: task.id });
  await expect(card).toContainText("Held back");
  await card.click();
  await ada.call("tasks.retry", { taskId: task.id });
  const { lease } = await ada.call("tasks.claim", { taskId: task.id });
  await ada.call("tasks.complete", { taskId: task.id, lease: lease ?? "" });

  await expect(dialog.getByRole("region", { name: "Answer" })).toContainText("Written.");
  await expect(dialog).toContainText("a.txt");
  await inspect(page, "task-with-change");
});
