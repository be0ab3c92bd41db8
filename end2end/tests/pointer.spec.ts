import { START } from "../support/room";
import { expect, test } from "../support/test";

test("a whole game by mouse, with targets, last move, check and captures shown", async ({ page, room }) => {
  await room.atOneScreen();
  await room.click("g1");
  expect(await room.marked("target")).toEqual(["f3", "h3"]);
  await room.click("e2");
  expect(await room.marked("selected")).toEqual(["e2"]);
  await room.click("e2");
  expect(await room.marked("selected")).toEqual([]);
  for (const move of ["e2e4", "e7e5", "f1c4", "b8c6"]) await room.drag(move);
  await room.click("d1h5 g8f6 h5f7");
  expect([await room.marked("last"), await room.marked("check")]).toEqual([["f7", "h5"], ["e8"]]);
  await room.expectEnding("Checkmate", "White wins");
  await room.button("See the board").click();
  await expect(room.moves).toHaveText(["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"]);
  await expect(page.getByRole("img", { name: "Captured: 1 pawn. Ahead by 1" })).toContainText("+1");
  await room.moves.nth(1).click();
  await expect(room.board).toHaveAttribute("data-fen", /^rnbqkbnr\/pppp1ppp\/8\/4p3\/4P3/);
  await room.button("Flip board").click();
  expect((await room.centre("a1")).y).toBeLessThan((await room.centre("a8")).y);
});

test("an illegal move is explained without a request, and the piece goes back", async ({ page, room }) => {
  const fen = "4kr2/4r3/8/8/8/1P6/4N3/R1B1K2R w KQ - 0 1";
  await room.atOneScreen(fen);
  const commands: string[] = [];
  page.on("request", (request) => request.url().includes("/command") && commands.push(request.url()));
  for (const [move, why] of [
    ["e2c3", "pinned"],
    ["e1f2", "king would be in check"],
    ["e1g1", "across or onto an attacked square"],
    ["a1d1", "path is blocked"],
    ["a1c1", "your own pieces"],
    ["c1c3", "bishop moves"],
    ["e7e5", "It is White’s turn"],
  ]) {
    await room.drag(move);
    await expect(room.notice).toContainText(why);
  }
  expect([await room.fen(), commands]).toEqual([fen, []]);
  expect(await page.locator(".pieces .wN").boundingBox()).toEqual(await room.square("e2").boundingBox());
});

test("a drag survives leaving the board, and a second button cancels it", async ({ page, room }) => {
  await room.atOneScreen();
  const [e2, e4] = [await room.centre("e2"), await room.centre("e4")];
  const lift = async () => {
    await page.mouse.move(e2.x + 20, e2.y + 20);
    await page.mouse.down();
    await page.mouse.move(5, 400);
    await page.mouse.move(e4.x, e4.y);
  };
  await lift();
  await expect(page.locator(".pieces .ghost")).toHaveCount(1);
  const carried = await page.locator(".pieces .dragged").boundingBox();
  expect(Math.abs((carried?.x ?? 0) + (carried?.width ?? 0) / 2 - e4.x)).toBeLessThan(2);
  await page.mouse.down({ button: "right" });
  await page.mouse.up({ button: "right" });
  await page.mouse.up();
  expect(await room.fen()).toBe(START);
  await lift();
  await page.mouse.up();
  await expect(room.moves).toHaveText(["e4"]);
  await expect(page.locator(".pieces :is(.ghost, .sliding)")).toHaveCount(0);
});

test("castling works both ways, and moves keep their elements", async ({ page, room }) => {
  await room.atOneScreen("r3k2r/8/8/8/8/8/8/R3K2R w KQkq");
  const king = await page.locator(".pieces .wK").elementHandle();
  await room.click("e1g1 e8a8");
  await expect(room.moves).toHaveText(["O-O", "O-O-O"]);
  await expect.poll(() => king?.boundingBox()).toEqual(await room.square("g1").boundingBox());
});

test("promotion offers four pieces, can be cancelled, and can be skipped", async ({ room }) => {
  await room.atOneScreen("8/1P5k/8/8/8/8/1p5K/8 w");
  await room.drag("b7b8");
  expect(await room.button("Queen").boundingBox()).toEqual(await room.square("b8").boundingBox());
  await room.click("e4");
  await expect(room.button("Queen")).toHaveCount(0);
  await room.click("b7b8");
  await room.button("Knight").click();
  await room.setting("Always promote to a queen");
  await room.click("b2b1");
  await expect(room.moves).toHaveText(["b8=N", "b1=Q"]);
});

test("arrows and rings are drawn, recoloured and removed", async ({ page, room }) => {
  await room.atOneScreen();
  const drawn = page.locator(".shapes.drawn path");
  await room.drag("e2e4", "right");
  await page.keyboard.down("Shift");
  await room.drag("d5d5", "right");
  await page.keyboard.up("Shift");
  await expect(drawn).toHaveClass(["green", "red"]);
  await room.drag("e2e4", "right");
  await expect(drawn).toHaveClass(["red"]);
  await room.click("a5");
  await expect(drawn).toHaveCount(0);
});

test("premoves queue, clear, and play in turn; the board needs no server meanwhile", async ({
  room,
  server,
}) => {
  await room.open({ level: 1, fen: "7k/7p/8/8/8/8/PP6/K7 w" });
  server.signal("SIGSTOP");
  await room.click("a2a3");
  await expect(room.square("a3")).toHaveAttribute("aria-label", "a3, white pawn");
  await room.click("b2b4");
  expect(await room.marked("premove")).toEqual(["b2", "b4"]);
  await room.drag("e5e5", "right");
  expect(await room.marked("premove")).toEqual([]);
  await room.click("b2b4 b4b5 a3b4 a1a2");
  server.signal("SIGCONT");
  await expect(room.notice).toContainText("Premove cancelled");
  await expect(room.moves).toHaveText(["a3", /./, "b4", /./, "b5", /./]);
  expect(await room.marked("premove")).toEqual([]);
});

test("moves sound, unless sound is off", async ({ page, room }) => {
  await page.addInitScript(() => {
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
      document.body.dataset.notes = String(Number(document.body.dataset.notes ?? 0) + 1);
      start.call(this, when);
    };
  });
  const notes = async () => Number(await page.locator("body").getAttribute("data-notes"));
  await room.atOneScreen();
  await room.type("e4 e5");
  await expect.poll(notes).toBeGreaterThan(0);
  await room.setting("Sound", false);
  const before = await notes();
  await room.type("Nf3");
  await expect(room.moves).toHaveCount(3);
  expect(await notes()).toBe(before);
});
