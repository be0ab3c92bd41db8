import { expect, test } from "../support/test";

test("looks are kept in the browser, and the theme follows the system until it is chosen", async ({
  page,
  room,
}) => {
  const html = page.locator("html");
  await room.atOneScreen();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(html).toHaveAttribute("data-theme", "dark");
  await room.button("Settings").click();
  for (const choice of ["Light", "High contrast", "Bold", "Coordinates"])
    await room.dialog.getByLabel(choice).first().click();
  await page.reload();
  await expect(html).toHaveAttribute("data-theme", "light");
  await expect(room.square("b1")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(page.locator(".pieces .wK")).toHaveCSS("background-image", /pieces\/bold\/wK\.svg/);
  expect(await room.square("a1").evaluate((square) => getComputedStyle(square, "::after").display)).toBe(
    "none",
  );
});

test("pieces slide unless animation is off or motion is reduced", async ({ page, room }) => {
  await room.atOneScreen();
  await room.click("e2e4");
  const pawn = page.locator(".pieces .sliding");
  await expect(pawn).toHaveCSS("transition-duration", "0.2s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(pawn).toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await room.setting("Animation", false);
  await expect(pawn).toHaveCSS("transition-duration", "0s");
});

test("two at one screen can auto-flip or sit face to face", async ({ page, room }) => {
  await room.start({ mode: "Two at one screen", choose: ["Auto-flip"] });
  await room.click("e2e4");
  await expect(room.board).toHaveAttribute("data-orientation", "black");
  await room.setting("Face to face");
  await expect(room.board).toHaveAttribute("data-orientation", "white");
  for (const far of [".pieces .bK", ".seat.far"])
    await expect(page.locator(far)).toHaveCSS("rotate", "180deg");
  await expect(page.locator(".pieces .wK")).toHaveCSS("rotate", "none");
});

test("the home page has another tip each day", async ({ page, room }) => {
  const tipOn = async (time: string) => {
    await page.clock.setFixedTime(new Date(time));
    await room.visit("/guide");
    await expect(page.getByText("En passant").first()).toBeVisible();
    await room.visit("/");
    return page.locator(".daily-tip p").innerText();
  };
  const morning = await tipOn("2027-01-31T00:10");
  expect(await tipOn("2027-01-31T23:50")).toBe(morning);
  expect(await tipOn("2027-02-01T00:10")).not.toBe(morning);
});

test("music plays once it is switched on, after a gesture, while the tab is in view", async ({
  page,
  room,
}) => {
  await page.addInitScript(() => {
    const { createOscillator } = AudioContext.prototype;
    AudioContext.prototype.createOscillator = function (this: AudioContext) {
      const show = () => document.documentElement.setAttribute("data-audio", this.state);
      this.onstatechange = show;
      show();
      return createOscillator.call(this);
    };
  });
  const html = page.locator("html");
  const hide = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);
  await page.goto("/");
  await room.setting("Coordinates", false);
  await expect(html).not.toHaveAttribute("data-audio");
  await room.setting("Background music");
  await expect(html).toHaveAttribute("data-audio", "running");
  await page.reload();
  await expect(room.button("Settings")).toBeVisible();
  await expect(html).not.toHaveAttribute("data-audio");
  await page.keyboard.press("Tab");
  await expect(html).toHaveAttribute("data-audio", "running");
  await hide(true);
  await expect(html).toHaveAttribute("data-audio", "suspended");
  await hide(false);
  await expect(html).toHaveAttribute("data-audio", "running");
  await room.setting("Background music", false);
  await expect(html).toHaveAttribute("data-audio", "suspended");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("a game is played and reviewed in Chinese, and Settings switches to English", async ({
    page,
    room,
  }) => {
    const html = page.locator("html");
    await page.goto("/");
    await expect(html).toHaveAttribute("lang", "zh-CN");
    await room.button("自定义对局").click();
    await room.dialog.getByLabel("双人同屏").check();
    await room.button("开始").click();
    await expect(page.getByText("白方走棋").first()).toBeVisible();
    await page.getByLabel("输入着法").fill("Ke3");
    await page.keyboard.press("Enter");
    await expect(page.getByText("王可以向任何方向走一格。").first()).toBeVisible();
    await room.click("f2f3 e7e5 g2g4 d8h4");
    await expect(page.getByText("王被将军，且无法解将。").first()).toBeVisible();
    await room.dialog.getByText("复盘", { exact: true }).click();
    await page.waitForURL(/analysis/);
    await page.locator(".study").getByText("g4").first().click();
    await expect(page.getByText("这步棋让对方可以走 Qh4#，一步将杀。").first()).toBeVisible();

    await room.visit("/history");
    await expect(page.getByText(/\d{4}年\d+月\d+日/)).toBeVisible();
    await room.button("设置").click();
    await room.dialog.getByLabel("English").click();
    await expect(page.getByRole("heading", { name: "History" })).toBeVisible();
    await expect(html).toHaveAttribute("lang", "en");
    await expect(page.getByText(/[A-Z][a-z]{2} \d+, \d{4}/)).toBeVisible();
    await room.button("Settings").click();
    await room.dialog.getByLabel("Automatic").click();
    await expect(page.getByRole("heading", { name: "历史" })).toBeVisible();
  });
});

test("arrow keys pass over the languages without reloading the page", async ({ page, room }) => {
  await page.goto("/");
  await room.button("Settings").click();
  await room.dialog.locator(".languages input:checked").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await room.button("Switch language").press("Enter");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
});
