import { message, say } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";

const team = teamForThisFile();

test("an open page starts afresh when the hub goes back to a backup", async ({ page }) => {
  const send = (text: string) => team.as("ben").call("messages.send", { channel: "general", text });
  await team.visit(page, "ada");
  await send("before the backup");
  await team.backUp();
  await send("after the backup");
  await expect(message(page, "after the backup")).toBeVisible();

  await team.restoreBackup();
  await send("in its place");

  await expect(message(page, "in its place")).toBeVisible();
  await expect(message(page, "before the backup")).toBeVisible();
  await expect(message(page, "after the backup")).toHaveCount(0);
  await say(page, "still signed in");
  await expect(message(page, "still signed in")).toBeVisible();
});
