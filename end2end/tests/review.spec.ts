import type { Page } from "@playwright/test";
import { audit } from "../support/axe";
import { chooseFile, playOut, stock, visit } from "../support/shortcuts";
import { download, expect, test } from "../support/test";

/** Black hangs the queen, White overlooks it, and Black then gives it up on f2. */
const QUEEN_LEFT = `[White "Okafor, Ada"]
[Black "Ng, Bo"]
[Date "2024.01.15"]
[TimeControl "180+2"]

1. e4 {[%clk 0:03:00]} e5 {[%clk 0:03:00]} 2. Nf3 {[%clk 0:02:58]} Qh4 {[%clk 0:02:45]}
3. d3 {[%clk 0:02:55]} Qxf2+ {[%clk 0:02:40]} 4. Kxf2 {[%clk 0:02:54]} 1-0
`;
const REVIEW_TAKES = { timeout: 40_000 };

async function auditBothThemes(page: Page, place: string): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await audit(page, `${place}, ${colorScheme}`);
  }
}

test("a review explains a blunder, plays its line and takes another try", async ({ page, room }) => {
  await stock(page, QUEEN_LEFT);
  await page.goto("/game/1");
  await room.button("Review").click();
  await room.button("Review this game").click();
  await expect(page.getByText("Reviewed by Stockfish")).toBeVisible(REVIEW_TAKES);

  const [graph, card] = [
    page.getByRole("slider", { name: "Evaluation graph" }),
    page.locator(".review-card"),
  ];
  const { width = 0 } = (await graph.boundingBox()) ?? {};
  await graph.click({ position: { x: (width * 3) / 7, y: 20 } });
  await expect(graph).toHaveAttribute("aria-valuenow", "3");
  await graph.press("ArrowRight");
  await expect(graph).toHaveAttribute("aria-valuetext", /^2… Qh4, Blunder/);
  await expect(card).toContainText("queen on h4 hanging to Nxh4");
  await expect(card).toContainText("17 s");
  await auditBothThemes(page, "review");
  await card.getByRole("group", { name: "Why" }).getByRole("button", { name: "3. Nxh4" }).click();
  await expect(room.square("h4")).toHaveAccessibleName("h4, white knight");

  await expect(card.getByRole("group", { name: "Better" })).toHaveCount(0);
  await room.button("Retry").click();
  await room.click("d8g5");
  await expect(card).toContainText("Qg5 is not good enough: the answer is Nxg5", REVIEW_TAKES);
  await expect(room.square("d8")).toHaveAccessibleName("d8, black queen");
  await room.click("g8f6");
  await expect(card).toContainText("Yes! Nf6", REVIEW_TAKES);
  await room.button("Back to the review").or(room.button("Stop")).click();
  await expect(room.square("h4")).toHaveAccessibleName("h4, black queen");
  await expect(card.getByRole("group", { name: "Better" })).toBeVisible();
  expect(await download(page.getByRole("link", { name: "Annotated PGN" }))).toMatch(/Qh4\s+\$4/);
});

test("a game's end shows its accuracy, and leads through the loser's moments on a phone", async ({
  page,
  room,
  visitor,
}) => {
  const [white, black] = [await visitor(), room];
  await page.setViewportSize({ width: 360, height: 640 });
  const game = await white.call<string>("club/open-table", { setup: { terms: {}, seats: ["me", "anyone"] } });
  await black.call("club/join-table", { table: game });
  await playOut([white, black], game, "e2e4 e7e5 g1f3 d8h4 d2d3 h4f2 e1f2");
  await black.visit(`/game/${game}`);
  await black.button("Resign").click();
  await black.dialog.getByRole("button", { name: "Resign" }).click();
  await expect(black.dialog).toContainText(/Your accuracy \d+%, opponent’s \d+%/, REVIEW_TAKES);
  await black.dialog.getByRole("link", { name: "Walk me through" }).click();

  const card = page.locator(".review-card");
  await expect(card).toContainText("Moment 1 of 2", REVIEW_TAKES);
  await expect(room.board).toHaveAttribute("data-orientation", "black");
  await expect(card).not.toContainText("Nxh4");
  await room.click("b8c6");
  await expect(card).toContainText("Yes! Nc6", REVIEW_TAKES);
  const sentence = card.getByText("queen on h4 hanging to Nxh4");
  for (const part of [room.board, sentence, room.button("Next moment")])
    await expect(part).toBeInViewport({ ratio: 1 });
  await auditBothThemes(page, "a walk");
  await room.button("Next moment").dblclick();
  await expect(card).toContainText("Find a better move for Black");
  await expect(page).toHaveURL(/walk=black&ply=5/);
  await page.reload();
  await expect(card).toContainText("Moment 2 of 2");
  await room.button("Show solution").click();
  await expect(card).toContainText("That is all.");
  await room.button("Back to the review").click();
  await expect(card.getByText("queen on f2 hanging to Kxf2")).toBeInViewport({ ratio: 1 });
  await expect(room.board).toBeInViewport({ ratio: 1 });

  await room.visit("/history");
  await expect(page.getByText(/Your accuracy \d+%/)).toBeVisible();
  await page.getByRole("link", { name: "Walk me through" }).click();
  await expect(card).toContainText("Moment 1 of 2");
});

test("a move has the file's mark or the review's, never both", async ({ page, room }) => {
  await stock(page, QUEEN_LEFT.replace("Qh4", "Qh4!?"));
  await page.goto("/game/1?tab=review&ply=4");
  await room.button("Review this game").click();
  await expect(page.getByText("Reviewed by Stockfish")).toBeVisible(REVIEW_TAKES);
  const move = room.moves.filter({ hasText: "Qh4" });
  await expect(move).toHaveAccessibleName("Qh4 Blunder");
  await room.button("Moves").click();
  await expect(move).toHaveAccessibleName("Qh4!?");
  await expect(page.locator(".board-badge")).toHaveCount(0);
});

test("a library's games become a player's insights and exercises", async ({ page, room }) => {
  await page.goto("/training");
  await expect(page.getByRole("heading", { name: "No exercises yet" })).toBeVisible();
  await visit(page, "/import");
  await chooseFile(page, QUEEN_LEFT);
  await room.board.waitFor();
  await page.getByRole("link", { name: "Library" }).click();
  await room.button("Review").click();
  await expect(page.getByText("1 game will be reviewed.")).toBeVisible();

  await room.button("More").click();
  await page.getByRole("link", { name: "Insights" }).click();
  await expect(page.getByRole("link", { name: "Ng, Bo (1)" })).toBeVisible();
  await page.getByLabel("Player").fill("okafor");
  await room.button("Show").click();
  await page.getByRole("link", { name: "Okafor, Ada (1)" }).click();
  await expect(
    page.getByRole("button", { name: /^Blitz 1 won · 0 drawn · 0 lost Score 100%/ }),
  ).toBeVisible();
  await expect(page.locator(".record-bar .won").first()).toBeInViewport({ ratio: 1 });
  const missed = page.getByRole("button", { name: /^Missed a free piece/ });
  await expect(missed).toBeVisible(REVIEW_TAKES);
  await auditBothThemes(page, "insights");
  await missed.click();
  await room.dialog.getByRole("link", { name: /3\. d3/ }).click();
  const card = page.locator(".review-card");
  // The man is named only if the lines agree, and how far they are searched depends on the machine.
  await expect(card).toContainText(/This misses a move that wins (the queen|material)\./);
  await expect(card).not.toContainText("Nxh4");
  await room.button("Answer").click();
  await expect(card).toContainText("misses Nxh4");
  await page.goBack();

  await room.button("Train on this player’s mistakes").click();
  await expect(page.getByText("Find a better move for White")).toBeVisible();
  await room.button("Hint").click();
  await expect(page.getByText("Look at your knight on f3.")).toBeVisible();
  await room.click("f3h4");
  await expect(page.getByText("This exercise comes back in 2 days.")).toBeVisible();
  await expect(room.button("Next exercise")).toBeFocused();
  await auditBothThemes(page, "training");
  await room.button("Next exercise").click();
  await expect(page.getByRole("heading", { name: "All done for now" })).toBeVisible();
});

test.describe("without Stockfish", () => {
  test.use({ engine: "/nowhere/stockfish" });

  test("the pages say what is missing, and the map of lost material works", async ({ page, room }) => {
    const advice = page.getByRole("note").filter({ hasText: "Reviews need Stockfish" });
    await stock(page, QUEEN_LEFT);
    await page.goto("/game/1?tab=review");
    await expect(advice).toContainText("apt install stockfish");
    await visit(page, "/training");
    await expect(page.getByRole("heading", { name: "No exercises yet" })).toBeVisible();
    await expect(advice).toBeVisible();
    await visit(page, "/insights?name=Ng, Bo");
    await expect(advice).toBeVisible();
    await page.getByLabel("f2, material lost 1 time").click();
    await room.dialog.getByRole("link", { name: /4\. Kxf2/ }).click();
    await expect(room.square("f2")).toHaveAccessibleName("f2, white king");
    await expect(room.board).toHaveAttribute("data-orientation", "black");
  });
});
