import { readFile } from "node:fs/promises";
import { CLUB, manyGames, STUDY } from "../support/games";
import { stock } from "../support/shortcuts";
import { download, expect, test } from "../support/test";

test("next and previous follow the search across its pages, and Back leads to it", async ({ page, room }) => {
  await stock(page, CLUB + manyGames(60));
  await page.goto("/library?q=rival&order=asc");
  await page.getByRole("link", { name: "Player 49" }).click();
  await expect(page.getByText("50 of 60")).toBeVisible();
  await page.keyboard.press("n");
  await expect(page.locator(".seats")).toContainText("Player 50");
  await page.reload();
  await room.button("Previous game").click();
  await expect(page.getByText("50 of 60")).toBeVisible();
  await page.goBack();
  await expect(page.getByLabel("Search")).toHaveValue("rival");
});

test("a study shows its titles and sides, and its problems hide their solutions", async ({ page, room }) => {
  await stock(page, STUDY);
  await page.goto("/library?collection=1&sort=collection&order=asc");
  await expect(page.locator(".titled .diagram")).toHaveCount(3);
  await page.getByRole("link", { name: "The Sicilian" }).click();
  await expect(page.locator("[data-orientation=black]")).toBeVisible();
  await room.button("Next game").click();
  await expect(page.getByText("White to play: find the best move")).toBeVisible();
  await expect(page.getByText("Re8+")).toBeHidden();
  await page.keyboard.press("ArrowRight");
  await room.click("g1h1");
  await expect(page.locator(".guess")).toContainText("The engine finds Kh1 worse.");
  await room.click("e2e8");
  await expect.poll(() => room.fen()).toContain("4r1k1");
  await room.type("Rxe8");
  await expect(page.locator(".guess")).toContainText("1 of 2 at the first try");
  await room.button("Show all").click();
  await expect(page.locator(".moves").getByText("Re8+")).toBeVisible();
});

test("a guess as good as the game's counts, and one that cannot be sent is taken back", async ({
  page,
  room,
}) => {
  await stock(page, '[White "Ann"]\n\n1. a4 e5 2. Ra3 *');
  await page.goto("/game/1");
  await room.button("Guess the move").click();
  await page.route("**/review/compare", (route) => route.abort(), { times: 1 });
  await room.click("d2d4");
  await expect(page.locator(".toast")).toBeVisible();
  await room.click("e2e4");
  await expect(page.locator(".guess")).toContainText("e4 as good or better. The game has a4.");
  await expect(page.locator(".guess")).toContainText("1 of 1 at the first try");
  await expect.poll(() => room.fen()).toContain("4p3");
  await room.button("Play Black").click();
  await expect(page.getByText("Guess Black’s move")).toBeVisible();
  await expect.poll(() => room.fen()).toContain("P7/8/1PPPPPPP/RNBQKBNR b");
});

test("searches by FEN, material, pattern and comment open games where they match", async ({ page, room }) => {
  await stock(page, CLUB + STUDY);
  await page.goto("/library");
  const found = page.locator(".selection [role=status]");
  await page.getByLabel("Search").fill("rnbqkb1r/ppp2ppp/4pn2/3p4/2PP4/2N5/PP2PPPP/R1BQKBNR w KQkq - 2 4");
  await expect(found).toHaveText("2 games");
  await room.button("Any position").click();

  await room.button("Filters").click();
  await page.getByLabel("Material").fill("K v KX");
  await expect(page.getByRole("alert")).toContainText("Write material as in");
  await page.getByLabel("Material").fill("K v KNP");
  await expect(page.getByText("No game matches")).toBeVisible();
  await page.getByLabel("Either colour").check();
  await page.getByRole("link", { name: "Fork" }).click();
  await expect.poll(() => room.fen()).toContain("N7/3k4");

  await page.goto("/library?player=okafor");
  await page.getByRole("link", { name: "Set up a board" }).click();
  await page.getByLabel("FEN").fill("8/8/8/1B6/8/8/8/8");
  await room.button("These men").click();
  await expect(found).toHaveText("1 game");
  await page.reload();
  await expect(page.getByLabel("Player", { exact: true })).toHaveValue("okafor");
  await page.getByRole("link", { name: "Ruy Lopez" }).click();
  await expect(page.locator(".move[aria-current]")).toHaveText("Bb5");

  await page.goto("/library?comment=fighting");
  await page.getByRole("link", { name: "The Sicilian" }).click();
  await expect(page.locator(".move[aria-current]")).toHaveText("c5");
});

test("a player's openings are a tree that marks their worst move", async ({ page, room }) => {
  const game = (round: number) =>
    `[White "Ann"]\n[Round "${round}"]\n[Date "${2001 + round}.01.01"]\n[WhiteElo "1500"]\n\n${round % 2 ? "1. d4 0-1" : "1. e4 1-0"}\n\n`;
  await stock(page, CLUB + Array.from({ length: 8 }, (_, round) => game(round)).join(""));
  await page.goto("/insights?name=Ann");
  await page.getByRole("link", { name: "Openings as White" }).click();
  await expect(page.getByText("Scores worst after d4: 0% in 4 games.")).toBeVisible();
  await expect(page.locator(".branches .weak")).toContainText(/1500\s*2002–2008/);
  await room.button("Choose a collection, player or dates").click();
  await page.getByLabel("From date").fill("2008");
  await expect(page.locator(".branches li")).toHaveCount(2);
});

test("a move is shared as FEN, link and picture", async ({ page, room }) => {
  await stock(page, '[White "Ann"]\n\n1. e4 {[%cal Rg1f3]} e5 *');
  await page.goto("/game/1?ply=1");
  await room.button("Share, print and tags").click();
  const pasted = async (button: string) => {
    await room.dialog.getByRole("button", { name: button }).click();
    await page.getByLabel("FEN").selectText();
    await page.keyboard.press("ControlOrMeta+V");
    return page.getByLabel("FEN").inputValue();
  };
  expect(await pasted("Link to this move")).toMatch(/^http.*\/game\/1\?ply=1&color=white$/);
  expect(await pasted("FEN")).toContain("4P3/8/PPPP1PPP/RNBQKBNR b");
  expect(await download(room.dialog.getByRole("link", { name: "SVG" }))).toContain('fill="#c4221a"');
  const saved = page.waitForEvent("download");
  await room.dialog.getByRole("link", { name: "PNG" }).click();
  const png = await readFile(await (await saved).path());
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 800]);
  expect(png.length).toBeGreaterThan(50_000);
});

test("a game prints as a book page, and problems as a worksheet with its solutions last", async ({
  page,
}) => {
  const pages = async () =>
    (await page.pdf({ format: "Letter" })).toString("latin1").match(/\/Type \/Page\b/g)?.length;
  const problems = Array.from(
    { length: 5 },
    (_, n) => `7k/8/8/8/8/8/${n || ""}P${7 - n}/K7 w - - id "Pawn ${n}";\n`,
  );
  await stock(page, STUDY);
  await stock(page, problems.join(""));
  await page.goto("/game/1");
  await expect(page.locator(".paper")).toBeAttached();
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator(".book p")).toHaveText([
    "",
    /1\.\se4 c5/,
    "Fighting for d4.",
    /Nf3/,
    /c3\sd5/,
    /d6 3/,
  ]);
  await expect(page.locator(".book figure")).toBeVisible();
  for (const part of [".masthead", ".study"]) await expect(page.locator(part)).toBeHidden();

  await page.goto("/worksheet?collection=1");
  await expect(page.locator(".tasks figure")).toHaveCount(8);
  await expect(page.locator(".solutions article").nth(1)).toContainText("Rxe8#");
  expect(await pages()).toBe(3);
  await page.goto("/print?collection=1");
  await expect(page.locator(".book article")).toHaveCount(8);
});
