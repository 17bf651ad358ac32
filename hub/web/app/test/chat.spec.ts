import { readFileSync } from "node:fs";
import { installLine } from "../src/people/install-line.js";
import {
  actOn,
  button,
  choose,
  composer,
  message,
  pressTool,
  row,
  say,
  sidebar,
  submit,
} from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";

const team = teamForThisFile();

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

test("an invite link leads to a name, the workspace and a first machine", async ({
  page,
  otherPage,
}) => {
  const link = await team.invite();
  await page.goto(link);
  await expect(page.getByText(`spoke join '${link}'`)).toBeVisible();
  await page.getByLabel("Your name").fill("ada");
  await button(page, "Join").click();
  await expect(page.getByRole("alert")).toHaveText("The name ada is taken. ada-2 is free.");
  await page.getByLabel("Your name").fill("Cy B");
  await expect(page.getByLabel("Your name")).toHaveValue("cy-b");
  await button(page, "Join").click();

  const guide = page.getByRole("region", { name: "Add your first agent" });
  await expect(guide).toContainText(`${team.command} agent add builder --provider claude`);
  await button(guide, "Connect a machine").click();
  const line = await guide.getByText(/^spoke join /).innerText();
  await team.spoke("laptop", "join", line.split("'")[1] ?? "");
  await expect(guide).toContainText("is connected");
  await sidebar(page).getByRole("link", { name: "Who is here" }).click();
  await expect(
    page
      .getByRole("region", { name: "Machines" })
      .getByRole("listitem")
      .filter({ has: page.getByText("cy-b", { exact: true }) }),
  ).toContainText("Online");

  await otherPage.goto(link);
  await expect(otherPage.getByText("The invite has already been used")).toBeVisible();
});

test("the join page has the install commands that spoke invite prints", async ({ page }) => {
  await team.spoke("admin", "join", await team.invite("--role", "admin"), "--name", "inviter");
  const printed = JSON.parse(await team.spoke("admin", "--json", "invite")) as {
    url: string;
    install: string;
    installOnWindows: string;
  };
  await page.goto(printed.url);
  await expect(page.getByText(printed.install, { exact: true })).toBeVisible();
  await button(page, "Windows").click();
  await expect(page.getByText(printed.installOnWindows, { exact: true })).toBeVisible();
});

test("a link is pinned as its address needs, and its secrets stay out of the request", () => {
  const [key, given] = ["-".repeat(43), "_".repeat(43)];
  const fragment = `/join#spi_a.${key}.${given}~device.secret`;
  const pins = `'sha256//${"+".repeat(43)}=;sha256//${"/".repeat(43)}='`;
  const fetchOf = (base: string) => installLine("posix", base + fragment).split(" | sh ")[0];

  expect(fetchOf("https://a.trycloudflare.com")).toBe(
    "curl -fsS 'https://a.trycloudflare.com/install.sh'",
  );
  expect(fetchOf("https://[::1]:7443")).toBe(
    `curl -fsSk --pinnedpubkey ${pins} 'https://[::1]:7443/install.sh'`,
  );
  expect(fetchOf("https://hub.test")).toBe(
    `sh -c 'curl -fsk --pinnedpubkey "$1" "$0" || curl -fsS "$0"' 'https://hub.test/install.sh' ${pins}`,
  );
});

test("spoke open signs in, and one browser switches between workspaces", async ({ page }) => {
  await page.goto(await team.spoke("ben", "open", "--print"));
  await say(page, "said in main");
  await expect(message(page, "said in main")).toContainText("ben");

  await button(page, "Workspace main").click();
  await choose(page, "Join another workspace");
  await submit(page, "Continue", { "Invite link": await team.invite("--workspace", "lab") });
  await page.getByLabel("Your name").fill("benji");
  await button(page, "Join").click();
  await say(page, "said in lab");
  await expect(page.getByRole("article")).toHaveText([/benji.*said in lab/]);

  await button(page, "Workspace lab").click();
  await choose(page, "Switch to main");
  await expect(message(page, "said in main")).toBeVisible();
  await button(page, "Workspace main").click();
  await choose(page, "Sign out");
  await submit(page, "Sign out");
  await expect(message(page, "said in lab")).toBeVisible();
  await page.goto(`${team.url}/w/main`);
  await expect(page.getByRole("heading", { name: "You are signed out" })).toBeVisible();
});

test("an invite link is taken as it was pasted, unless it is cut short", async ({ page }) => {
  const link = await team.invite();
  const offered = page.getByText(`spoke join '${link}'`, { exact: true });
  for (const rest of [".", "%22).", "';id"]) {
    await page.goto("about:blank");
    await page.goto(link + rest);
    await expect(offered).toBeVisible();
  }

  await page.goto("about:blank");
  await page.goto(link.slice(0, -1));
  await expect(page.getByRole("heading", { name: "This link is incomplete" })).toBeVisible();
  await page.getByLabel("Invite link").fill(`${link}.cut`);
  await button(page, "Continue").click();
  await expect(page.getByRole("alert")).toContainText("not a whole invite link");
  await page.getByLabel("Invite link").fill(` Join at “${link}”. `);
  await button(page, "Continue").click();
  await expect(offered).toBeVisible();
});

test("others see a message being edited, reacted to, pinned, forwarded and deleted", async ({
  page,
  otherPage,
}) => {
  await team.visit(page, "ada", "changes");
  await team.visit(otherPage, "ben", "changes");
  await say(page, "**plan** one\n```js\nconst a = 1;\n```\n- [x] built\n- [ ] shipped");
  await expect(message(otherPage, "plan one").locator(".hljs-keyword")).toHaveText("const");
  await expect(row(otherPage, "built").getByRole("img")).toHaveAccessibleName("Done");
  await expect(row(otherPage, "shipped").getByRole("img")).toHaveAccessibleName("To do");

  await expect(message(page, "plan one")).toBeVisible();
  await composer(page).press("ArrowUp");
  await page.getByLabel("Edit the message").fill("plan two");
  await page.keyboard.press("Enter");
  const seen = message(otherPage, "plan two");
  await expect(seen).toContainText("Edited");

  await pressTool(seen, "Add a reaction");
  await button(otherPage, "🎉").click();
  await expect(button(page, "🎉 1")).toHaveAttribute("title", "ben");

  await actOn(seen, "Pin");
  await button(page, "Pinned messages").click();
  await expect(page.getByRole("dialog")).toContainText("plan two");
  await page.keyboard.press("Escape");

  await actOn(seen, "Forward");
  await otherPage.getByRole("dialog").getByLabel("To").selectOption({ label: "#general" });
  await submit(otherPage, "Forward");
  await actOn(message(page, "plan two"), "Delete");
  await submit(page, "Delete message");
  await expect(seen).toBeHidden();
  await sidebar(otherPage).getByRole("link", { name: "general" }).click();
  await expect(seen).toContainText("Forwarded from ada");
});

test("a thread shows its latest replies in the channel, and all in its panel", async ({ page }) => {
  await team.visit(page, "ada", "threads");
  const ben = team.as("ben");
  const { threadId, id } = (await ben.send({ channel: "threads", text: "the question" })).message;
  await Promise.all(
    Array.from({ length: 60 }, (_, n) =>
      ben.send({ channel: "threads", threadId, text: `reply ${n}` }),
    ),
  );
  await page.getByRole("link", { name: "View all 60 replies" }).click();
  const panel = page.getByRole("region", { name: "Thread", exact: true });
  await button(panel, "Show earlier replies").click();
  await expect(panel.getByRole("article")).toHaveCount(61);
  await panel.getByRole("textbox").fill("the last word");
  await panel.getByRole("textbox").press("Enter");
  await expect(panel.getByText("61 replies")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("article")).toHaveText([
    /the question/,
    /reply/,
    /reply/,
    /the last word/,
  ]);

  await ben.call("messages.delete", { messageId: id });
  await expect(message(page, "the question")).toBeHidden();
  await expect(page.getByRole("link", { name: "View all 61 replies" })).toBeVisible();
});

test("a reply that is being edited stays while newer ones arrive", async ({ page }) => {
  await team.visit(page, "ada", "busy");
  const ben = team.as("ben");
  const { threadId } = (await ben.send({ channel: "busy", text: "the question" })).message;
  await team.as("ada").send({ channel: "busy", threadId, text: "my guess" });
  await actOn(message(page, "my guess"), "Edit");
  await page.getByLabel("Edit the message").fill("my answer");
  for (const text of ["one", "two", "three"]) await ben.send({ channel: "busy", threadId, text });
  await expect(message(page, "three")).toBeVisible();
  await expect(page.getByLabel("Edit the message")).toHaveValue("my answer");
});

test("unread counts follow what has been read, and a mention notifies", async ({ page }) => {
  await page.addInitScript(() => {
    document.hasFocus = () => sessionStorage.getItem("away") === null;
    class Recorded {
      static permission = "granted";
      static requestPermission = () => Promise.resolve("granted");
      onclick = null;
      constructor(title: string, { body }: { body: string }) {
        sessionStorage.setItem(
          "shown",
          `${sessionStorage.getItem("shown") ?? ""}[${title}: ${body}]`,
        );
      }
    }
    Object.assign(window, { Notification: Recorded });
  });
  await team.visit(page, "ada", "news");
  await sidebar(page)
    .getByRole("link", { name: /Settings$/ })
    .click();
  await button(page, "On").click();
  await expect(button(page, "On")).toHaveAttribute("aria-pressed", "true");
  await page.evaluate(() => sessionStorage.setItem("away", ""));
  for (const text of ["for nobody", "for @ada"])
    await team.as("ben").send({ channel: "news", text });
  const link = sidebar(page).getByRole("link", { name: "news" });
  await expect(link).toHaveAccessibleName("news 2 unread");
  await expect(page).toHaveTitle("(1) main · Spoke");
  expect(await page.evaluate(() => sessionStorage.getItem("shown"))).toBe(
    "[ben in #news: for @ada]",
  );

  await page.evaluate(() => sessionStorage.removeItem("away"));
  await link.click();
  await expect(page).toHaveTitle("main · Spoke");
  await page.goto(`${team.url}/w/main/people`);
  await expect(link).toHaveAccessibleName("news");

  await button(row(page, "ben"), "Message ben").click();
  await say(page, "just between us");
  await expect(message(page, "just between us")).toBeVisible();
  expect((await team.as("ben").call("messages.list", { channel: "@ada" })).messages).toHaveLength(
    1,
  );
});

test("files are picked, pasted and dropped, and come back whole", async ({ page }) => {
  await team.visit(page, "ada", "files");
  await page.locator("input[type=file]").setInputFiles({
    name: "trace.log",
    mimeType: "text/plain",
    buffer: Buffer.from("line one\n"),
  });
  await composer(page).evaluate((area, pixel) => {
    const holding = (file: File) => {
      const data = new DataTransfer();
      data.items.add(file);
      return data;
    };
    const png = new File([Uint8Array.from(atob(pixel), (c) => c.charCodeAt(0))], "shot.png", {
      type: "image/png",
    });
    area.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData: holding(png) }));
    area.dispatchEvent(
      new DragEvent("drop", { bubbles: true, dataTransfer: holding(new File(["x"], "notes.txt")) }),
    );
  }, PIXEL);
  await expect(page.getByRole("button", { name: /^Remove / })).toHaveCount(3);
  await button(page, "Send").click();

  const sent = message(page, "Shared 3 files.");
  await expect(sent.getByRole("img", { name: "shot.png" })).toHaveJSProperty("naturalWidth", 1);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    sent.getByRole("link", { name: "trace.log" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe("line one\n");
});

test("the keyboard reaches a channel, a search and its result", async ({ page }) => {
  await team.visit(page, "ada", "archive");
  await team.as("ben").send({ channel: "archive", text: "the **zeppelin** has landed" });
  const jump = async (text: string) => {
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox").fill(text);
    await expect(page.getByRole("option", { selected: true })).toContainText(text);
    await page.keyboard.press("Enter");
  };
  await jump("gener");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("general");
  await expect(composer(page)).toBeFocused();
  await page.keyboard.press("Alt+ArrowUp");
  await expect(page.getByRole("heading", { level: 1 })).not.toHaveText("general");

  await jump("zeppelin");
  await expect(page.locator("mark")).toHaveText("zeppelin");
  await expect(page.locator(".excerpt")).toHaveText("the zeppelin has landed");
  await page.getByRole("link", { name: "#archive" }).press("Enter");
  await expect(page.getByRole("region", { name: "Thread", exact: true })).toContainText(
    "the zeppelin has landed",
  );
});

test("a draft and an unsent message outlast a lost link and a reload", async ({ page }) => {
  await team.visit(page, "ada", "offline");
  // The hub stores the message, and neither its answer nor its event gets through.
  await page.routeWebSocket(/\/ws/, (socket) => socket.close());
  await page.reload();
  await page.route("**/api/messages.send*", async (route) => {
    await route.fetch();
    await route.abort();
  });
  const lost = page.waitForEvent("requestfailed", (request) =>
    request.url().includes("messages.send"),
  );
  await say(page, "stored already");
  await lost;
  await say(page, "never left");
  await composer(page).fill("half a thought");
  await expect(page.getByText("Waiting for the hub")).toHaveCount(2);
  const [context, url] = [page.context(), page.url()];
  await page.unrouteAll({ behavior: "ignoreErrors" }).then(() => page.close());

  const again = await context.newPage();
  await again.goto(url);
  await expect(composer(again)).toHaveValue("half a thought");
  await expect(message(again, "never left")).toBeVisible();
  await expect(again.getByRole("article")).toHaveText([/stored already/, /never left/]);
  expect(
    (await team.as("ada").call("messages.list", { channel: "offline" })).messages,
  ).toHaveLength(2);
  await sidebar(again).getByRole("link", { name: "general" }).click();
  await expect(sidebar(again).getByRole("link", { name: "offline has a draft" })).toBeVisible();
});
