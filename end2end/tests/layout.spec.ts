import type { Page, ViewportSize } from "@playwright/test";
import { ANNOTATED, CLUB, STUDY } from "../support/games";
import { layoutFaults } from "../support/layout";
import { clock, type Room } from "../support/room";
import { exchange, seat } from "../support/seating";
import { playAlone, stock } from "../support/shortcuts";
import { expect, test } from "../support/test";

test.use({ reducedMotion: "reduce" });

const SMALL = { width: 360, height: 640 };
const SIDEWAYS = { width: 844, height: 340 };
const LAPTOP = { width: 1280, height: 720 };
/** Each with the size of its text. */
const SCREENS: [ViewportSize, string][] = [
  [{ width: 320, height: 568 }, "100%"],
  [SMALL, "100%"],
  [SIDEWAYS, "100%"],
  [{ width: 1280, height: 800 }, "100%"],
  [LAPTOP, "200%"],
  [LAPTOP, "100%"],
];

async function fits(page: Page, what: string): Promise<void> {
  await expect(page.locator(".state.loading")).toHaveCount(0);
  for (const [size, text] of SCREENS) {
    await page.setViewportSize(size);
    await page.evaluate((text) => document.documentElement.style.setProperty("font-size", text), text);
    const where = `${what} at ${size.width}x${size.height}, text ${text}`;
    expect.soft(await layoutFaults(page), where).toEqual([]);
  }
}

async function dialogFits(room: Room, opener: string): Promise<void> {
  await room.button(opener).click();
  await fits(room.page, opener);
  await room.page.keyboard.press("Escape");
}

test("the club's pages fit every screen", async ({ page, room, visitor }) => {
  const other = await visitor();
  await seat(
    { "Maximiliane Featherstone": room, "Bartholomew Okonkwo": other },
    { rated: true, time_control: clock(600) },
  );
  await exchange(room, other, "e4 e5");
  await other.button("Offer draw").click();
  await expect(room.button("Accept")).toBeVisible();
  await fits(page, "a game between people");
  await room.button("Accept").click();
  await room.expectEnding("Draw by agreement", "Draw");
  await fits(page, "its ending");
  await page.keyboard.press("Escape");
  await other.call("club/pair", { terms: {} });
  const table = await room.call("club/open-table", {
    setup: {
      terms: { variant: "bughouse", time_control: clock(300) },
      seats: ["me", "anyone", { bot: 10 }, "anyone"],
    },
  });
  for (const path of [
    "/",
    "/history",
    "/leaderboard",
    "/person/1",
    "/account",
    "/guide",
    "/link",
    "/nowhere",
    `/table/${table}`,
    "/lobby",
  ]) {
    await room.visit(path);
    await expect(page.locator("main h1, main h2").first()).toBeVisible();
    await fits(page, path);
  }
  for (const opener of ["Create a game", "Settings"]) await dialogFits(room, opener);
  const guest = await visitor();
  for (const path of ["/sign-in", "/sign-up", `/table/${table}`]) {
    await guest.visit(path);
    await expect(guest.page.locator("main h1")).toBeVisible();
    await fits(guest.page, path);
  }
});

test("games of every kind fit every screen", async ({ page, room }) => {
  await room.open({ level: 10, time_control: clock(600) });
  await fits(page, "a game against the engine");
  await dialogFits(room, "New game");
  await room.open({ variant: "crazyhouse", level: 1, time_control: clock(600) });
  await fits(page, "Crazyhouse");
  await page.setViewportSize(SIDEWAYS);
  for (const part of [room.headline, room.button("Hint")]) await expect(part).toBeInViewport({ ratio: 1 });

  const bot = { bot: 1 };
  const boards = [
    { white: "me", black: bot },
    { white: bot, black: bot },
  ];
  const setup = { variant: "bughouse", boards, time_control: clock(600) };
  await room.visit(`/game/${await room.call("play/create", { setup })}`);
  await expect(room.headline).toHaveText("Your move");
  await fits(page, "bughouse");
  await page.setViewportSize(SMALL);
  for (const part of [room.board, room.headline, room.button("Previous move")])
    await expect(part).toBeInViewport({ ratio: 1 });
});

test("the library and the analysis board fit every screen", async ({ page, room }) => {
  await stock(page, `${ANNOTATED}\n${CLUB}${STUDY}`);
  const game = await playAlone(room, "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7");
  await room.visit(`/analysis/${game}?ply=6`);
  await expect(page.getByRole("link", { name: "Annotated PGN" })).toBeVisible({ timeout: 90_000 });
  for (const tab of ["Review", "Moves", "Explorer", "Heatmaps", "Notes"]) {
    await room.button(tab).click();
    await fits(page, tab);
  }
  for (const path of [
    "/import",
    "/game/1",
    "/analysis",
    "/editor",
    "/insights?name=Ng%2C%20Bo",
    "/insights",
    "/training",
    "/score-sheet",
    "/score-sheet?moves",
    "/game/7?list=",
    "/print?collection=1",
    "/worksheet?collection=1",
    "/library?material=K%20v%20K&pattern=8/8/8/8/8/8/8/4K3",
    "/library?collection=1&sort=collection&order=asc",
  ]) {
    await room.visit(path);
    await fits(page, path);
  }
  await page.getByLabel("Select all").check();
  await fits(page, "a selection");
  await room.button("Delete").click();
  for (const opener of ["Collections", "Recently deleted"]) await dialogFits(room, opener);
});

test("on a phone a comment is read beside its board, and the chat hides no clock or offer", async ({
  page,
  room,
  visitor,
}) => {
  await page.setViewportSize(SMALL);
  await stock(page, ANNOTATED);
  await room.visit("/game/1");
  await expect(page.locator(".current-comment")).toHaveAttribute("data-words", "An opening trap.");
  await expect(page.locator(".current-comment")).toBeInViewport({ ratio: 1 });
  await page.getByText("An opening trap.").scrollIntoViewIfNeeded();
  await expect(room.board).toBeInViewport({ ratio: 1 });

  const other = await visitor();
  await seat({ Ann: room, Ben: other }, { time_control: clock(600) });
  await exchange(room, other, "e4 e5");
  await room.button("Chat").click();
  await other.button("Offer draw").click();
  // A trial click fails on anything that is covered.
  for (const part of [room.button("Accept"), room.clock("White")]) await part.click({ trial: true });
  await expect(page.getByLabel("Write a message")).toBeInViewport();
});
