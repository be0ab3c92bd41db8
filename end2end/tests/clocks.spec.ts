import { readdirSync } from "node:fs";
import { join } from "node:path";
import { clock, Room } from "../support/room";
import { download, expect, test } from "../support/test";

test("time odds, increment, pause and takeback, in a room that needs no scrolling", async ({
  page,
  room,
}) => {
  await room.start({
    mode: "Two at one screen",
    choose: ["Other", "Different times"],
    fill: { "White’s minutes": "2", "White’s seconds a move": "60", "Black’s minutes": "7" },
  });
  expect((await room.board.boundingBox())?.width).toBeGreaterThanOrEqual(600);
  for (const part of [room.clock("White"), room.clock("Black"), room.button("Abort"), room.board]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);

  await room.click("e2e4 e7e5 g1f3");
  await expect(room.clock("White")).toHaveText(/^2:[3-5]\d$/);
  await expect(room.clock("Black")).toHaveText(/^6:5/);
  await room.button("Pause").click();
  await expect(room.headline).toHaveText("Paused");
  await expect(page.locator(".clock.running")).toHaveCount(0);
  await room.button("Take back").click();
  await expect(room.clock("White")).toHaveText("2:00");
  await expect(room.clock("Black")).toHaveText("7:00");
  await room.button("Resume").click();
  await expect(room.clock("White")).toHaveText(/^1:5/);
});

test("a low clock warns and shows tenths, then flags; the PGN has the times", async ({ page, room }) => {
  await room.start({ mode: "Two at one screen", choose: ["Other"], fill: { Minutes: "0.05" } });
  await room.click("e2e4 e7e5");
  await expect(room.clock("White")).toHaveText(/^0:0[0-2]\.\d$/);
  await expect(room.clock("White")).toHaveClass(/low/);
  await room.expectEnding("Out of time", "Black wins");
  await room.button("See the board").click();
  const pgn = await download(page.getByRole("link", { name: "Download PGN" }));
  for (const part of ['[TimeControl "3+0"]', '[Termination "time forfeit"]', "[%clk 0:00:03]"])
    expect(pgn).toContain(part);
});

test("the server flags with every tab closed, as a draw if the other side cannot mate", async ({
  context,
  room,
  server,
}) => {
  await room.atOneScreen("7k/8/8/8/8/8/R7/K7 w", { time_control: clock(1) });
  await room.acknowledged(() => room.click("a2a3"));
  await room.acknowledged(() => room.click("h8h7"));
  const address = room.page.url();
  await room.page.close();
  await expect
    .poll(() => readdirSync(join(server.data, "games")).filter((name) => name.endsWith(".pgn")))
    .toHaveLength(1);
  const again = new Room(await context.newPage());
  await again.page.goto(address);
  await expect(again.headline).toHaveText("Out of time · Draw");
});

test("strict rules: touch-move, no help, extra time, then the game", async ({ page, room }) => {
  await room.start({ choose: ["5+0", "Strict rules"] });
  for (const name of ["Take back", "Hint", "Explorer"]) await expect(room.button(name)).toHaveCount(0);
  await room.acknowledged(() => room.click("g1"));
  await page.reload();
  await expect(room.headline).toHaveText("Touch-move: move the piece on g1");
  await room.drag("e2e4");
  await expect(room.notice).toContainText("You touched another piece first.");
  await room.drag("g1g3");
  await expect(room.clock("Black")).toHaveText("6:00");
  await expect(room.notice).toContainText("another illegal move by White loses");
  await room.drag("g1f3");
  await expect(room.moves).toHaveCount(2);
  await room.drag("a1a5");
  await room.expectEnding("Second illegal move", "Black wins");
});
