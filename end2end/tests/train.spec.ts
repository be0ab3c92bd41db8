import { isSound } from "../support/layout";
import type { Room } from "../support/room";
import { playAlone, stock } from "../support/shortcuts";
import { expect, test } from "../support/test";

test.use({ reducedMotion: "reduce" });

function said(room: Room) {
  return room.page.locator(".asked [role=status]");
}

/** Types the solver's moves of a task, each once the reply to the last is on the board. */
async function solve(room: Room, solution: string[]): Promise<void> {
  const turn = (await room.fen()).split(" ")[1];
  for (const uci of solution.filter((_, ply) => ply % 2 === 0)) {
    await expect(room.board).toHaveAttribute("data-fen", new RegExp(` ${turn} `));
    await room.type(uci);
  }
}

async function shownPuzzle(room: Room): Promise<string[]> {
  await expect(room.page).toHaveURL(/id=/);
  const id = new URL(room.page.url()).searchParams.get("id");
  return (await room.call<{ puzzle: { task: { solution: string[] } } }>("puzzles/next", { id })).puzzle.task
    .solution;
}

test("a puzzle is there at once, is rated through a cut network, and survives a reload", async ({
  page,
  room,
}) => {
  await page.goto("/puzzles?theme=mateIn2");
  const solution = await shownPuzzle(room);
  const fen = await room.fen();
  await page.reload();
  await expect(room.board).toHaveAttribute("data-fen", fen);
  await isSound(page, "a puzzle");

  await page.route("**/api/puzzles/answer", (route) => route.abort());
  await solve(room, solution);
  await expect(said(room)).toContainText("Solved!");
  await expect(page.getByText("This is saved when it is back.")).toBeVisible();
  await page.unroute("**/api/puzzles/answer");
  await expect(page.getByText(/Your puzzle rating: \d+\? \(\+\d+\)/)).toBeVisible();
  await expect(room.button("Next puzzle")).toBeFocused();
  await room.button("Next puzzle").dblclick();

  await expect(said(room)).toContainText("Find the best move.");
  await room.button("Hint").dblclick();
  await expect(said(room)).not.toContainText(/Find the best move|Play /);
  await room.button("Show solution").click();
  await expect(page.getByText("It will come back.")).toBeVisible();
  await isSound(page, "a solution");
  await page.getByRole("link", { name: "Results and themes" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "Mate in 2" })).toContainText("1 of 2");
  await isSound(page, "the themes");
  await page.goBack();
  await expect(page.getByText("You have tried this one before")).toBeVisible();
  await room.button("Show solution").click();
  await page.getByRole("link", { name: "Analyse" }).click();
  await expect(room.moves).toHaveCount(3);
});

test("a streak counts what is solved, outlives a reload, and keeps the best", async ({ page, room }) => {
  await page.goto("/puzzles/streak");
  const answer = page.waitForResponse("**/api/puzzles/start-run");
  await room.button("Start").click();
  const [first] = await (await answer).json();
  await solve(room, first.task.solution);
  await expect(page.getByText("1 solved")).toBeVisible();
  await isSound(page, "a streak");
  await page.reload();
  await expect(page.getByText("1 solved")).toBeVisible();
  const otherTab = await page.context().newPage();
  await otherTab.goto("/puzzles/streak");
  await expect(otherTab.getByRole("button", { name: "Start" })).toBeVisible();
  await otherTab.close();
  await room.button("Stop").click();
  await expect(page.getByText("You solved 1 puzzle. Your best is 1.")).toBeVisible();
});

test("a repertoire is built, drilled with an alternative, and found again in a game", async ({
  page,
  room,
}) => {
  await stock(page, '[White "Ada"]\n[Black "Bo"]\n\n1. e4 e5 2. d4 exd4 0-1\n');
  await page.goto("/train");
  await room.button("My names").click();
  await room.dialog.getByLabel("Player").fill("Ada");
  await room.button("Add").click();
  await room.button("Close").click();
  await expect(page.getByText("and those of Ada")).toBeVisible();
  await isSound(page, "the ways to train");
  await page.getByRole("link", { name: /^Openings/ }).click();
  const buffer = Buffer.from("1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
  await page
    .getByLabel("From a PGN file")
    .setInputFiles({ name: "Spanish.pgn", mimeType: "text/plain", buffer });
  await expect(page.getByText("You left your repertoire with 2. d4. It has Nf3.")).toBeVisible();
  await isSound(page, "a repertoire");

  await page.getByRole("link", { name: "Build on the board" }).click();
  await room.click("e2e4 e7e5 f1c4 g8f6 d2d3");
  await page.reload();
  await room.button("Add this line").click();
  await expect(said(room)).toContainText("Added 5 moves.");
  await isSound(page, "building");
  await page.getByRole("link", { name: "Done" }).click();
  await page.getByRole("link", { name: "Spanish" }).click();
  await expect(said(room)).toContainText("What do you play here?");
  await room.click("d2d4");
  await expect(said(room)).toContainText("d4 is not it.");
  for (const san of ["e4", "Bc4", "d3"]) {
    await expect(said(room)).toContainText("What do you play here?");
    await room.type(san);
  }
  await expect(said(room)).toContainText("End of the line");
  await isSound(page, "a drill");
  await room.visit("/game/1");
  await page.getByRole("button", { name: /You left your repertoire/ }).click();
  await expect(room.board).toHaveAttribute("data-fen", /3PP3/);
});

test("the basics are learned by doing, and an endgame tells of a slip", async ({ page, room }) => {
  await page.goto("/basics");
  await expect(said(room)).toContainText("The rook");
  await isSound(page, "the basics");
  await room.click("c2c6 c6f6 f6f3");
  await room.button("Next").click();
  await expect(said(room)).toContainText("The bishop");
  await page.reload();
  await expect(said(room)).toContainText("The bishop");

  await room.visit("/endgames");
  await isSound(page, "the endgames");
  await page.locator("a[href='/endgames/no-stalemate']").click();
  await room.click("g5g6");
  await expect(said(room)).toContainText("Qg6 leads to stalemate.");
  await isSound(page, "an endgame");
  await room.button("Take it back").click();
  await page.route("**/api/training/play-endgame", (route) => route.abort());
  await room.click("d4e5");
  await expect(page.getByText("The server is away.")).toBeVisible();
  await page.unroute("**/api/training/play-endgame");
  await expect(page).toHaveURL(/d4e5.+h8h7/);
  await page.reload();
  await expect(room.board).toHaveAttribute("data-fen", /^8\/7k\/8\/4K1Q1/);
});

test("homework reaches a pupil's home page, and the organiser sees the wrong move", async ({
  page,
  room,
  server,
  visitor,
}) => {
  await stock(page, '[FEN "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"]\n\n1. Ra8# *\n', "Mates.pgn");
  const pupil = await visitor();
  await pupil.call("people/rename", { name: "Ada" });
  await pupil.page.goto("/");
  await page.goto(await server.organiserLink());
  await room.visit("/homework");
  await room.button("Give homework").click();
  await room.dialog.getByLabel("Positions").check();
  await room.dialog.getByRole("combobox", { name: "Collection" }).selectOption({ label: "Mates" });
  await room.button("Hand it out").click();
  await expect(room.dialog.getByRole("alert")).toContainText("Choose 1 to 500 people.");
  await room.dialog.getByLabel("Ada").check();
  await isSound(page, "giving homework");
  await room.button("Hand it out").dblclick();

  await pupil.page.getByRole("link", { name: "Homework" }).click();
  await pupil.click("a1a7");
  await expect(said(pupil)).toContainText("Ra7 is not it.");
  await expect(said(pupil)).toContainText("Find the best move.");
  await pupil.type("Ra8");
  await expect(said(pupil)).toContainText("You got there");
  await isSound(pupil.page, "homework");
  await expect(page.getByText("Commonest wrong move: Ra7, by 1")).toBeVisible();
  await isSound(page, "the marks");
  await room.button("Change the day or add people").click();
  await room.dialog.getByLabel("Due on").fill("2199-03-04");
  await isSound(page, "changing homework");
  await room.button("Save").dblclick();
  await expect(page.getByText(/Due .*2199/)).toBeVisible();
  await page.getByRole("link", { name: "Worksheet" }).click();
  await expect(page.locator(".tasks header")).toContainText("Find the best move.");
  await expect(page.locator(".tasks figure")).toHaveCount(1);
  await expect(page.locator(".solutions")).toContainText("Ra8#");
});

test("the home page becomes a player's own, with Play still first", async ({ page, room }) => {
  await page.goto("/");
  await expect(page.getByText("Play a friend on any phone")).toBeVisible();
  await playAlone(room, "f2f3 e7e5 g2g4 d8h4");
  await room.call("puzzles/answer", { id: "r0", attempt: {} });
  await page.reload();
  await expect(page.getByRole("heading", { name: "Due today" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Your ratings" })).toBeVisible();
  await expect(page.locator("main").getByRole("button").first()).toHaveText("Play");
  await isSound(page, "a player's home page");
});
