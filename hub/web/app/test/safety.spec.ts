import type { Page } from "@playwright/test";
import { keyQuery, message, sidebar } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";

const team = teamForThisFile();

const MARKUP = `<img src=x onerror=alert(1)><b>bold`;

test("markup stays text, and no link or image in a message does anything", async ({ page }) => {
  await team.addAgent("ben", "echo", "cat");
  await team.visit(page, "ada", "markup");
  const [ada, ben] = [team.as("ada"), team.as("ben")];
  const { id } = await ben.upload(
    MARKUP,
    new Blob(["<script>alert(1)</script>"], { type: "image/png" }),
  );
  await ben.call("agents.update", { agent: "echo", provider: MARKUP, description: MARKUP });
  await ada.call("channels.update", { channel: "markup", topic: MARKUP });
  const elsewhere = team.url.replace("127.0.0.1", "elsewhere.localhost");
  const text = `@echo ${MARKUP} [one](javascript:alert(1)) [two](data:text/html,x) [three](/api/x) ![pixel](${elsewhere}/pixel.png)\n\n<script>alert(1)</script>`;
  await ben.send({ channel: "markup", text, artifactIds: [id] });

  const main = page.getByRole("main");
  await expect(message(page, "Completed")).toContainText(MARKUP);
  await expect(message(page, "<script>alert(1)</script>")).toHaveCount(2);
  await expect(page.locator(".file")).toContainText(MARKUP);
  await expect(page.locator("header")).toContainText(MARKUP);
  await expect(main.locator(".prose a")).toHaveText(["pixel", "pixel"]);
  await expect(main.locator("img, b, script")).toHaveCount(0);

  await page.getByRole("button", { name: /^Completed/ }).click();
  await expect(page.locator(".terminal")).toContainText(MARKUP);
  await expect(page.getByRole("dialog").locator("img, b, script")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await team.sql(`UPDATE nodes SET name = '${MARKUP}'`);
  await page.goto(`${team.url}/w/main/people`);
  await expect(main.getByText(MARKUP)).toHaveCount(4);
  await expect(main.locator("img, b, script")).toHaveCount(0);
  expect(team.tunnel.seen.filter((request) => request.includes("elsewhere"))).toEqual([]);
});

test("Markdown that is made to be costly is shown as plain text", async ({ page }) => {
  await team.visit(page, "ada", "costly");
  const table = `${"|a".repeat(300)}\n${"|-".repeat(300)}\n${"|b\n".repeat(150)}`;
  const texts = [
    ">".repeat(3000),
    "- ".repeat(3000),
    `${"*".repeat(3000)}a${"*".repeat(3000)}`,
    table,
  ];
  for (const [index, text] of texts.entries()) {
    await team.as("ben").send({ channel: "costly", text: `number ${index}\n\n${text} end` });
    await expect(message(page, `number ${index}`).locator(".prose *")).toHaveCount(1);
  }
});

test("the page's policy stops inline scripts and other hosts", async ({ page, problems }) => {
  await team.visit(page, "ada");
  const blocked = await page.evaluate(
    (elsewhere) =>
      new Promise<string[]>((resolve) => {
        const directives: string[] = [];
        addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
          if (directives.push(effectiveDirective) === 4) resolve(directives.sort());
        });
        const add = (tag: string, fields: object) =>
          document.body.append(Object.assign(document.createElement(tag), fields));
        add("script", { textContent: "document.title = 'taken'" });
        add("style", { textContent: "* { color: red }" });
        add("img", { src: elsewhere });
        fetch(elsewhere).catch(() => undefined);
      }),
    team.url.replace("127.0.0.1", "elsewhere.localhost"),
  );
  expect(blocked).toEqual(["connect-src", "img-src", "script-src-elem", "style-src-elem"]);
  await page.close();
  problems.length = 0;
});

test("the page is never cached, and its hashed files are for good", async ({ request }) => {
  const front = await request.get(`${team.url}/w/main/c/anything`);
  expect(front.headers()["cache-control"]).toBe("no-cache");
  expect(front.headers()["content-security-policy"]).toContain("frame-ancestors 'none'");
  const script = team.url + (/\/assets\/[\w-]+\.js/.exec(await front.text())?.[0] ?? "");
  const packed = await request.get(script);
  expect(packed.headers()).toMatchObject({
    "content-encoding": "gzip",
    "cache-control": "public, max-age=31536000, immutable",
  });
  const plain = await request.get(script, { headers: { "accept-encoding": "identity" } });
  expect(plain.headers()["content-encoding"]).toBeUndefined();
  expect((await plain.body()).equals(await packed.body())).toBe(true);
});

function opens(page: Page, url: string): Promise<boolean> {
  return page.evaluate(
    (address) =>
      new Promise<boolean>((resolve) => {
        Object.assign(new WebSocket(address), {
          onopen: () => resolve(true),
          onerror: () => resolve(false),
        });
      }),
    url,
  );
}

// To a browser these two are one site, as all quick tunnels may be, so SameSite lets the cookie by.
test("the cookie is hidden from scripts, and works only from the hub's own origin", async ({
  page,
  context,
}) => {
  const ours = team.url.replace("127.0.0.1", "ours.tunnel.localhost");
  const theirs = ours.replace("ours", "theirs");
  await page.goto((await team.ownLink("ada")).replace(team.url, ours));
  await expect(sidebar(page)).toBeVisible();
  expect(await context.cookies()).toMatchObject([{ httpOnly: true, sameSite: "Strict" }]);
  expect(await page.evaluate(() => document.cookie + JSON.stringify(localStorage))).not.toContain(
    "spk",
  );
  const key = await keyQuery(page);
  const socket = `${ours.replace("http", "ws")}/ws${key}`;
  expect(await opens(page, socket)).toBe(true);

  await page.goto(`${theirs}/healthz`);
  expect(await opens(page, socket)).toBe(false);
  const answered = page.waitForResponse(/messages\.send/);
  const body = JSON.stringify({ channel: "general", text: "forged" });
  await page.evaluate(
    ([url, json]) =>
      fetch(url, { method: "POST", mode: "no-cors", credentials: "include", body: json }).catch(
        () => undefined,
      ),
    [`${ours}/api/messages.send${key}`, body] as const,
  );
  // 401 would mean that the cookie was not sent, and so that nothing was tested.
  expect((await answered).status()).toBe(403);
});

test("a link in curly quotes leads to what is inside them", async ({ page }) => {
  await team.visit(page, "ada", "quoted");
  await team.as("ben").send({ channel: "quoted", text: "see “https://example.com/q”." });
  await expect(page.locator(".prose a")).toHaveAttribute("href", "https://example.com/q");
});
