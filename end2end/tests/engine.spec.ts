import { chmodSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "../support/browser";
import { isSound } from "../support/layout";
import { clock, START } from "../support/room";
import { expect, test } from "../support/test";

test("one click starts a game as White, and the computer answers", async ({ page, room }) => {
  await page.goto("/");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page).toHaveURL(/\/game\/\w+$/);
  await expect(room.board).toHaveAttribute("data-fen", START);
  await expect(room.square("e2")).toHaveAttribute("aria-label", "e2, white pawn");
  await expect(page.getByRole("timer")).toHaveCount(0);
  await room.click("e2e4");
  await expect(room.moves).toHaveCount(2);
  await expect(room.headline).toHaveText("Your move");
  await expect(page.locator(".sheet-head .opening")).toHaveText(/^[BC]\d\d \w/);
  await room.button("Take back").click();
  await expect(room.board).toHaveAttribute("data-fen", START);
});

test("Play repeats the last settings", async ({ page, room }) => {
  await room.start({ level: 2, choose: ["Black", "5+0"] });
  await page.goto("/");
  await expect(page.getByText("As Black against level 2, 5+0")).toBeVisible();
  await room.button("Play").click();
  await expect(room.board).toHaveAttribute("data-orientation", "black");
  await expect(room.moves).toHaveCount(1);
  await expect(room.clock("Black")).toHaveText("5:00");
});

test("a whole game against Stockfish ends in mate", async ({ room }) => {
  // A bot that is short of time does not pause as a person would.
  await room.open({ level: 8, time_control: clock(600, 20) });
  await room.click("f2f3");
  await room.playRecklessly();
  await room.expectEnding("Checkmate", "Black wins");
  await room.button("Play again").click();
  await expect(room.board).toHaveAttribute("data-fen", START);
  await expect(room.dialog).toHaveCount(0);
});

test("engines play each other with pause, step and speed, to the end", async ({ page, room }) => {
  await room.start({ mode: "Engine against engine", level: 1 });
  await expect(room.moves.first()).toBeVisible();
  await room.button("Pause").click();
  await expect(room.headline).toHaveText("Paused");
  const played = await room.moves.count();
  await room.button("Step").click();
  await expect(room.moves).toHaveCount(played + 1);
  await page.reload();
  await expect(room.headline).toHaveText("Paused");
  await expect(room.moves).toHaveCount(played + 1);
  await page.getByRole("radio", { name: "Top" }).click();
  await room.button("Resume").click();
  await expect(room.dialog).toContainText(/wins|Draw/, { timeout: 90_000 });
});

test("a hint shows the piece, then the move", async ({ page, room }) => {
  await room.open({ level: 3, fen: "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w" });
  await room.button("Hint").click();
  await expect(room.notice).toHaveText("Look at your rook on d1.");
  await room.button("Show move").click();
  await expect(room.notice).toHaveText("A good move is Rd8#.");
  await expect(page.locator(".shapes.marks path")).toHaveCount(1);
  await room.click("d1d8");
  await room.expectEnding("Checkmate", "You won");
});

test("the blunder guard shows the punishment, and offers another try", async ({ page, room }) => {
  const fen = "3r2k1/5ppp/8/8/8/8/5PPP/2R3K1 w - - 0 1";
  await room.start({ level: 8, choose: ["Blunder guard"], fen });
  await room.click("c1c7");
  await expect(room.headline).toHaveText("Careful: that allows Rd1#");
  await expect(page.locator(".shapes.marks .red")).toHaveCount(1);
  await room.button("Try again").click();
  await expect(room.board).toHaveAttribute("data-fen", fen);
  await room.click("c1c7");
  await room.button("Play on").click();
  await room.expectEnding("Checkmate", "Black wins");
});

test("a bot declines a draw when it is winning, and agrees when it is lost", async ({ room }) => {
  const offerIn = async (fen: string) => {
    await room.open({ level: 4, fen });
    await room.click("a2a3");
    await expect(room.moves).toHaveCount(2);
    await room.button("Offer draw").click();
  };
  await offerIn("1qr1k3/pppp4/8/8/8/8/PPPP3P/4K3 w - - 0 40");
  await expect(room.notice).toHaveText("The draw was declined.");
  await offerIn("4k3/pppp4/8/8/8/8/PPPP4/1QR1K3 w - - 0 40");
  await room.expectEnding("Draw by agreement", "Draw");
});

test("two losses in a row suggest the level below", async ({ page, room }) => {
  await page.goto("/");
  await room.button("Play").click();
  for (const next of ["Play again", "Try level 2"]) {
    await room.click("e2e4");
    await expect(room.moves).toHaveCount(2);
    await room.button("Resign").click();
    await room.dialog.getByRole("button", { name: "Resign" }).click();
    await room.button(next).click();
    await expect(room.board).toHaveAttribute("data-fen", START);
  }
  await expect(page.getByText("Rookery level 2", { exact: true })).toBeVisible();
});

test("the form explains a bad FEN, and starts a numbered Chess960 game", async ({ page, room }) => {
  await page.goto("/");
  await room.button("Custom game").click();
  await room.dialog.getByRole("textbox", { name: "FEN" }).fill("8/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1");
  await expect(room.dialog.getByRole("alert")).toContainText("each side needs exactly one king");
  await room.button("Start").click();
  await room.dialog.getByLabel("Chess960").check();
  await room.dialog.getByRole("textbox", { name: "FEN" }).fill("0");
  await room.button("Start").click();
  await expect(room.board).toHaveAttribute("data-fen", /^bbqnnrkr\//);
});

test.describe("without Stockfish", () => {
  test.use({ engine: "/no/such/stockfish" });

  test("the page says how to get it, and the built-in levels play", async ({ page, room }) => {
    await page.goto("/");
    await expect(page.getByRole("note")).toContainText("sudo apt install stockfish");
    await room.button("Custom game").click();
    await expect(room.dialog.getByRole("radio", { name: "Level 10" })).toBeDisabled();
    await room.dialog.getByRole("radio", { name: "Level 5" }).check();
    await room.button("Start").click();
    await room.click("d2d4");
    await expect(room.moves).toHaveCount(2);
  });
});

test.describe("with an engine that keeps dying", () => {
  const script = join(mkdtempSync(join(tmpdir(), "rookery-engine-")), "stockfish");
  test.use({ engine: script });
  test.beforeEach(() => {
    writeFileSync(script, "#!/bin/sh\nexit 1\n");
    chmodSync(script, 0o755);
  });

  test("the game waits, says why, and goes on when the engine works", async ({ room }) => {
    await room.open({ level: 8, fen: "4k3/pppp4/8/8/8/8/PPPP4/4K3 w" });
    await room.click("a2a3");
    await expect(room.headline).toContainText("The engine is not answering");
    writeFileSync(script, `#!/bin/sh\nexec ${findProgram("stockfish")}\n`);
    await expect(room.moves).toHaveCount(2);
    await expect(room.headline).toHaveText("Your move");
  });
});

test("the guard gives a second try at a stalemate, and the keyboard keeps its place", async ({
  page,
  room,
}) => {
  await room.open({ level: 1, blunder_guard: true, fen: "7k/8/5K2/8/8/8/8/6Q1 w" });
  await room.type("Qg6");
  await expect(room.headline).toHaveText("Careful: Qg6 is stalemate, a draw");
  await room.button("Try again").press("Enter");
  await expect(page.locator(".prompt")).toBeFocused();
  await room.type("Qg7");
  await room.expectEnding("Checkmate", "You won");
});

test("a game with no moves is dropped without a record", async ({ page, room }) => {
  await room.open({ level: 3 });
  await room.button("Abort").click();
  await room.expectEnding("Aborted", "No result");
  await room.visit("/history");
  await expect(page.getByText("No games yet")).toBeVisible();
});

test("with the nets, the picker has named personas among the levels, and Play tells of a chosen opening", async ({
  page,
  room,
  server,
}) => {
  // The picker asks only whether they are there. The binary's tests play a net.
  mkdirSync(join(server.data, "nets"), { recursive: true });
  for (let rating = 1100; rating <= 1900; rating += 100)
    writeFileSync(join(server.data, `nets/maia-${rating}.pb`), "");
  await page.goto("/");
  await room.button("Custom game").click();
  await expect(room.dialog.locator(".bots .option")).toHaveCount(17);
  await expect(room.dialog.locator(".bots .suggested")).toContainText("800");
  await room.dialog.locator(".bots .option", { hasText: "Jay" }).click();
  await expect(room.dialog.locator(".level-note strong")).toContainText("about 1400");
  await isSound(page, "the personas");
  await room.dialog.getByRole("radio", { name: /^Level 2/ }).check();
  await room.dialog
    .getByRole("combobox", { name: "The computer’s opening" })
    .selectOption({ label: "Dutch Defence" });
  await room.button("Start").click();
  await expect(room.board).toBeVisible();
  await page.goBack();
  await expect(page.locator(".launch")).toContainText("Dutch Defence");
});
