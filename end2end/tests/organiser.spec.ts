import type { Page } from "@playwright/test";
import { auditBothThemes } from "../support/axe";
import { isSound } from "../support/layout";
import { clock, type Room } from "../support/room";
import { exchange, seat } from "../support/seating";
import { expect, test } from "../support/test";

test.use({ reducedMotion: "reduce" });

test.beforeEach(async ({ page, server }) => {
  await page.goto(await server.organiserLink());
  await expect(page.getByRole("heading", { name: "Organiser", level: 1 })).toBeVisible();
});

function tab(page: Page, name: string): Promise<void> {
  return page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name }).click();
}

async function arrive(room: Room, name: string): Promise<Room> {
  await room.call("people/rename", { name });
  await room.page.goto("/");
  return room;
}

test("everyone is paired, paused and given a result from the page", async ({ page, room, visitor }) => {
  const pupils = [await arrive(await visitor(), "Ada"), await arrive(await visitor(), "Bo")];
  await expect(page.getByRole("heading", { name: "Here now: 2" })).toBeVisible();
  await room.button("Pair everyone").click();
  await room.dialog.getByLabel("10+0").check();
  await isSound(page, "pairing");
  await room.button("Start").dblclick();
  for (const pupil of pupils) await expect(pupil.board).toBeVisible();
  await expect(room.button("Give a result, or abort")).toHaveCount(1);

  await room.button("Pause all clocks").click();
  await expect(pupils[0].page.locator(".prompt")).toContainText("organiser");
  await page.reload();
  await isSound(page, "tonight");
  await room.button("Go on").click();
  await room.button("Give a result, or abort").click();
  await room.dialog.getByLabel("½").check();
  await room.button("Give this result").click();
  for (const pupil of pupils) await expect(pupil.dialog).toContainText("Draw");
  await tab(page, "Log");
  await expect(page.getByText("paused all clocks")).toBeVisible();
});

test("a tablet that was cut off is taken to its game when it returns", async ({ room, visitor, server }) => {
  const pupils = [await arrive(await visitor(), "Ada"), await visitor()];
  await pupils[1].call("people/rename", { name: "Bo" });
  await expect(room.page.getByRole("heading", { name: "Here now: 1" })).toBeVisible();
  await pupils[0].page.context().setOffline(true);
  await server.kill();
  await server.start();
  await room.call("organiser/seat", { pairs: [[2, 3]], terms: {} });
  await pupils[0].page.context().setOffline(false);
  await expect(pupils[0].page).toHaveURL(/\/game\//);
});

test("an insult is reported, erased and its author muted and renamed", async ({ page, room, visitor }) => {
  const [rude, victim] = [await visitor(), await visitor()];
  await seat({ Stinkface: rude, Ada: victim });
  await exchange(rude, victim, "e4 e5");
  await expect(rude.page.getByText("Organisers can read this chat.")).toBeVisible();
  await rude.page.getByLabel("Write a message").fill("You stink");
  await rude.button("Send").click();
  await victim.button("Report to the organisers: You stink").click();
  await room.button("Erase and mute").click();
  await expect(victim.page.getByText("You stink")).toHaveCount(0);
  await expect(rude.page.getByText("An organiser has muted you.")).toBeVisible();

  await tab(page, "People");
  await page.getByRole("button", { name: /^Stinkface/ }).click();
  await room.dialog.getByLabel("Name", { exact: true }).fill("Sam");
  await room.button("Rename").click();
  await expect(victim.page.locator(".room")).toContainText("Sam");
  await expect(victim.page.locator("body")).not.toContainText("Stinkface");
  await room.button("Remove…").click();
  await isSound(page, "a person");
  await page.keyboard.press("Escape");

  await tab(page, "Settings");
  await page.getByLabel("Set phrases").check();
  await victim.button("Good luck!").click();
  await expect(rude.page.getByText("Good luck!").first()).toBeVisible();
  await isSound(page, "settings");
  await page.goBack();
  await expect(page.getByLabel("Find by name")).toBeVisible();
});

test("a class from a spreadsheet gets cards that sign its pupils in", async ({ page, room, visitor }) => {
  await tab(page, "Class");
  const choose = (buffer: Buffer) =>
    page.getByLabel("Or a CSV file").setInputFiles({ name: "4b.csv", mimeType: "text/csv", buffer });
  await choose(Buffer.from("Name\nZoë", "latin1"));
  await expect(page.getByRole("alert").filter({ hasText: "UTF-8" })).toBeVisible();
  await choose(Buffer.from("\ufeffSurname;First name\r\nMüller;Zoë\r\nNg;Bo\r\n"));
  await page.getByLabel("Zoë Müller is shown as").fill("Zoë M");
  await page.context().setOffline(true);
  await room.button("Add them, and make cards").click();
  await expect(page.getByRole("alert").filter({ hasText: /reach/ })).toBeVisible();
  await page.context().setOffline(false);
  await room.button("Add them, and make cards").click();
  const cards = page.locator(".pupil-cards li");
  await expect(cards).toHaveCount(2);
  await isSound(page, "cards");

  const tablet = await visitor();
  await tablet.page.goto(`/card#${await cards.first().locator("code").innerText()}`);
  await expect(tablet.page).toHaveURL("/");
  expect(await tablet.call("people/me")).toMatchObject({ me: { name: "Zoë M" } });
  await tablet.page.goto("/organiser");
  await expect(tablet.page.getByText("This page is not open to you")).toBeVisible();
  await room.button("Done").click();
  await room.button("Cancel").click();
  await room.button("More").click();
  await page.getByRole("link", { name: "History" }).click();
  await page.goBack();
  await expect(cards).toHaveCount(2);
  await tab(page, "Storage");
  await room.button("Back up now").click();
  await expect(page.getByRole("link", { name: "Download the latest" })).toBeVisible();
  await isSound(page, "storage");
});

test("the wall fits 1 to 24 boards without scrolling, and pages past that", async ({ page, room }) => {
  const pupils = Array.from({ length: 50 }, (_, number) => ({ name: `Pupil ${number}` }));
  const cards = await room.call<{ person: { id: number } }[]>("organiser/add-class", {
    pupils,
    origin: "http://den.example",
  });
  const ids = cards.map((card) => card.person.id);
  await page.goto("/wall");
  let seated = 0;
  for (const [games, shown] of [
    [1, 1],
    [5, 5],
    [24, 24],
    [25, 13],
  ]) {
    const pairs = Array.from({ length: games - seated }, () => ids.splice(0, 2));
    await room.call("organiser/seat", { pairs, terms: { time_control: clock(600) } });
    seated = games;
    const boards = page.locator("[data-fen]");
    await expect(boards).toHaveCount(shown);
    for (const board of [boards.first(), boards.last()]) await expect(board).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight)).toBe(true);
  }
  await auditBothThemes(page, "the wall");
});

test("a shown board reaches followers and the wall, and their answers are counted", async ({
  page,
  room,
  visitor,
}) => {
  const [pupil, projector] = [await arrive(await visitor(), "Ada"), await visitor()];
  await projector.page.goto("/wall");
  await page.goto("/analysis");
  await room.button("Show to everyone").click();
  await expect(pupil.page).toHaveURL("/lesson");
  await pupil.page.goBack();
  await pupil.page.getByRole("link", { name: "Follow" }).click();
  await room.click("e2e4");
  for (const screen of [pupil, projector]) await expect(screen.board).toHaveAttribute("data-fen", /4P3/);
  await room.button("Ask for a move").click();
  await expect(pupil.headline).toHaveText("What would you play for Black?");
  await pupil.click("c7c5");
  await expect(projector.page.locator(".tally")).toHaveText("1 answer");
  await pupil.page.reload();
  await expect(pupil.notice).toHaveText("Your answer is c5.");
  await room.button("Show the answers").click();
  await expect(projector.page.locator(".tally li")).toHaveText("c51");
  await isSound(pupil.page, "a lesson");
  await isSound(page, "showing");
  await room.button("Stop showing").click();
  await expect(pupil.page.getByText("Nobody is showing a board")).toBeVisible();
});

test("an add-on that cannot be fetched, or is the wrong file, says why", async ({ page, room }) => {
  await room.visit("/");
  await room.button("Custom game").click();
  await room.button("Add Maia (12 MB)").dblclick();
  await expect(room.dialog.getByText(/With no internet here, bring the files/)).toBeVisible();
  const file = { name: "maia-1500.pb.gz", mimeType: "text/plain", buffer: Buffer.from("words") };
  await room.dialog.getByLabel("From files").setInputFiles(file);
  await expect(room.dialog.getByText("maia-1500.pb.gz is not that add-on")).toBeVisible();
  await isSound(page, "a missing add-on");

  await page.goto("/puzzles/themes");
  const rows = "a,7k/8/R7/1R6/8/8/8/K7 b - - 0 1,h8g8 b5b7 g8h8 a6a8,900,80,90,100,mate,,\nb,8/8\n";
  await page.getByLabel("From files").setInputFiles({ ...file, name: "some.csv", buffer: Buffer.from(rows) });
  await expect(page.getByText("Line 2: it has too few columns.")).toBeVisible();
  await expect(page.getByText("1 of lichess’s")).toBeVisible();
});
