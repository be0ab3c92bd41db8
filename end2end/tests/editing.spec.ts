import { CLUB, STUDY } from "../support/games";
import { stock } from "../support/shortcuts";
import { download, expect, test } from "../support/test";

test("tags are corrected in place, with names from the library", async ({ page, room }) => {
  await stock(page, CLUB);
  await page.goto("/game/1?ply=3");
  await room.button("Share, print and tags").click();
  await room.button("Edit the tags").click();
  const black = room.dialog.getByLabel("Black", { exact: true });
  await black.fill("oka");
  await expect(room.dialog.locator('option[value="Okafor, Ada"]')).toHaveCount(1);
  await black.fill("Okafor, Ada");
  await room.dialog.getByLabel("Date").fill("03/04/2021");
  await room.dialog.getByRole("button", { name: "Save" }).click();
  await expect(room.dialog.getByRole("alert")).toContainText("either way round");
  await room.dialog.getByLabel("Date").fill("2021-04-03");
  await room.dialog.getByLabel("½-½").check();
  await room.dialog.getByText("Other tags").click();
  await room.button("Add a tag").click();
  await room.dialog.getByLabel("Tag", { exact: true }).fill("Board");
  await room.dialog.getByLabel("Value").fill('"top"');

  await page.route("**/analysis/save", (route) => route.abort(), { times: 1 });
  await room.dialog.getByRole("button", { name: "Save" }).click();
  await expect(room.dialog.getByRole("alert")).not.toBeEmpty();
  await room.dialog.getByRole("button", { name: "Save" }).dblclick();
  await expect(page.locator(".seats")).toContainText("Okafor, Ada");
  await expect(page.locator(".moves .result")).toHaveText("½-½");
  await page.reload();
  await expect(page).toHaveURL(/game\/1\?/);
  await room.button("Share, print and tags").click();
  const pgn = await download(room.dialog.getByRole("link", { name: "PGN" }));
  for (const tag of ['[Black "Okafor, Ada"]', '[Date "2021.04.03"]', '[Board "\\"top\\""]'])
    expect(pgn).toContain(tag);
  expect(await room.call("library/page", { filter: {} })).toMatchObject({ total: 4 });
});

test("two spellings are merged after a preview, and that is undone", async ({ page, room }) => {
  await stock(page, CLUB);
  await page.goto("/library");
  await room.button("Print, rename and more").click();
  await room.button("Rename or merge").click();
  await room.dialog.getByLabel("Present name").fill("ng, bo");
  await expect(room.dialog).toContainText("3 games will change.");
  await room.button("Add a spelling").click();
  await room.dialog.getByLabel("Another spelling").fill("Okafor, Ada");
  await expect(room.dialog).toContainText("4 games will change.");
  await room.dialog.getByLabel("New name").fill("Merged");
  await room.dialog.getByRole("button", { name: "Rename", exact: true }).dblclick();
  await expect(page.locator(".games").getByText("Merged")).toHaveCount(5);
  await page.reload();
  await room.button("Print, rename and more").click();
  await room.button("Rename or merge").click();
  await room.button("Undo").click();
  await expect(page.locator(".games").getByText("Ng, Bo")).toHaveCount(3);
});

test("a collection is put in order, and exported in the order in view", async ({ page, room }) => {
  await stock(page, STUDY);
  await page.goto("/library");
  await page.getByRole("combobox", { name: "Collection" }).selectOption({ label: "club (3)" });
  const titles = page.locator(".titled strong");
  await expect(titles).toHaveText(["The Sicilian", "Back rank", "Fork"]);
  await page.getByLabel("Select Fork").check();
  await room.button("Move up").click();
  await expect(titles).toHaveText(["The Sicilian", "Fork", "Back rank"]);
  await page.getByLabel("To number").fill("1");
  await page.keyboard.press("Enter");
  await expect(titles).toHaveText(["Fork", "The Sicilian", "Back rank"]);
  await page.reload();
  await room.button("Ascending. Reverse the order").click();
  await expect(titles).toHaveText(["Back rank", "The Sicilian", "Fork"]);
  const pgn = await download(page.getByRole("link", { name: "Export" }));
  expect(pgn.match(/(?<=ChapterName ")[^"]*/g)).toEqual(["Back rank", "The Sicilian", "Fork"]);
});

test("a score sheet is entered, corrected and saved, and the next keeps the event", async ({
  page,
  room,
}) => {
  await page.goto("/library");
  await page.getByRole("link", { name: "Score sheet" }).click();
  await page.getByLabel("White", { exact: true }).fill("Ann");
  await page.getByLabel("Event").fill("Club night");
  await page.getByLabel("Date").fill("2026-03-19");
  await page.getByLabel("1-0").check();
  await room.button("Enter the moves").click();
  await room.type("f3 e6");
  await room.click("g2g4");
  await page.reload();
  await room.type("Qh4");
  await page.locator(".moves").getByText("f3").click();
  await room.type("e5");
  await expect(page.locator(".moves .move")).toHaveText(["f3", "e5", "g4", "Qh4#"]);
  await room.button("Save, next sheet").click();
  await expect(page.locator(".notice")).toContainText("The moves end in 0-1");
  await page.goBack();
  await page.getByLabel("0-1").check();
  await room.button("Enter the moves").click();
  await room.button("Save, next sheet").dblclick();
  await expect(page.getByLabel("Event", { exact: true })).toHaveValue("Club night");
  await expect(page.getByLabel("White", { exact: true })).toHaveValue("");
  expect(await room.call("library/page", { filter: { player: "Ann" } })).toMatchObject({
    total: 1,
    rows: [{ result: "0-1", plies: 4, event: "Club night", date: "2026-03-19" }],
  });
});

test("two at one screen have their names in the game and its record", async ({ page, room }) => {
  await page.goto("/");
  await room.start({ mode: "Two at one screen", fill: { "White’s name": "Ann", "Black’s name": "Ben" } });
  await expect(page.locator(".seat.near")).toContainText("Ann");
  await room.click("f2f3 e7e5 g2g4 d8h4");
  await expect
    .poll(() => room.call("library/page", { filter: { player: "Ben", outcome: "won" } }))
    .toMatchObject({ total: 1 });
  await room.dialog.getByRole("button", { name: "Play again" }).click();
  await expect(room.moves).toHaveCount(0);
  await expect(page.locator(".seat.far")).toContainText("Ben");
});
