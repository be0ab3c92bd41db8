import type { Page } from "@playwright/test";
import { PHONE } from "../support/browser";
import { CLUB } from "../support/games";
import { clock, type Room, START } from "../support/room";
import { expect, test } from "../support/test";

test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

async function tap(room: Room, moves: string): Promise<void> {
  for (const square of moves.match(/[a-h][1-8]/g) ?? []) await room.square(square).tap();
}

async function swipe(room: Room, move: string, secondFinger = false): Promise<void> {
  const touch = await room.page.context().newCDPSession(room.page);
  const [from, to] = [await room.centre(move.slice(0, 2)), await room.centre(move.slice(2))];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  for (const share of [0.3, 0.6, 1]) {
    const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [at] });
  }
  if (secondFinger) {
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [to, await room.centre("a5")],
    });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

function overflow(page: Page): Promise<number> {
  return page.evaluate((width) => document.documentElement.scrollWidth - width, PHONE.width);
}

test("a whole game by touch, on a full-width board that stays put", async ({ page, room }) => {
  await room.atOneScreen("", { time_control: clock(600) });
  const frame = await room.board.boundingBox();
  expect(frame?.width).toBe(PHONE.width);
  await swipe(room, "f2f3", true);
  expect(await room.fen()).toBe(START);
  await swipe(room, "f2f3");
  await tap(room, "e7e5 g2g4");
  await swipe(room, "d8h4");
  await room.expectEnding("Checkmate", "Black wins");
  expect([await room.board.boundingBox(), await overflow(page)]).toEqual([frame, 0]);
});

test("a tap on the last rank waits for the choice of piece", async ({ room }) => {
  await room.atOneScreen("8/1P5k/8/8/8/8/P6K/8 w");
  await tap(room, "b7b8");
  await room.button("Rook").tap();
  await expect(room.moves).toHaveText(["b8=R"]);
});

test("the pencil draws in place of moving", async ({ page, room }) => {
  await room.atOneScreen();
  await room.button("Arrows and rings").tap();
  await room.button("Blue").tap();
  await swipe(room, "e2e4");
  await expect(page.locator(".shapes.drawn path")).toHaveClass(["blue"]);
  expect(await room.fen()).toBe(START);
});

test("a swipe from an empty square scrolls the page", async ({ page, room }) => {
  await room.atOneScreen();
  await swipe(room, "d3d8");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("no page scrolls sideways", async ({ page, room }) => {
  await room.importText(CLUB, `${"long-name".repeat(12)}.pgn`);
  await expect(page.getByText("4 games imported.")).toBeVisible();
  expect(await overflow(page), "/import").toBe(0);
  for (const [path, content] of [
    ["/", ".daily-tip"],
    ["/history", "text=No games yet"],
    ["/library?player=ng", "text=Okafor"],
    ["/analysis", "[data-fen]"],
    ["/guide", "text=En passant"],
    ["/game/1", ".move"],
  ]) {
    await room.visit(path);
    await page.locator(content).first().waitFor();
    expect(await overflow(page), path).toBe(0);
  }
});
