import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ANNOTATED, CLUB, manyGames } from "../support/games";
import { START } from "../support/room";
import { ROOT } from "../support/server";
import { chooseFile } from "../support/shortcuts";
import { expect, test } from "../support/test";

function sample(name: string): Buffer {
  return readFileSync(join(ROOT, "server/library/tests/data/cases", name));
}

test("a file with one game opens its replay, with comments and variations", async ({ page, room }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Import PGN" }).click();
  await chooseFile(page, ANNOTATED);
  await expect(page).toHaveURL(/\/game\/\d+$/);
  await expect(room.board).toHaveAttribute("data-fen", START);
  await expect(room.headline).toHaveText("Lesson <b>one</b>");
  for (const words of ["An opening trap.", "The <i>Sicilian</i>", "Nf6??"])
    await expect(page.getByText(words)).toBeVisible();

  const current = page.locator(".move[aria-current]");
  await room.button("Next move").click();
  await expect(room.clock("White")).toHaveText("5:00");
  await expect(page.locator(".shapes.marks .green")).toHaveCount(1);
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await expect(current).toHaveText("1… c5");
  await room.button("2. c3").click();
  await expect(room.square("c3")).toHaveAttribute("aria-label", "c3, white pawn");
  await room.button("Back to the main line").click();
  await expect(current).toHaveText("e5");
  await room.button("Nf6??").click();
  await expect(page.getByRole("region", { name: "Engine" })).toContainText("#1From the file");
  await room.board.hover();
  await page.mouse.wheel(0, -100);
  await expect(current).toHaveText("Qh5?!");
  await room.button("Autoplay").click();
  await expect(current).toHaveText("Qxf7#");
  await expect(room.button("Autoplay")).toHaveAttribute("aria-pressed", "false");
});

test("a broken game is reported, its legal part opens, and the others load", async ({ page, room }) => {
  await room.importText(sample("broken-illegal-move.pgn"));
  await expect(page.getByText("2 games imported. 1 could not be read.")).toBeVisible();
  await expect(page.locator(".problems")).toContainText(/Game 2, line 20\. “Bxb5”: No bishop can/);
  await page.getByRole("link", { name: "Open the legal part" }).click();
  await expect(room.headline).toHaveText("The legal part of a broken game");
  await expect(room.moves.last()).toHaveAttribute("aria-current", "true");
  await page.goBack();
  await page.getByRole("link", { name: "Player E" }).click();
  await expect(room.moves).toHaveCount(14);
});

test("pasted and dropped text is imported", async ({ page, room }) => {
  await page.goto("/import");
  await page.getByLabel("paste the moves").fill("1. e4 e5 2. Sf3 Sc6 3. Lb5");
  await room.button("Import the text").click();
  await expect(room.moves).toHaveText(["e4", "e5", "Nf3", "Nc6", "Bb5"]);
  await expect(page.locator(".toast")).toContainText("German");

  const dataTransfer = await page.evaluateHandle((pgn) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([pgn], "club.pgn"));
    return dropped;
  }, CLUB);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.getByText("4 games imported.")).toBeVisible();
});

test("archives open, duplicates are counted, and what is no PGN is named", async ({ page, room }) => {
  await room.importText(gzipSync(CLUB + CLUB), "club.pgn.gz");
  await expect(page.getByText("4 games imported. 4 duplicates skipped.")).toBeVisible();
  await chooseFile(page, "Dear all, no chess this week.", "letter.txt");
  await expect(page.getByText("No chess game was found")).toBeVisible();
  await chooseFile(page, '[Variant "Atomic"]\n\n1. e4 *', "atomic.pgn");
  await expect(page.getByText("“Atomic”: This variant is not supported.")).toBeVisible();
});

test("Chess960 and Crazyhouse games replay", async ({ page, room }) => {
  await room.importText(sample("crazyhouse-drops.pgn"));
  await room.button("Last move").click();
  await expect(room.board).toHaveAttribute("data-fen", /R1BQKBNR\[P\] w KQkq - 0 6$/);
  await expect(room.inHand("white pawn")).toHaveAccessibleName("1 white pawn");
  await page.goBack();
  await chooseFile(page, sample("chess960-no-variant-tag.pgn"));
  await room.button("Last move").click();
  await expect(room.board).toHaveAttribute("data-fen", /^2krbrnq\/.*\/2KRBRNQ w/);
});

test("a big import shows progress and can be cancelled", async ({ page, room }) => {
  // Gzip files can be joined end to end.
  await room.importText(Buffer.concat(Array(200).fill(gzipSync(manyGames(10_000)))), "big.pgn.gz");
  await expect(page.getByText(/[1-9][\d,]* games read/)).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await room.button("Cancel").click();
  await expect(page.getByText(/Cancelled.* [\d,]+ games imported/)).toBeVisible({ timeout: 60_000 });
});
