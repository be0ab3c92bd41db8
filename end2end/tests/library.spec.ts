import type { Locator, Page } from "@playwright/test";
import { CLUB, manyGames } from "../support/games";
import { playAlone, stock, visit } from "../support/shortcuts";
import { download, expect, test } from "../support/test";

function dates(page: Page): Locator {
  return page.getByRole("list", { name: "Games" }).locator(".date");
}

async function expectYears(page: Page, ...years: number[]): Promise<void> {
  await expect(dates(page)).toHaveText(years.map((year) => new RegExp(`^${year}`)));
}

async function openClub(page: Page): Promise<void> {
  await stock(page, CLUB);
  await page.goto("/library?collection=1&order=asc");
  await expectYears(page, 2021, 2022, 2023, 2024);
}

test("search ignores case and accents, and the filter lives in the address", async ({ page, room }) => {
  await openClub(page);
  await page.getByLabel("Search").pressSequentially("MULLER zoe");
  await expectYears(page, 2021, 2022, 2023);
  await room.button("Filters").click();
  await page.getByLabel("Player").fill("müll");
  await page.getByLabel("Their colour").selectOption("Black");
  await expectYears(page, 2022, 2023);
  await page.getByRole("combobox", { name: "Result" }).selectOption("The player won");
  await expectYears(page, 2023);
  await page.reload();
  await expectYears(page, 2023);
  await expect(page.getByLabel("Search")).toHaveValue("MULLER zoe");
  await page.getByLabel("Search").fill("100% nobody");
  await expect(page.getByText("No game matches")).toBeVisible();
  await expect(page.getByLabel("Search")).toHaveValue("100% nobody");

  for (const [label, value, ...years] of [
    ["From date", "2023", 2024, 2023],
    ["To date", "2021-12", 2021],
    ["Rating at least", "1800", 2022, 2021],
    ["Event", "winter", 2024, 2023],
    ["Opening", "queen gambit", 2022, 2021],
  ] as const) {
    await room.button("Clear filters").first().click();
    await page.getByLabel(label, { exact: true }).fill(value);
    await expectYears(page, ...years);
  }
  await room.button("Clear filters").click();
  await page.getByLabel("Sort by").selectOption("Rating");
  await expectYears(page, 2021, 2022, 2024, 2023);
});

test("pages turn, and going back returns to the same one", async ({ page, room }) => {
  await room.importText(manyGames(120));
  await page.getByRole("link", { name: "See 120 games" }).click();
  await room.button("Last page").click();
  await expect(dates(page)).toHaveCount(20);
  await page.getByRole("link", { name: "Player 119" }).click();
  await expect(room.board).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Page 3 of 3")).toBeVisible();
  await page.getByLabel("Search").fill("rival");
  await expect(page.getByText("Page 1 of 3")).toBeVisible();
});

test("a selection is exported, collected, deleted and brought back", async ({ page, room }) => {
  await openClub(page);
  await page.getByLabel("Select Okafor, Ada – Ng, Bo").check();
  const exported = await download(page.getByRole("link", { name: "Export" }));
  expect(exported.match(/\[Date "[^"]*"\]/g)).toEqual(['[Date "2024.01.15"]']);
  await room.button("Add to…").click();
  await room.dialog.getByLabel("New collection").fill("Best <i>games</i>");
  await room.button("Create and add").click();
  await expect(page.locator(".toast")).toContainText("Added 1 game.");

  await page.getByLabel("Select all").check();
  await room.button("Delete").click();
  await expect(dates(page)).toHaveCount(0);
  await room.button("Undo").click();
  await expectYears(page, 2021, 2022, 2023, 2024);

  await room.button("Collections").click();
  await room.dialog.getByRole("listitem").filter({ hasText: "Best" }).getByLabel("Rename").click();
  await room.dialog.getByLabel("New name").fill("club");
  await room.button("Save").click();
  await expect(room.dialog.getByText("You already have a collection of that name.")).toBeVisible();
  await expect(room.dialog.getByLabel("New name")).toHaveValue("club");
  await room.dialog.getByLabel("New name").fill("Favourites");
  await room.button("Save").click();
  await room.dialog.getByRole("listitem").filter({ hasText: "club" }).getByLabel("Delete").click();
  await page.getByRole("combobox", { name: "Collection" }).selectOption("All games");
  await expectYears(page, 2024);
  await expect(page.getByRole("option", { name: "Favourites (1)" })).toBeAttached();
});

test("a stranger reads the games but cannot delete them", async ({ page, room }) => {
  await stock(page, CLUB);
  await page.context().clearCookies();
  await page.goto("/library?collection=1");
  await page.getByLabel("Select all").check();
  await room.button("Delete").click();
  await expect(page.locator(".toast")).toContainText("Only its owner");
  await expect(dates(page)).toHaveCount(4);
});

test("the explorer counts transpositions, narrows to a player and leads to the games", async ({
  page,
  room,
}) => {
  await stock(page, CLUB);
  await page.goto("/analysis");
  const branches = page.getByRole("list", { name: "Moves played here" });
  await expect(branches.getByRole("link", { name: "2 games with e4" })).toBeVisible();
  await branches.getByRole("button", { name: "d4" }).click();
  await room.type("e6 c4 Nf6 Nc3 d5");
  await expect(page.locator(".sheet-head .opening")).toContainText("Queen's Gambit Declined");
  await expect(branches.getByRole("button")).toHaveText([/Bg5|Nf3/, /Bg5|Nf3/]);
  await expect(branches.getByRole("img").last()).toHaveAccessibleName("White won 1, 1 drawn, Black won 0");

  await room.button("Choose a collection, player or dates").click();
  await page.getByLabel("Player", { exact: true }).fill("ng");
  await page.getByLabel("Their colour").selectOption("White");
  await expect(branches.getByRole("button")).toHaveText(["Nf3"]);
  const position = (await room.fen()).split(" ")[0];
  await expect(page).toHaveURL(/at=/);
  await branches.getByRole("link", { name: "1 game with Nf3" }).click();
  await expectYears(page, 2022);
  await dates(page).click();
  await expect(room.board).toHaveAttribute("data-fen", new RegExp(`^${position}`));

  await page.evaluate(() => history.go(-2));
  await expect(branches.getByRole("button")).toHaveText(["Nf3"]);
});

test("an untimed game played here joins the library, and has its move times", async ({ page, room }) => {
  const game = await playAlone(room, "f2f3 e7e5 g2g4 d8h4");
  await expect.poll(() => room.call("library/page", { filter: {} })).toMatchObject({ total: 1 });
  await page.goto("/library?q=guest");
  await expect(page.getByRole("option", { name: "Games I played (1)" })).toBeAttached();
  await dates(page).click();
  await expect(room.moves).toHaveCount(4);
  await visit(page, `/analysis/${game}`);
  await expect(page.getByTitle("Time used for each move")).toBeVisible();
});
