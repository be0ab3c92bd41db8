import { expect, test } from "../support/test";

test("looks are kept in the browser, and the theme follows the system until it is chosen", async ({
  page,
  room,
}) => {
  const html = page.locator("html");
  await room.atOneScreen();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(html).toHaveAttribute("data-theme", "dark");
  for (const choice of ["Light", "High contrast", "Bold"]) await room.setting(choice);
  await room.setting("Coordinates", false);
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
  await room.atOneScreen("", { choose: ["Auto-flip"] });
  await room.click("e2e4");
  await expect(room.board).toHaveAttribute("data-orientation", "black");
  await room.setting("Face to face");
  await expect(room.board).toHaveAttribute("data-orientation", "white");
  for (const far of [".pieces .bK", ".seat.far"])
    await expect(page.locator(far)).toHaveCSS("rotate", "180deg");
  await expect(page.locator(".pieces .wK")).toHaveCSS("rotate", "none");
});
