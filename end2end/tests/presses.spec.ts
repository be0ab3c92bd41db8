import type { Page } from "@playwright/test";
import { CLUB, manyGames } from "../support/games";
import { chooseFile, stock } from "../support/shortcuts";
import { download, expect, test } from "../support/test";

/** Counts the calls to an endpoint. */
function calls(page: Page, endpoint: string): string[] {
  const made: string[] = [];
  page.on("request", (request) => request.url().endsWith(endpoint) && made.push(request.url()));
  return made;
}

test("a double tap pairs once and takes back once, however soon the server answers", async ({
  page,
  room,
}) => {
  const [pairings, commands] = [calls(page, "club/pair"), calls(page, "play/command")];
  await page.goto("/lobby");
  const tile = page.getByRole("button", { name: /^3\+2/ });
  await tile.dblclick({ delay: 40 });
  await expect(tile).toBeEnabled();
  await expect(tile).toHaveAttribute("aria-pressed", "true");
  expect(pairings).toHaveLength(1);

  await room.atOneScreen();
  for (const move of ["e4", "e5", "Nf3"]) await room.acknowledged(() => room.type(move));
  await room.button("Take back").dblclick({ delay: 40 });
  await expect(room.button("Take back")).toBeEnabled();
  await expect(room.moves).toHaveText(["e4", "e5"]);
  await expect(room.notice).toBeEmpty();
  expect(commands).toHaveLength(4);
});

test("a refused challenge keeps its form and says why, until it is corrected", async ({
  page,
  room,
  visitor,
}) => {
  const guest = await visitor();
  await guest.page.goto("/lobby");
  await room.call("people/sign-up", { name: "Ann", password: "a long password" });
  await page.goto("/lobby");
  await room.button("Challenge").click();
  await room.dialog.getByLabel("Rated").check();
  await room.button("Send challenge").click();
  const refusal = room.dialog.getByRole("alert");
  await expect(refusal).toHaveText("In a rated game, every player needs an account.");
  await room.dialog.getByLabel("Rated").uncheck();
  await expect(refusal).toBeEmpty();

  const fen = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1";
  await room.dialog.getByLabel("FEN").fill(fen);
  await room.dialog.getByLabel("Chess960").check();
  const start = room.dialog.getByRole("textbox").last();
  await expect(start).toHaveValue(fen);
  await page.route("**/club/open-table", (route) => route.abort());
  await room.button("Send challenge").click();
  await expect(refusal).toContainText("cannot be reached");
  await expect(start).toHaveValue(fen);
  await start.fill("960");
  await expect(refusal).toHaveText("The starts are numbered from 0 to 959.");
});

test("a second invitation, and a wait that only the stakes part from another, are told", async ({
  page,
  room,
  visitor,
}) => {
  await room.call("people/sign-up", { name: "Ann", password: "a long password" });
  await page.goto("/lobby");
  await room.button("Invite a friend").click();
  await expect(room.button("Withdraw")).toBeVisible();
  await page.goBack();
  await room.button("Invite a friend").click();
  await expect(page.locator(".toast")).toContainText("still open");
  await page.goBack();

  const guest = await visitor();
  await guest.page.goto("/lobby");
  await expect(guest.page.getByRole("link", { name: "Sign up to get a rating" })).toHaveAttribute(
    "href",
    "/sign-up?next=%2Flobby",
  );
  await page.getByLabel("Rated").check();
  for (const one of [page, guest.page]) await one.getByRole("button", { name: /^3\+2/ }).click();
  await expect(guest.page.getByText("Ann waits at this clock too, but for a rated game.")).toBeVisible();
  await expect(page.getByText("but for a casual game")).toBeVisible();
});

test("all but one are deleted by a double click, and restored after a reload", async ({ page, room }) => {
  await stock(page, manyGames(307));
  await page.goto("/library");
  await page.getByLabel("Select all").check();
  await page
    .getByLabel(/^Select Player/)
    .first()
    .uncheck();
  await expect(page.getByText("306 of 307 selected")).toBeVisible();
  const exported = await download(page.getByRole("link", { name: "Export" }));
  expect(exported.match(/\[White /g)).toHaveLength(306);
  await room.button("Delete").dblclick();
  await expect(page.locator(".toast")).toContainText("Deleted 306 games");
  await page.reload();
  await room.button("Recently deleted").click();
  await expect(room.dialog).toContainText("306 games from club");
  await room.button("Restore").click();
  await expect(room.dialog).toContainText("Restored 306 games.");
  await room.button("Close").click();
  await expect(page.getByText("307 games")).toBeVisible();
});

test("a collection that is deleted for good no longer narrows the explorer", async ({ page, room }) => {
  await stock(page, CLUB);
  await stock(page, "1. a3 *", "odd.pgn");
  await page.goto("/analysis");
  await room.button("Choose a collection, player or dates").click();
  await page.getByRole("combobox", { name: "Collection" }).selectOption({ label: "odd (1)" });
  const moves = page.getByRole("list", { name: "Moves played here" });
  await expect(moves).not.toContainText("e4");
  await room.visit("/library");
  await room.button("Collections").click();
  await room.dialog.getByRole("listitem").filter({ hasText: "odd" }).getByLabel("Delete").click();
  await expect(page.locator(".toast")).toContainText("Deleted the collection");
  await room.button("Recently deleted").click();
  await room.button("Delete for good…").click();
  await room.button("Delete for good").click();
  await expect(room.dialog).toContainText("Nothing is waiting here.");
  await room.button("Close").click();
  await room.visit("/analysis");
  await expect(moves).toContainText("e4");
});

test("a guessed encoding is shown, and another replaces what it stored", async ({ page, room }) => {
  const gbk = Buffer.from(
    '[White "\xcd\xf5\xd0\xa1\xc3\xf7"]\n[Black "\xc0\xee\xbb\xaa"]\n\n1. e4 e5 1-0\n',
    "latin1",
  );
  await page.goto("/import");
  await chooseFile(page, gbk);
  await expect(page.getByText("was read as GBK. Does “王小明” look right?")).toBeVisible();
  await room.button("Choose another encoding").click();
  await page.getByLabel("Encoding").selectOption({ label: "Cyrillic (windows-1251)" });
  await room.button("Read it again").click();
  await expect(page.getByText("НхРЎГч").first()).toBeVisible();
  await room.visit("/library");
  await expect(page.getByRole("list", { name: "Games" }).getByRole("listitem")).toHaveText([/НхРЎГч/]);
});
