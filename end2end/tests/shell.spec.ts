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
      "Lobby Train Library Analysis History Insights Tournaments Leaderboard Wall Guide".split(" "),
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

  test("a first game needs only the main part", async ({ page, room }) => {
    const parts: string[] = [];
    page.on("request", (request) => void (request.url().endsWith(".wasm") && parts.push(request.url())));
    await page.goto("/");
    await page.locator(".launch").getByRole("button").click();
    await expect(room.square("e2")).toHaveAttribute("aria-label", /兵/);
    expect(parts).toEqual([expect.stringContaining("/main")]);
  });
});

test("pages come on demand with no reload, and one that a cut network lost comes back with it", async ({
  page,
  server,
}) => {
  const nav = page.getByRole("navigation", { name: "Main" });
  let loads = 0;
  page.on("load", () => loads++);
  await page.goto("/");
  await nav.getByRole("link", { name: "Lobby" }).click();
  await expect(page.getByRole("heading", { name: "Lobby", level: 1 })).toBeVisible();

  await server.kill();
  await nav.getByRole("link", { name: "Library" }).click();
  await expect(page.getByText("could not be downloaded")).toBeVisible();
  await server.start();
  await expect(page.getByRole("heading", { name: "Library", level: 1 })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Lobby", level: 1 })).toBeVisible();
  expect(loads).toBe(1);
});

test("a page that the server no longer has, as after an upgrade, offers a reload", async ({ page, room }) => {
  await page.goto("/");
  await page.route("**/split_library.wasm", (route) => route.fulfill({ status: 404 }));
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Library" }).click();
  await expect(page.getByText("could not be downloaded")).toBeVisible();
  await page.unrouteAll();
  await room.button("Reload").click();
  await expect(page.getByRole("heading", { name: "Library", level: 1 })).toBeVisible();
});
