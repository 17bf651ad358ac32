import { button, openSettings, submit, tap } from "./controls.js";
import { expect, teamForThisFile, test } from "./fixtures.js";
import { LOOKS, inspect } from "./inspect.js";

const team = teamForThisFile();

test("the app can be installed", async ({ page }) => {
  await team.visit(page, "ben");
  const browser = await page.context().newCDPSession(page);

  const { url, errors } = await browser.send("Page.getAppManifest");
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");

  expect(url).toBe(`${team.url}/manifest.webmanifest`);
  expect(errors).toEqual([]);
  // Each test's browser is a private window.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  expect((await page.request.get(`${team.url}/icon.png`)).headers()["content-type"]).toBe(
    "image/png",
  );
});

test("notifications are set up by a QR code, tested and turned off", async ({ page }) => {
  await team.visit(page, "ben");
  await openSettings(page, "Preferences");

  await button(page, "Set up").click();

  await expect(page.getByRole("img", { name: "QR code of the topic" })).toBeVisible();
  const { phoneUrl = "" } = await team.as("ben").call("notifications.get", {});
  await expect(page.getByRole("dialog")).toContainText(phoneUrl);
  await inspect(page, "phone-notifications", LOOKS);
  await button(page, "Send a test").click();
  await expect.poll(() => team.tunnel.seen).toContain(phoneUrl.replace("http://", ""));
  await page.keyboard.press("Escape");
  await button(page, "Turn off").click();
  await submit(page, "Turn off");
  await expect(button(page, "Set up")).toBeVisible();

  await button(page, "Get a sign-in link").click();
  await expect(page.getByRole("img", { name: "QR code of the sign-in link" })).toBeVisible();
});

test("a notification's link opens its own card", async ({ page }) => {
  await team.addAgent("ben", "guarded", "cat", "ask");
  await team.visit(page, "ben");
  const pending = async () => (await team.as("ben").call("approvals.list", {})).approvals;
  for (const text of ["@guarded one", "@guarded two"])
    await team.as("ada").call("messages.send", { channel: "general", text });
  await expect.poll(pending).toHaveLength(2);
  const second = (await pending()).find(({ detail }) => detail === "@guarded two");

  await page.goto(`${team.url}/w/main/approvals/${second?.id ?? ""}`);

  await expect(page.getByRole("group", { name: "Approval for guarded" })).toContainText("two");
  await inspect(page, "one-approval", LOOKS);
  await tap(button(page, "Deny"));
  await expect(page.getByText("That no longer waits for you")).toBeVisible();
  await page.getByRole("link", { name: "Show all that waits" }).click();
  await expect(page.getByRole("group", { name: "Approval for guarded" })).toContainText("one");
});
