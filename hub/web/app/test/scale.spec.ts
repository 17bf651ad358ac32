import type { Page } from "@playwright/test";
import { button, composer, message, sidebar } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { timeFrames } from "./frames.js";

const team = teamForThisFile();

const MOST_ROWS = 120;

function requests(): string[] {
  return team.tunnel.seen.filter((request) => request.includes("/api/"));
}

/** The numbers of the messages that are drawn. */
async function drawn(page: Page): Promise<number[]> {
  return (await page.locator("article .prose").allTextContents()).map((text) =>
    Number(/\d+/.exec(text)?.[0]),
  );
}

function expectUnbroken(numbers: number[]): void {
  expect(numbers.length).toBeLessThan(MOST_ROWS);
  expect(numbers).toEqual(numbers.map((_, index) => (numbers[0] ?? 0) + index));
}

test.beforeAll(async () => {
  await team.as("ada").call("channels.create", { name: "big" });
  await team.as("ada").send({ channel: "big", text: "needle 0" });
  await expect.poll(() => team.sql("SELECT indexed_seq > 0 FROM workspaces")).toContain("1");
  await team.stopHub("SIGTERM");
  await team.sql(`
    WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 100000)
    INSERT INTO messages (position, id, channel, author, starts_thread, was_first, posted_as,
                          created_at, text)
    SELECT w.last_seq + n, 'msg_' || n, m.channel, m.author, 1, 1, m.posted_as, m.created_at,
           'Message **' || n || '** of many'
    FROM counter, messages m, workspaces w;
    UPDATE workspaces SET last_seq = last_seq + 100000, indexed_seq = last_seq + 100000`);
  await team.startHub();
});

test("a channel of 100,000 messages opens with one page, and scrolls in a bounded window", async ({
  page,
}) => {
  await team.visit(page, "ben");
  const before = requests().length;
  const opened = await timeFrames(page, "Opening");
  await sidebar(page).getByRole("link", { name: "big" }).click();
  await expect(message(page, "Message 100000 ")).toBeInViewport();
  await opened();
  const pagesRead = () =>
    requests()
      .slice(before)
      .filter((request) => request.includes("threads.list")).length;
  expect(pagesRead()).toBe(1);
  expectUnbroken(await drawn(page));

  const scroller = page.getByRole("region", { name: "Messages in #big" });
  const scrollUntil = async (delta: number, arrived: (numbers: number[]) => boolean) => {
    await scroller.hover();
    const step = async () => {
      await page.mouse.wheel(0, delta);
      return arrived(await drawn(page));
    };
    await expect.poll(step, { intervals: [20], timeout: 200_000 }).toBe(true);
    expectUnbroken(await drawn(page));
  };
  const scrolled = await timeFrames(page, "Scrolling back through 600");
  await scrollUntil(-900, ([first = Infinity]) => first < 99_400);
  await scrolled();
  // 600 rows would be taller than this, so those at the far end have been let go.
  expect(await scroller.evaluate((box) => box.scrollHeight)).toBeLessThan(12_000);
  expect(pagesRead()).toBeLessThan(20);
  await scrollUntil(900, (numbers) => numbers.includes(100_000));
});

test("a search result opens the channel at its far end, and the way back is one press", async ({
  page,
}) => {
  await team.visit(page, "ben", "big");
  await button(page, "Search this channel").click();
  await page.getByRole("searchbox").fill("needle");
  await page.getByRole("link", { name: "#big" }).click();
  const channel = page.getByRole("region", { name: "Messages in #big" });
  await expect(channel.getByText("needle 0")).toBeInViewport();
  await button(page, "Jump to latest").click();
  await expect(channel.getByText("Message 100000 ")).toBeInViewport();
});

test("a burst of 1,000 draws few rows, makes few requests and leaves typing alone", async ({
  page,
}) => {
  await team.visit(page, "ben", "burst");
  await page.evaluate(() => {
    const count = () =>
      Math.max(Number(sessionStorage.getItem("rows")), document.querySelectorAll("article").length);
    new MutationObserver(() => sessionStorage.setItem("rows", String(count()))).observe(
      document.body,
      { childList: true, subtree: true },
    );
  });
  const before = requests().length;
  const started = Date.now();
  const shown = await timeFrames(page, "A burst of 1,000");
  // One frame of requests is the fastest way to post.
  await page.evaluate(() => {
    const socket = new WebSocket(
      `ws://${location.host}/ws?pageKey=${String(localStorage.getItem("spoke/page-key"))}`,
    );
    const frames = Array.from({ length: 1000 }, (_, n) => ({
      type: "req",
      id: String(n),
      method: "messages.send",
      params: { channel: "burst", text: `Burst **${n + 1}**.` },
    }));
    socket.onopen = () => socket.send(JSON.stringify(frames));
  });
  await composer(page).fill("a\ntall\ndraft\n\n");
  await composer(page).pressSequentially("typed meanwhile");
  await expect(message(page, "Burst 1000.")).toBeInViewport({ timeout: 200_000 });
  await shown();
  await expect(composer(page)).toHaveValue("a\ntall\ndraft\n\ntyped meanwhile");
  expectUnbroken(await drawn(page));
  expect(Number(await page.evaluate(() => sessionStorage.getItem("rows")))).toBeLessThan(MOST_ROWS);
  // Requests are paced by the clock, so a slow machine is allowed more of them.
  expect(requests().length - before).toBeLessThan(20 + (3 * (Date.now() - started)) / 1000);
});

test("new messages do not move what someone is reading further up", async ({ page }) => {
  await team.visit(page, "ben", "big");
  await expect(message(page, "Message 100000 ")).toBeInViewport();
  await button(page, "Mark all as read").click();
  await page.getByRole("region", { name: "Messages in #big" }).hover();
  await page.mouse.wheel(0, -500);
  await expect(message(page, "Message 100000 ")).not.toBeInViewport();
  await team.as("ada").send({ channel: "big", text: "Message 100001" });
  await expect(page.getByRole("link", { name: "big 1 unread" })).toBeVisible();
  await expect(message(page, "Message 99970 ")).toBeInViewport();
  await button(page, "Jump to latest").click();
  await expect(message(page, "Message 100001")).toBeInViewport();
});
