import type { Page } from "@playwright/test";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { button, keyQuery, openSettings, row, sidebar, submit } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { Team } from "./team.js";

const team = teamForThisFile();

test("someone else's link replaces a sign-in only when asked to", async ({ page }) => {
  await team.visit(page, "ada");
  const link = await team.invite();
  await page.goto(link);
  await expect(page.getByRole("main")).toContainText("already signed in as ada");
  await button(page, "Stay signed in").click();
  await expect(sidebar(page).getByRole("link", { name: /Settings$/ })).toContainText("ada");

  await page.goto(link);
  await button(page, "End my sign-in and use the link").click();
  await page.getByLabel("Your name").fill("dee");
  await button(page, "Join").click();
  await expect(sidebar(page).getByRole("link", { name: /Settings$/ })).toContainText("dee");
});

test("a sign-in is listed with its browser and machine, and ended from another", async ({
  page,
  otherPage,
}) => {
  await otherPage.goto(await team.spoke("ben", "open", "--print"));
  await expect(sidebar(otherPage)).toBeVisible();
  await page.goto(await team.ownLink("ben"));
  await openSettings(page, "Sign-ins");
  await expect(row(page, "This browser")).toHaveCount(1);
  await expect(row(page, "came from")).toContainText(/Chrome on /);
  expect(await team.spoke("ben", "sign-in", "list")).toContain("Chrome on ");

  await button(row(page, "came from"), "End").click();
  await submit(page, "End sign-in");

  await expect(otherPage.getByRole("heading", { name: "You are signed out" })).toBeVisible();
  await expect(row(page, "came from")).toHaveCount(0);
});

test("two hubs on one host name keep their sign-ins apart", async ({ page }) => {
  const other = new Team();
  await other.start();
  try {
    await team.visit(page, "ada");
    await page.goto(await other.ownLink("ben"));
    await expect(sidebar(page).getByRole("link", { name: /Settings$/ })).toContainText("ben");
    await page.goto(team.url);
    await expect(sidebar(page).getByRole("link", { name: /Settings$/ })).toContainText("ada");
  } finally {
    await other.stop();
  }
});

/** The Cookie header that a server on another port of the hub's host gets from this browser. */
async function cookieSeenNextDoor(page: Page): Promise<string> {
  const server = createServer((request, response) => response.end(request.headers.cookie));
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
    return await page.locator("body").innerText();
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

async function expectCookieToNeedThePage(page: Page): Promise<void> {
  await expect(sidebar(page)).toBeVisible();
  const key = await keyQuery(page);
  const cookie = await cookieSeenNextDoor(page);
  const statusOf = async (query: string, headers: Record<string, string>) =>
    (await fetch(`${team.url}/api/hub.status${query}`, { method: "POST", headers })).status;

  expect(cookie).not.toContain("=spk_");
  expect(await statusOf("", { cookie })).toBe(401);
  expect(await statusOf("?pageKey=guess", { cookie })).toBe(401);
  expect(await statusOf("", { authorization: `Bearer ${cookie.replace(/.*=/, "")}` })).toBe(401);
  expect(await statusOf(key, {})).toBe(401);
  expect(await statusOf(key, { cookie })).toBe(200);
  await page.goto(team.url);
  await expect(sidebar(page)).toBeVisible();
}

test("another port of the host gets the cookie, and cannot use it", async ({ page }) => {
  await page.goto(await team.ownLink("ada"));
  await expectCookieToNeedThePage(page);
});

test("a plain cookie from 1.0.0 is encrypted when the app opens", async ({ page, context }) => {
  const invite = await team.ownLink("ada");
  const { token } = await team.as("nobody").call("invites.accept", { invite });
  await context.addCookies([{ name: "spoke-main", value: token, url: team.url, httpOnly: true }]);
  expect(await cookieSeenNextDoor(page)).toContain(token);

  await page.goto(team.url);
  await expectCookieToNeedThePage(page);
});

test("a browser that has lost its storage is signed out, and a link signs it in", async ({
  page,
}) => {
  await team.visit(page, "ada");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(page.getByRole("heading", { name: "You are signed out" })).toBeVisible();

  await page.goto(await team.ownLink("ada"));
  await expect(sidebar(page)).toBeVisible();
});
