import { test as base, expect, type Page } from "@playwright/test";
import { Team } from "./team.js";

export { expect };

/** Any test fails if one of its pages throws, or does something that its policy forbids. */
export const test = base.extend<{ problems: string[]; otherPage: Page }>({
  problems: [
    async ({ page }, use) => {
      const problems: string[] = [];
      watch(page, problems);
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
  otherPage: async ({ browser, problems }, use) => {
    const page = await browser.newPage();
    watch(page, problems);
    await use(page);
    await page.close();
  },
});

function watch(page: Page, problems: string[]): void {
  page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) problems.push(message.text());
  });
}

export function teamForThisFile(): Team {
  const team = new Team();
  test.beforeAll(() => team.start());
  test.afterAll(() => team.stop());
  return team;
}
