import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

async function expectClean(axe: AxeBuilder, place: string): Promise<void> {
  const { violations } = await axe.analyze();
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const findings = grave.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id}: ${target} ${failureSummary}`),
  );
  expect.soft(findings, place).toEqual([]);
}

/** Describing every element that passes is much of axe's work. */
function axeFor(page: Page): AxeBuilder {
  return new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
}

/** Fails on any serious or critical finding in the page as it is now. */
export async function audit(page: Page, place: string): Promise<void> {
  await expectClean(axeFor(page), place);
}

/** The same, and then the rules about colour in the dark theme, which changes nothing else. */
export async function auditBothThemes(page: Page, place: string): Promise<void> {
  const turn = async (colorScheme: "light" | "dark") => {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
  };
  await audit(page, place);
  await turn("dark");
  await expectClean(axeFor(page).withRules(COLOUR_RULES), `${place}, dark`);
  await turn("light");
}
