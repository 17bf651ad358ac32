import { button, choose, message, row, sidebar } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { LOOKS, inspect } from "./inspect.js";

const team = teamForThisFile();

test("a schedule is made, run now, paused and deleted", async ({ page }) => {
  await team.addAgent("ben", "reviewer", "echo Nothing changed.");
  await team.visit(page, "ben");
  await sidebar(page).getByRole("link", { name: "Triggers" }).click();
  await button(page, "New trigger").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name", { exact: true }).fill("morning");
  await dialog.getByLabel("Request").fill("Review what changed");
  await dialog.getByLabel("Agent").selectOption("reviewer");
  await dialog.getByLabel("Schedule", { exact: true }).fill("30 25 * * *");
  await expect(dialog.getByRole("status")).toContainText("for the hour");
  await dialog.getByLabel("Schedule", { exact: true }).fill("30 8 29 2 *");
  await expect(dialog.getByRole("status")).toContainText("Feb 29");
  await inspect(page, "new-trigger", LOOKS);
  await button(dialog, "Create trigger").click();

  const morning = row(page, "morning");
  await expect(morning).toContainText("next Feb 29");
  await button(morning, "Run now").click();
  await expect(dialog).toContainText("Nothing changed.");
  await page.keyboard.press("Escape");
  await inspect(page, "triggers", LOOKS);
  await button(morning, "Pause").click();
  await expect(morning).toContainText("Paused");
  await expect(morning).not.toContainText("next");
  await button(morning, "Deliveries").click();
  await expect(row(dialog, "manual")).toContainText("Completed");
  await page.keyboard.press("Escape");

  await button(morning, "Actions for morning").click();
  await choose(page, "Delete");
  await button(dialog, "Delete").click();
  await expect(page.getByText("No triggers yet")).toBeVisible();
  await sidebar(page).getByRole("link", { name: "general" }).click();
  await expect(message(page, "Review what changed").first()).toContainText("trigger");
});

test("a webhook's secret is shown once, and its deliveries as they come", async ({ page }) => {
  await team.addAgent("ben", "builder", "cat");
  await team.visit(page, "ada");
  await sidebar(page).getByRole("link", { name: "Triggers" }).click();
  await button(page, "New trigger").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name", { exact: true }).fill("ci");
  await dialog.getByLabel("Started by").selectOption("GitLab");
  await dialog.getByLabel("Filter").fill("object_attributes.status=failed");
  await dialog.getByLabel("Request").fill("Fix the pipeline");
  await dialog.getByLabel("Agent").selectOption("builder");
  await button(dialog, "Create trigger").click();
  await expect(dialog).toContainText("not shown again");
  const [url = "", secret = ""] = await dialog.locator("code").allTextContents();
  await page.keyboard.press("Escape");
  await button(row(page, "GitLab"), "Deliveries").click();

  for (const status of ["success", "failed"]) {
    await page.request.post(team.url + new URL(url).pathname, {
      headers: { "x-gitlab-token": secret },
      data: { object_kind: "pipeline", object_attributes: { status } },
    });
  }

  await expect(row(dialog, "Ignored")).toContainText("does not match");
  await expect(row(dialog, "Show the run")).toContainText("Waiting");
  await expect(dialog).not.toContainText(secret);
  await inspect(page, "deliveries", LOOKS);
});

test("an admin adds and removes an outgoing webhook", async ({ page }) => {
  await team.visit(page, "ada");
  await sidebar(page).getByRole("link", { name: "Triggers" }).click();
  await button(page, "New webhook").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("URL").fill(team.url);
  await button(dialog, "Add webhook").click();
  await expect(dialog.getByRole("alert")).toContainText("public address");

  // No run ends while it is there, so nothing is sent to it.
  await dialog.getByLabel("URL").fill("https://chat.invalid/hook");
  await button(dialog, "Add webhook").click();
  await expect(dialog).toContainText("whsec_");
  await page.keyboard.press("Escape");
  await button(row(page, "chat.invalid"), "Remove").click();
  await button(dialog, "Remove").click();
  await expect(page.getByText("No outgoing webhooks")).toBeVisible();
});
