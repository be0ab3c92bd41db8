import { DESKTOP, PHONE } from "../support/browser";
import { expect, test } from "../support/test";

test("the navigation has at most five entries, and a menu with the rest", async ({ page }) => {
  const nav = page.getByRole("navigation", { name: "Main" });
  const [links, more] = [nav.getByRole("link"), nav.getByRole("button", { name: "More" })];
  await page.goto("/");
  for (const [viewport, inBar] of [
    [DESKTOP, 4],
    [PHONE, 3],
  ] as const) {
    await page.setViewportSize(viewport);
    await expect(links).toHaveCount(inBar);
    await more.click();
    await expect(links).toHaveText(
      "Lobby History Library Analysis Training Insights Leaderboard Guide".split(" "),
    );
    await expect(links.last()).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("Escape");
  }
});

test("a page past the end of the history leads to its last", async ({ page, room }) => {
  await room.atOneScreen();
  await room.acknowledged(() => room.click("e2e4"));
  await page.goto("/history?page=9");
  await expect(page.getByRole("link", { name: "Resume" })).toBeVisible();
  await expect(page).toHaveURL(/page=1$/);
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("a first game needs only the first bundle", async ({ page, room }) => {
    const bundles: string[] = [];
    page.on("request", (request) => void (request.url().endsWith(".wasm") && bundles.push(request.url())));
    await page.goto("/");
    await page.locator(".launch").getByRole("button").click();
    await expect(room.square("e2")).toHaveAttribute("aria-label", /兵/);
    expect(bundles).toEqual([expect.stringContaining("/first")]);
  });
});
