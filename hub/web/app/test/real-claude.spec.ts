// The project's own copy of Claude Code, with a scratch home and the scripted model.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { button, go, message, say, tap } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";

const interop = fileURLToPath(new URL("../../../../node/providers/interop", import.meta.url));
const team = teamForThisFile();
let home: string;
let model: ChildProcess;

test.beforeAll(async () => {
  home = mkdtempSync(join(tmpdir(), "spoke-claude-"));
  const flags = [join(interop, "mock-model.mjs"), "--log", join(home, "requests")];
  const started = spawn(process.execPath, flags, { env: {} });
  model = started;
  const [line] = (await once(started.stdout, "data")) as [Buffer];
  team.variables = {
    HOME: home,
    PATH: `${process.env.SPOKE_BIN ?? ""}:${interop}/node_modules/.bin:/usr/bin:/bin`,
    ANTHROPIC_API_KEY: "fake-key-for-tests",
    ANTHROPIC_BASE_URL: line.toString().trim().replace("listening ", ""),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
  };
});

test.afterAll(async () => {
  await team.spoke("laptop", "stop");
  model.kill();
  rmSync(home, { recursive: true });
});

test("the page's own words lead from an empty workspace to an answer", async ({ page }) => {
  await team.commit({ "a.txt": "one\n" });
  await page.goto(await team.invite("--role", "admin"));
  await page.getByLabel("Your name").fill("cy");
  await button(page, "Join").click();
  const guide = page.getByRole("region", { name: "Add your first agent" });
  await button(guide, "Connect a machine").click();
  await team.paste("laptop", await guide.getByText(/^spoke join /).innerText());
  await expect(guide).toContainText("is connected");
  await team.paste("laptop", await guide.getByText(/^spoke .* agent add/).innerText());

  await say(page, "@builder hello");
  await expect(message(page, "Hello from the mock model.")).toBeVisible();

  await go(page, "/settings/instructions");
  await page.getByRole("textbox").fill("Always mention the walrus.");
  await button(page, "Save").click();
  await team.paste("laptop", await page.getByText(/instructions accept$/).innerText());
  await go(page, "/");
  await say(page, "@builder [[mock:say Noted.]]");
  await expect(page.getByText("Noted.", { exact: true })).toBeVisible();
  expect(readFileSync(join(home, "requests"), "utf8")).toContain("Always mention the walrus.");

  await team.paste("laptop", "spoke agent edit builder --owner read");
  const write = { file_path: join(team.project, "b.txt"), content: 'a "new"\nfile' };
  await say(page, `@builder [[mock:mcp Write ${JSON.stringify(write)}]]`);
  await expect(page.locator(".edit-line")).toHaveText(['+ a "new"', "+ file"]);
  await tap(button(page, "Deny"));
  await expect(page.getByText("Completed, 1 call denied")).toBeVisible();
});
