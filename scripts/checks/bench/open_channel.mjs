// Usage: open_channel.mjs SIGN_IN_LINK CHANNEL_URL LAST_TEXT
//
// Prints the seconds from asking for the page until its last message shows and one can type.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

const require = createRequire(new URL("../../../hub/web/", import.meta.url));
const { chromium } = require("@playwright/test");
const [link, channel, lastText] = process.argv.slice(2);

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
const context = await browser.newContext();
const signingIn = await context.newPage();
await signingIn.goto(link);
await signingIn.waitForURL(/\/c\//);
await signingIn.close();

const page = await context.newPage();
const tools = await context.newCDPSession(page);
await tools.send("Network.clearBrowserCache");
await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
await page.goto(channel, { waitUntil: "commit" });
const usableAt = await page.waitForFunction((text) => {
  const { document, performance } = globalThis;
  const isShown = [...document.querySelectorAll("article")].at(-1)?.textContent.includes(text);
  return isShown && document.querySelector("textarea:enabled") && performance.now();
}, lastText);
console.log((await usableAt.jsonValue()) / 1000);
await browser.close();
