// With SPOKE_SCREENSHOTS naming a directory, `inspect` also saves a picture of each screen there.
import { expect, type Page } from "@playwright/test";
import axe from "axe-core";
import { join } from "node:path";

export const LOOKS = [
  { name: "light", colorScheme: "light", width: 1280, height: 800 },
  { name: "dark", colorScheme: "dark", width: 1280, height: 800 },
  { name: "phone", colorScheme: "light", width: 375, height: 740 },
] as const;

export const DARK_PHONE = { ...LOOKS[2], name: "phone-dark", colorScheme: "dark" } as const;

/** Checks the screen as it stands, in each theme and on a phone. */
export async function inspect(
  page: Page,
  screen: string,
  looks: readonly ((typeof LOOKS)[number] | typeof DARK_PHONE)[] = LOOKS,
): Promise<void> {
  await expect(page.locator(".skeleton")).toHaveCount(0);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const { name, colorScheme, width, height } of looks) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    const faults = await page.evaluate(async (theme) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      // Only colours differ between the themes.
      const only = theme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
        ...only,
        resultTypes: ["violations"],
      });
      const boxes = document.querySelectorAll(
        "html, .page-head, .page-body, .scroller, .dialog, .board, .change",
      );
      const targets = document.querySelectorAll<HTMLElement>(
        "button:not(.plain-link, .skip, .graph-node), .button:not(.skip), .nav-item, .text-button, select",
      );
      const isTooSmall = ({ offsetHeight }: HTMLElement) =>
        innerWidth < 400 && offsetHeight > 0 && offsetHeight < 44;
      return [
        ...[...targets].filter(isTooSmall).map((each) => `too small to tap: ${each.outerHTML}`),
        ...violations
          .filter(({ impact }) => impact === "serious" || impact === "critical")
          .flatMap(({ id, nodes }) =>
            nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ""}`),
          ),
        ...[...boxes]
          .filter((box) => box.scrollWidth > box.clientWidth)
          .map((box) => `too wide: ${box.className}`),
      ];
    }, colorScheme);
    expect.soft(faults, `${screen}, ${name}`).toEqual([]);
    const directory = process.env.SPOKE_SCREENSHOTS;
    if (directory) await page.screenshot({ path: join(directory, `${screen}-${name}.png`) });
  }
  await page.setViewportSize(LOOKS[0]);
}
