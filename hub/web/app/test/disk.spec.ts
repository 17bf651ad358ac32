import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { message, say } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";

test.skip(
  spawnSync("unshare", ["--map-root-user", "--mount", "true"]).status !== 0,
  "this system gives a test no mounts of its own",
);

const team = teamForThisFile();

test("a banner names the hub's full disk until there is room again", async ({ page }) => {
  const filler = `${await team.moveToSmallDisk()}/filler`;
  await team.visit(page, "ada");
  const banner = page.getByRole("status").getByText("The hub's disk is full.");
  await expect(banner).toHaveCount(0);

  expect(() => writeFileSync(filler, Buffer.alloc(16 * 1024 * 1024))).toThrow("ENOSPC");
  const large = { channel: "general", text: ".".repeat(250 * 1024) };
  const outcome = () =>
    team
      .as("ben")
      .call("messages.send", large)
      .then(() => "stored", String);
  await expect.poll(outcome, { intervals: [0] }).toContain("disk is full");
  await expect(banner).toBeVisible();

  rmSync(filler);
  await say(page, "room again");
  await expect(message(page, "room again")).toBeVisible();
  await expect(banner).toHaveCount(0);
});
