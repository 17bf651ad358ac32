// Finds and works the parts of the app that many tests use.
import { expect, type Locator, type Page } from "@playwright/test";

const MOST_TAPS = 5;

/** The query that makes the hub accept this page's cookie. */
export async function keyQuery(page: Page): Promise<string> {
  return `?pageKey=${String(await page.evaluate(() => localStorage.getItem("spoke/page-key")))}`;
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function composer(page: Page): Locator {
  return page.getByRole("textbox", { name: /^Message / });
}

export function sidebar(page: Page): Locator {
  return page.getByRole("navigation", { name: "Workspace" });
}

/** A message that the hub has stored. */
export function message(within: Page | Locator, text: string): Locator {
  return within
    .getByRole("article", { name: /^Message from/ })
    .and(within.locator(":not(.pending)"))
    .filter({ hasText: text });
}

export function runOf(page: Page, agent: string): Locator {
  return page.getByRole("article", { name: `Run of ${agent}` });
}

export async function say(page: Page, text: string): Promise<void> {
  await composer(page).fill(text);
  await composer(page).press("Enter");
}

/** For a button that takes a tap only once it has stood still. Scrolling to it moves it. */
export async function tap(target: Locator): Promise<void> {
  const page = target.page();
  const last = await page.evaluateHandle(() => {
    const seen: { click?: MouseEvent } = {};
    addEventListener("click", (event) => (seen.click = event), { capture: true });
    return seen;
  });
  // The page may move it just as it is tapped. It then refuses, and a person would tap again.
  for (let taps = 0; taps < MOST_TAPS; taps++) {
    await target.hover();
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
    await target.click();
    const refusal = last.evaluate(({ click }) => click?.defaultPrevented);
    if (!(await refusal.catch(() => false))) return; // It throws if the tap has left the page.
    // At the list's edge, "Jump to latest" covers it, and Playwright scrolls anew for each click.
    await target.evaluate((element) => element.scrollIntoView({ block: "center" }));
  }
  throw new Error("the button refuses every tap");
}

/** Goes to a path of the workspace, without loading the page again. */
export async function go(page: Page, path: string): Promise<void> {
  await page.evaluate((to) => history.pushState(null, "", `/w/main${to}`), path);
}

export async function choose(page: Page, item: string): Promise<void> {
  await page.getByRole("menuitem", { name: item, exact: true }).click();
}

/** A message shows its buttons while it is under the pointer, and a loading page can move it away. */
export async function pressTool(post: Locator, name: string): Promise<void> {
  await expect(async () => {
    await post.hover();
    await button(post, name).hover({ timeout: 2000 });
    await button(post, name).focus({ timeout: 2000 });
    await expect(button(post, name)).toBeFocused({ timeout: 2000 });
  }).toPass({ timeout: 60_000 });
  await button(post, name).click(); // With the focus, it stays visible.
}

export async function actOn(post: Locator, item: string): Promise<void> {
  await pressTool(post, "More actions");
  await choose(post.page(), item);
}

/** Fills in the open dialog and presses one of its buttons. */
export async function submit(
  page: Page,
  verb: string,
  fields: Record<string, string> = {},
): Promise<void> {
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields))
    await dialog.getByLabel(label, { exact: true }).fill(value);
  await tap(button(dialog, verb));
}

export async function openSettings(page: Page, section: string): Promise<void> {
  await sidebar(page)
    .getByRole("link", { name: /Settings$/ })
    .click();
  await page
    .getByRole("navigation", { name: "Settings" })
    .getByRole("link", { name: section })
    .click();
}

export function row(within: Page | Locator, text: string): Locator {
  return within.getByRole("listitem").filter({ hasText: text });
}
