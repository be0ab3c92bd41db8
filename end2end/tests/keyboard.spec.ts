import type { Locator, Page } from "@playwright/test";
import { START } from "../support/room";
import { expect, test } from "../support/test";

async function press(page: Page, keys: string): Promise<void> {
  const arrows: Record<string, string> = {
    "<": "ArrowLeft",
    ">": "ArrowRight",
    "^": "ArrowUp",
    v: "ArrowDown",
  };
  for (const key of keys.split(" ")) await page.keyboard.press(arrows[key] ?? key);
}

async function tabTo(target: Locator): Promise<void> {
  await target.waitFor();
  for (
    let stops = 0;
    stops < 30 && !(await target.evaluate((it) => it === document.activeElement));
    stops++
  ) {
    await target.page().keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

test("a whole game by keyboard alone, from the home page, with every move spoken", async ({ page, room }) => {
  await page.goto("/");
  await tabTo(room.button("Custom game"));
  await press(page, "Enter");
  await tabTo(page.getByRole("radio", { name: "Against the computer" }));
  await press(page, ">");
  await tabTo(room.button("Start"));
  await press(page, "Enter");
  await tabTo(room.square("e2"));
  await expect(page.locator(".square[tabindex='0']")).toHaveCount(1);

  const spoken = page.getByRole("log");
  await press(page, "Enter");
  await expect(spoken).toContainText("Picked up e2. It can go to e3, e4.");
  await press(page, "Escape");
  expect(await room.marked("selected")).toEqual([]);
  await press(page, "> Enter ^ Enter");
  await expect(spoken).toContainText("White pawn f2 to f3.");
  await press(page, "< ^ ^ ^ ^ Enter v v Enter m");
  await expect(spoken).toContainText("Black pawn e7 to e5.");
  await page.keyboard.type("g2g4\nQh4\n");
  await expect(spoken).toContainText("Black queen d8 to h4, checkmate.");
  await expect(spoken).toContainText("Checkmate · Black wins");
  await room.expectEnding("Checkmate", "Black wins");
});

test("promotion by keyboard returns to the board", async ({ page, room }) => {
  await room.atOneScreen("8/4P2k/8/8/8/8/P6K/8 w");
  await press(page, "b PageUp v Enter ^ Enter");
  await expect(room.button("Queen")).toBeFocused();
  await press(page, "v Enter");
  await expect(room.moves).toHaveText(["e8=N"]);
  await expect(room.square("e8")).toBeFocused();
});

test("outside the grid, keys step through the game, flip it and list themselves", async ({ page, room }) => {
  await room.atOneScreen();
  await room.click("e2e4 e7e5 g1f3");
  const latest = await room.fen();
  await press(page, "< <");
  await expect(page.locator(".move[aria-current]")).toHaveText("e4");
  await press(page, "Home");
  await expect(room.board).toHaveAttribute("data-fen", START);
  await press(page, "> End f ?");
  await expect(room.board).toHaveAttribute("data-fen", latest);
  await expect(room.board).toHaveAttribute("data-orientation", "black");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Flip the board");
});

test("a typed move that cannot be played says why and stays to be corrected", async ({ page, room }) => {
  await room.atOneScreen("4k3/8/8/8/8/8/3P4/2B1K1N1 w");
  for (const [typed, why] of [
    ["hello", "not a move"],
    ["Bf4", "path is blocked"],
    ["Qd5", "No queen can"],
  ]) {
    await room.type(typed);
    await expect(room.notice).toContainText(why);
    await expect(page.getByLabel("Type a move")).toHaveValue(typed);
  }
});
