// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { teamForThisFile } from "./fixtures.js";

const team = teamForThisFile();

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((directory) => ["firefox-esr", "firefox"].map((name) => join(directory, name)))
  .find((path) => existsSync(path));

test("in Firefox, one signs in, asks, approves and reads", async () => {
  await team.addCoder("ben", "coder");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const problems: unknown[] = [];
    page.on("pageerror", (error) => problems.push(error));
    const text = () => page.evaluate(() => document.body.innerText);
    await page.goto(await team.linkFromMachine("ben"));

    await (await page.waitForSelector("#composer-channel"))?.type("@coder run the tests\n");
    await page.waitForSelector('.approval .primary[aria-disabled="false"]');
    await page.click(".approval .primary");
    await expect.poll(text).toContain("Rounding the sum");

    await team.as("ada").send({ channel: "general", text: "@ben well done" });
    await expect.poll(text).toContain("well done");
    const mentions = async () => (await team.as("ben").call("unread.mentions", {})).messages;
    await expect.poll(mentions).toEqual([]);
    expect(problems).toEqual([]);
  } finally {
    await browser.close();
  }
});
