import {
  button,
  expect,
  openSettings,
  row,
  sidebar,
  submit,
  teamForThisFile,
  test,
} from "./fixtures.js";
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
  await team.visit(page, "ben");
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
    await other.visit(page, "ben");
    await page.goto(team.url);
    await expect(sidebar(page).getByRole("link", { name: /Settings$/ })).toContainText("ada");
  } finally {
    await other.stop();
  }
});
