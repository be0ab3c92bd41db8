import type { Page } from "@playwright/test";
import { audit } from "../support/axe";
import { PHONE } from "../support/browser";
import { ANNOTATED } from "../support/games";
import { Room, START } from "../support/room";
import { stock, visit } from "../support/shortcuts";
import { download, expect, test } from "../support/test";

const OPERA = `[White "Morphy"]\n[Black "Allies"]\n
1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5
10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0`;

const engineSwitch = (page: Page) => page.getByRole("switch", { name: "Engine" });

test("the engine streams lines, arrows and the threat, and only while the page is watched", async ({
  page,
  room,
}) => {
  const asked: unknown[] = [];
  let closed = false;
  page.on("websocket", (socket) => {
    if (!socket.url().endsWith("/api/analysis/feed")) return;
    socket.on("framesent", ({ payload }) => asked.push(JSON.parse(String(payload)).request));
    socket.on("close", () => {
      closed = true;
    });
  });
  const hide = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, hidden);
  const lines = page.locator(".engine-lines li");

  await page.goto("/analysis");
  await room.type("e4 e5 Bc4 Nc6 Qh5");
  await engineSwitch(page).click();
  await room.button("5 lines").click();
  await room.button("Show the threat").click();
  await expect(lines.last()).toContainText(/#1\s+4\. Qxf7#/);
  await expect(lines.locator("button:first-child")).toHaveText(Array(5).fill(/^3… /));
  await expect(page.locator(".engine-arrows :is(.best, .threat)")).toHaveCount(2);
  await audit(page, "analysis with the engine on");

  await hide(true);
  await expect.poll(() => asked.at(-1)).toBeNull();
  await hide(false);
  await expect.poll(() => asked.at(-1)).toMatchObject({ lines: 5, threat: true });

  await lines.first().getByRole("button").nth(1).click();
  await expect(room.moves).toHaveCount(7);
  await room.button("Qh5").first().click();
  await room.type("Nf6");
  await expect(page.getByRole("img", { name: "Evaluation: White mates in 1" })).toBeVisible();
  await lines.first().getByRole("button", { name: "4. Qxf7#" }).click();
  await expect(page.getByRole("img", { name: "Evaluation: checkmate" })).toBeVisible();

  await page.getByRole("link", { name: "Library" }).first().click();
  await expect.poll(() => closed).toBe(true);
});

test("notes survive a reload, are saved in the owner's game, and as a copy for anyone else", async ({
  page,
  room,
  visitor,
}) => {
  await stock(page, ANNOTATED);
  await page.goto("/game/1");
  await room.button("Bc4").click();
  await room.click("g8f6");
  await room.button("Notes").click();
  await page.getByLabel("Comment on 2… Nf6").fill("Stops <b>Qh5</b>");
  await room.button("Good move").click();
  await audit(page, "notes");
  await room.button("2. c3").click();
  await room.button("Promote variation").click();
  await room.button("1… c5").click();
  await room.button("Delete from this move").click();
  await expect(page.getByRole("group", { name: "Moves" })).not.toContainText("Sicilian");
  await room.button("Undo delete").click();

  const second = await page.context().newPage();
  await second.goto("/game/1");
  await second.getByLabel("Type a move").fill("c4");
  await second.keyboard.press("Enter");
  await expect(room.button("1. c4")).toBeVisible();
  await second.close();

  await room.button("Bc4").click();
  await expect(page).toHaveURL("/game/1?tab=notes&ply=3");
  await page.reload();
  await expect(page.getByLabel("Comment on 2. Bc4")).toBeVisible();
  await expect(room.notice).toContainText("Changes not saved.");
  await room.button("Save").click();
  await expect(page.locator(".toast")).toHaveText("Saved.");
  await expect(room.button("Save")).toBeDisabled();
  await room.button("Share, print and tags").click();
  const pgn = (await download(room.dialog.getByRole("link", { name: "PGN" }))).replace(/\s+/g, " ");
  expect(pgn).toMatch(/2\. c3 \(2\. Nf3 d6\) 2\.\.\. d5\).*2\.\.\. Nf6 \$1 \{ ?Stops <b>Qh5<\/b>/);

  const other = await visitor(PHONE);
  await other.page.goto("/game/1?ply=1");
  await expect(other.page.getByText("Stops <b>Qh5</b>")).toBeVisible();
  await other.type("e6");
  await other.button("Save a copy").click();
  await expect(other.page).toHaveURL(/\/game\/2\?/);
  await expect(other.page.locator(".move[aria-current]")).toHaveText("1… e6");
  await other.page.goBack();
  await expect(other.page.getByRole("link", { name: "Open your notes on this game" })).toBeVisible();
  await expect(other.button("1… e6")).toHaveCount(0);
  await other.button("First move").click();
  await other.type("d4");
  await other.button("Discard").click();
  await other.button("Discard changes").click();
  await visit(other.page, "/guide");
  await expect(other.board).toHaveCount(0);
  await other.page.goBack();
  await expect(other.moves.first()).toHaveText("e4");
  await expect(other.button("1. d4")).toHaveCount(0);
});

test("a position is set up by pointer and keyboard, analysed, saved and played on", async ({
  page,
  room,
}) => {
  await page.goto("/editor");
  await room.button("Clear board").click();
  await expect(page.getByText("Each side needs exactly one king.")).toBeVisible();
  await expect(room.button("Analyse")).toBeDisabled();
  await room.button("White king").dragTo(room.square("e2"));
  await room.drag("e2e1");
  await room.button("White rook").click();
  await room.click("h1 a1 a1");
  for (const [square, key] of Object.entries({ e8: "k", e5: "P", d5: "p", a4: "q" }))
    await room.square(square).press(key);
  await room.square("a4").press("Delete");
  await expect(page.getByLabel("White queenside")).toBeDisabled();
  await page.getByLabel("White kingside").check();
  await page.getByLabel("En passant").selectOption("d6");
  const fen = "4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 1";
  await expect(page.getByLabel("FEN")).toHaveValue(fen);
  await audit(page, "editor");

  await room.button("Analyse").click();
  await room.type("exd6");
  await room.button("Save").click();
  await room.dialog.getByLabel("Name", { exact: true }).fill("Rook ending");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/game\/1\?/);
  await expect(room.headline).toHaveText("Rook ending");
  await room.button("Play from here").click();
  await room.button("Start").click();
  await expect(page).toHaveURL(/\/game\/[a-z]{8}$/);
  await expect(room.board).toHaveAttribute("data-fen", "4k3/8/3P4/8/8/8/8/4K2R b K - 0 1");
  await expect(room.board).toHaveAttribute("data-orientation", "black");

  await visit(page, "/editor");
  await expect(room.board).toHaveAttribute("data-fen", START);
  await page.getByLabel("FEN").fill("rk5r/8/8/8/8/8/8/RK5R w HAha - 0 1");
  await expect(page.getByLabel("Chess960 castling")).toBeChecked();
  await room.button("Analyse").click();
  await room.type("O-O");
  await expect(room.board).toHaveAttribute("data-fen", /\/R4RK1 b kq/);
});

test.describe("without Stockfish", () => {
  test.use({ engine: "/no/such/stockfish", colorScheme: "dark" });

  test("the page says how to get it, and the heatmaps lead to their moves", async ({ page, room }) => {
    const [tile, found] = [
      (at: string) => page.locator(`[data-at=${at}] b`),
      page.locator(".heat-moves button"),
    ];
    await stock(page, OPERA);
    await page.goto("/game/1");
    await engineSwitch(page).click();
    await expect(page.getByText("sudo apt install stockfish")).toBeVisible();
    await engineSwitch(page).click();

    await room.button("Heatmaps").click();
    await expect(tile("f3")).toHaveText("3");
    await room.click("f3");
    await expect(found).toHaveText(["1. f3", "1. Nf3"]);
    await room.button("Captures").click();
    await room.click("b5");
    await expect(found).toHaveText(["10. Nxb5", "11. Bxb5+"]);
    await found.last().click();
    await expect(room.square("b5")).toHaveAttribute("aria-label", "b5, white bishop");
    await room.button("Presence").click();
    await room.button("Only the knights").click();
    await expect(tile("c3")).toHaveText("4");
    await audit(page, "heatmap");

    await room.button("Path").click();
    await room.click("a1");
    await expect(found).toHaveText(["12. O-O-O", "13. Rxd7", "13… Rxd7"]);
    await expect(page.locator(".flight text")).toHaveText(["12", "13"]);
  });
});

test("a second window is led to an analysis that the first has saved", async ({ page, room }) => {
  await page.goto("/analysis");
  await room.board.waitFor();
  const second = new Room(await page.context().newPage());
  await second.page.goto("/analysis");
  await second.board.waitFor();
  await room.type("e4");
  await expect(second.notice).toContainText("Changes not saved.");
  await room.button("Save").click();
  await room.dialog.getByLabel("Name", { exact: true }).fill("First steps");
  await page.keyboard.press("Enter");
  await second.button("Open them").click();
  await expect(second.page).toHaveURL(/\/game\/1/);
});

test("drawn arrows are saved, and two windows agree after a save or a discard", async ({ page, room }) => {
  await stock(page, '[White "Pupil"]\n\n1. e4 $24 e5 *');
  await page.goto("/game/1?ply=1");
  await expect(page.getByText("White has a slight advantage in space")).toBeVisible();
  const second = new Room(await page.context().newPage());
  await second.page.goto("/game/1?ply=1");
  await second.board.waitFor();
  await room.drag("g1f3", "right");
  await room.drag("d4d4", "right");
  await expect(second.notice).toContainText("Changes not saved.");
  await room.button("Save").click();
  await expect(second.button("Save")).toBeDisabled();
  const { pgn } = await room.call<{ pgn: string }>("library/game", { game: 1 });
  expect(pgn).toMatch(/\[%csl Gd4\]\s*\[%cal Gg1f3\]/);

  await second.type("c5");
  await expect(room.button("1… c5")).toBeVisible();
  await second.button("Discard").click();
  await second.button("Discard changes").click();
  await expect(room.button("1… c5")).toHaveCount(0);
  await second.type("c6");
  await second.button("Save").click();
  await expect(second.page.locator(".toast")).toHaveText("Saved.");
});
