// Only what was on screen is read, and a link or a search leads to its message.
import { actOn, button, go, message, row, sidebar } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { DARK_PHONE, LOOKS, inspect } from "./inspect.js";

const team = teamForThisFile();

async function post(channel: string, text: string, threadId?: string) {
  return (await team.as("ben").send({ channel, text, threadId })).message;
}

async function fill(channel: string, messages: number) {
  for (let n = 1; n <= messages; n++) await post(channel, `filler ${String(n)}\n\nof\n\nlines`);
}

async function unreadIn(channelId: string) {
  const { unread } = await team.as("ada").call("unread.list", {});
  return unread.find((each) => each.channelId === channelId);
}

async function markAllRead(channel: string) {
  await team.as("ada").call("unread.mark", { channel, seq: Number.MAX_SAFE_INTEGER });
}

test("on a phone, a mention behind the open thread stays unread", async ({ page }) => {
  await page.setViewportSize(LOOKS[2]);
  await team.visit(page, "ada", "phone");
  const { channelId, threadId } = await post("phone", "the topic");
  await go(page, `/c/${channelId}/${threadId}`);
  await expect(page.getByText("No replies yet")).toBeVisible();

  await post("phone", "@ada over here");
  await post("phone", "a reply", threadId);

  await expect(page.getByText("1 reply")).toBeVisible();
  await expect.poll(() => unreadIn(channelId)).toMatchObject({ count: 1, mentions: 1 });
  await button(page, "Close the thread").click();
  await expect.poll(() => unreadIn(channelId)).toMatchObject({ count: 0, mentions: 0 });
});

test("a mention stays unread while only its heading shows", async ({ page }) => {
  await team.visit(page, "ada", "edge");
  await page.evaluate(() => {
    const cover = document.body.appendChild(document.createElement("div"));
    cover.style.cssText = "position: fixed; inset: 0; z-index: 99";
    cover.id = "cover";
  });
  const { channelId } = await post("edge", "@ada below the heading");
  await expect(page.getByRole("group", { name: "Unread messages" })).toBeVisible();
  const text = message(page, "below the heading").locator(".prose");

  // The cover now begins where the text does, and stays so for several of the page's looks.
  await text.evaluate(async (box) => {
    await new Promise((resolve) => setTimeout(resolve, 500));
    const top = `${String(box.getBoundingClientRect().top)}px`;
    document.getElementById("cover")?.style.setProperty("top", top);
    await new Promise((resolve) => setTimeout(resolve, 1500));
  });

  expect(await unreadIn(channelId)).toMatchObject({ mentions: 1 });
  await page.evaluate(() => document.getElementById("cover")?.remove());
  await expect.poll(() => unreadIn(channelId)).toMatchObject({ mentions: 0 });
});

test("a search hit opens in place each time, and leaves the newest unread", async ({ page }) => {
  await team.visit(page, "ada", "hits");
  await go(page, "/search?q=needle");
  const { channelId } = await post("hits", "the needle");
  await fill("hits", 110);
  await markAllRead("hits");
  await fill("hits", 3);
  await page.reload();

  const channel = page.getByRole("region", { name: "Messages in #hits" });
  for (let clicks = 0; clicks < 2; clicks++) {
    await page.getByRole("link", { name: "in #hits" }).click();
    await expect(message(channel, "the needle")).toBeInViewport();
    await expect(page.getByRole("group", { name: "Unread messages" })).toContainText("3 unread");
    await page.goBack();
  }
  expect(await unreadIn(channelId)).toMatchObject({ count: 3 });
});

test("a file is found by its name", async ({ page }) => {
  const ben = team.as("ben");
  const { id } = await ben.upload("q3-forecast.csv", new Blob(["1,2"]));
  await ben.send({ channel: "general", text: "here you are", artifactIds: [id] });
  await team.visit(page, "ada");

  await go(page, "/search?q=q3-forecast.csv");

  await expect(message(page, "here you are")).toContainText("q3-forecast.csv");
});

test("a mention far up holds its count, and the bar and the inbox lead to it", async ({ page }) => {
  await team.visit(page, "ada", "far");
  await go(page, "/people");
  const { channelId, threadId } = await post("far", "long ago");
  const plain = await post("far", "nothing for her");
  await markAllRead("far");
  await post("far", "@ada an afterthought", threadId);
  await fill("far", 110);
  await team.as("ben").call("messages.edit", { messageId: plain.id, text: "@ada after all" });

  await go(page, `/c/${channelId}`);
  await expect(message(page, "filler 110")).toBeVisible();
  await expect(page.getByRole("group", { name: "Unread messages" })).toContainText("2 mentions");
  await expect(page).toHaveTitle("(2) main · Spoke");
  await inspect(page, "unread");
  await page.getByRole("link", { name: "Jump to first unread" }).click();
  await expect(message(page, "an afterthought").last()).toBeInViewport();
  await expect.poll(async () => (await unreadIn(channelId))?.first?.threadId).not.toBe(threadId);

  await go(page, "/inbox");
  const later = await post("far", "@all one more");
  await expect(message(page.getByRole("region", { name: "Mentions" }), "one more")).toBeVisible();
  await inspect(page, "inbox", [...LOOKS, DARK_PHONE]);
  expect(await team.spoke("ada", "inbox")).toContain("one more");
  await team.as("ben").call("messages.delete", { messageId: later.id });
  await go(page, `/c/${channelId}`);
  await button(page, "Mark all as read").click();
  await expect(page).toHaveTitle("main · Spoke");
});

test("a change waits in the inbox until its diff is opened", async ({ page }) => {
  await team.commit({ "a.txt": "one\n" });
  await team.addIsolated("ben", "builder", "echo two >> a.txt; echo Written.");
  await team.visit(page, "ada", "changes");
  await team.as("ada").send({ channel: "changes", text: "@builder add a line" });

  const { channelId } = (await team.as("ada").call("runs.list", {})).runs[0] ?? { channelId: "" };
  await expect(message(page, "Written.")).toContainText("1 file changed");
  await expect.poll(() => unreadIn(channelId)).toMatchObject({ count: 0 });
  await page.reload();

  await sidebar(page).getByRole("link", { name: "Inbox 1 waiting" }).click();
  await inspect(page, "inbox-change");
  await button(row(page, "builder changed 1 file"), "View the diff").click();
  await page.keyboard.press("Escape");

  await expect(page.getByText("Nothing needs you")).toBeVisible();
});

test("a copied link has the public address, and outlasts signing in", async ({
  page,
  otherPage,
}) => {
  const { id } = await post("general", "worth a link");
  const direct = `http://127.0.0.1:${String(team.tunnel.hubPort)}`;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto((await team.ownLink("ada")).replace(team.url, direct));

  await actOn(message(page, "worth a link"), "Copy link");

  await expect(page.getByText("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(new RegExp(`^${team.url}/w/main/c/.*${id}$`));
  await otherPage.goto(link);
  await otherPage.getByLabel("Invite link").fill(await team.ownLink("ben"));
  await button(otherPage, "Continue").click();
  await expect(otherPage).toHaveURL(link);
  await expect(otherPage.locator(".sought")).toContainText("worth a link");
});

test("a deleted first message leaves a placeholder with its replies", async ({ page }) => {
  await team.visit(page, "ada", "heads");
  const first = await post("heads", "regretted");
  await post("heads", "unrelated");
  const reply = await post("heads", "a reply", first.threadId);
  await expect(message(page, "a reply")).toBeVisible();

  await team.as("ben").call("messages.delete", { messageId: first.id });

  const threads = [/^This message was deleted.*a reply/, /unrelated/];
  await expect(page.locator(".thread")).toHaveText(threads);
  await page.reload();
  await expect(page.locator(".thread")).toHaveText(threads);
  await inspect(page, "deleted-start");
  await team.as("ben").call("messages.delete", { messageId: reply.id });
  await expect(page.locator(".thread")).toHaveText([/unrelated/]);
});
