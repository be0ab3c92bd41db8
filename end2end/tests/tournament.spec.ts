import type { Locator } from "@playwright/test";
import { isSound } from "../support/layout";
import type { Room } from "../support/room";
import { download, expect, test } from "../support/test";

test.use({ reducedMotion: "reduce" });

function tab(room: Room, name: string): Promise<void> {
  return room.page.locator("nav.sections").getByRole("link", { name }).click();
}

function rows(room: Room): Locator {
  return room.page.locator(".round-boards tbody tr");
}

async function rule(room: Room, row: Locator, ruling: string): Promise<void> {
  await row.getByRole("button", { name: "About this board" }).click();
  await room.dialog.getByRole("button", { name: ruling, exact: true }).click();
  await expect(room.dialog).toBeHidden();
}

async function addNames(room: Room, names: string): Promise<void> {
  await room.page.getByLabel("Names, one to a line").fill(names);
  await room.button("Add names").click();
  await expect(room.page.getByLabel("Names, one to a line")).toHaveValue("");
}

/** Each makes a move, a bot by itself, and then the first resigns. */
async function playBriefly(players: Room[]): Promise<void> {
  await Promise.all(
    players.map(async (player) => {
      await expect(player.headline).toHaveText("Your move");
      await player.type((await player.fen()).includes(" w ") ? "Nf3" : "Nf6");
    }),
  );
  await expect(players[0].moves.nth(1)).toBeVisible();
  await players[0].button("Resign").click();
  await players[0].page.getByRole("button", { name: "Resign", exact: true }).last().click();
  for (const player of players) {
    await player.dialog.getByRole("link", { name: "Back to the tournament" }).click();
    await expect(player.page.getByRole("region", { name: "Next for you" })).toBeVisible();
  }
}

test("nine entrants play five rounds on screens and real boards", async ({ page, room, server, visitor }) => {
  test.slow();
  await page.goto(await server.organiserLink());
  await room.visit("/tournaments");
  await room.button("New tournament").click();
  await room.dialog.getByLabel("Name").fill("Winter <b>Cup</b>");
  await room.dialog.getByRole("combobox", { name: "Rounds" }).selectOption({ label: "5" });
  await isSound(page, "the settings");
  await room.button("Create").dblclick();
  await expect(page.getByRole("heading", { name: "Winter <b>Cup</b>" })).toBeVisible();
  const address = new URL(page.url()).pathname;

  const screens = new Map<string, Room>();
  for (const name of ["Ada", "Bo"]) {
    const player = await visitor();
    await player.page.goto(address);
    await player.page.getByLabel("Your name").fill(name);
    await player.button("Join").click();
    await expect(player.page.getByText("You are in.")).toBeVisible();
    screens.set(name, player);
  }
  await page.getByLabel("A bot").selectOption({ index: 1 });
  await room.button("Add bot").click();
  await expect(page.getByRole("heading", { name: "3 players" })).toBeVisible();
  await addNames(room, "Cy 1700\nDi 1600\nEd 1500\nFlo 1400\nGus 1300");
  await isSound(page, "the players");
  const bot = "Rookery level 1";

  /** Whoever has that side of a board changes places with `name`. */
  async function reseat(row: Locator, side: string, name: string): Promise<void> {
    await row.getByRole("button", { name: "About this board" }).click();
    await room.dialog.getByRole("combobox", { name: side }).selectOption({ label: name });
    await expect(row.locator("td").nth(side === "White" ? 0 : 2)).toHaveText(name);
    await page.keyboard.press("Escape");
  }

  for (let round = 1; round <= 5; round++) {
    if (round === 3) {
      await tab(room, "Players");
      await addNames(room, "Hal 1200");
    }
    await room.button(`Pair round ${round}`).click();
    await expect(page.getByRole("heading", { name: `Round ${round}` })).toBeVisible();
    // The colours of the first round are drawn by lot, so the games on screens are made sure of by hand.
    if (round <= 2) {
      await reseat(rows(room).first(), "White", "Ada");
      await reseat(rows(room).first(), "Black", round === 1 ? "Bo" : bot);
    }
    if (round === 1) await isSound(page, "a draft");
    await room.button(`Start round ${round}`).dblclick();
    await expect(page.getByText("4 boards without a result")).toBeVisible();
    for (const [index, row] of (await rows(room).all()).entries()) {
      const [white, , black] = await row.locator("td").allInnerTexts();
      const people = [white, black].flatMap((name) => screens.get(name) ?? []);
      if (people.length + Number([white, black].includes(bot)) === 2) await playBriefly(people);
      else if (round === 4 && people.length === 0 && (await page.getByText("+ −").count()) === 0)
        await rule(room, row, "Black absent");
      else {
        if (people.length > 0)
          await expect(people[0].page.getByText(`Round ${round}, board ${index + 1}`)).toBeVisible();
        await row.getByRole("button").first().click();
      }
      await expect(row.locator("td").nth(1)).toHaveText(/^\S+ ?[–−]/);
    }
  }

  // The game that Ada resigned in the first round is given to her.
  await tab(room, "Standings");
  const points = page.locator("tbody tr", { hasText: "Ada" }).locator("td").nth(1);
  const worth = async () => Number((await points.innerText()).replace("½", ".5"));
  const before = await worth();
  await tab(room, "Pairings");
  await page.getByRole("link", { name: "Round 1" }).click();
  await expect(rows(room).first()).toContainText("0–1");
  await rule(room, rows(room).first(), "1–0");
  await room.button("End the tournament").click();
  await expect(page.getByRole("heading", { name: "Final standings" })).toBeVisible();
  await page.reload();
  expect(await worth()).toBe(before + 1);
  await isSound(page, "the standings");

  // Twenty boards, and a bye in each round with nine.
  const csv = (await download(page.getByRole("link", { name: "Standings as CSV" })))
    .trim()
    .split("\n")
    .slice(1);
  expect(csv.map((line) => Number(line.split(",")[3])).reduce((sum, one) => sum + one)).toBe(23);
  expect(csv).toHaveLength(9);
  await tab(room, "Cross table");
  await expect(page.locator("tbody")).toContainText("+");
  await isSound(page, "the cross table");
  for (const player of screens.values())
    await expect(player.page.getByText(/You finished in place \d/)).toBeVisible();
  await room.visit("/wall");
  await expect(page.getByRole("heading", { name: "Final standings" })).toBeVisible();
  await isSound(page, "the wall");
});

test("a director who plays is taken to their game, and is told when the first move is due", async ({
  page,
  room,
  server,
}) => {
  await page.goto(await server.organiserLink());
  const tournament = await room.call<number>("tournament/create", { settings: {} });
  for (const action of ["join", { enter: { bot: 1 } }])
    await room.call("tournament/act", { tournament, action });
  await room.visit(`/tournament/${tournament}`);
  await room.button("Pair round 1").click();
  await room.button("Start round 1").click();
  await expect(page).toHaveURL(/\/game\//);
  await expect(page.getByText(/Make your first move within 5 minutes of .+, or you forfeit/)).toBeVisible();
});

test("the wall shows a real board its pairing while a game is on the screens", async ({
  page,
  room,
  server,
  visitor,
}) => {
  await page.goto(await server.organiserLink());
  const tournament = await room.call<number>("tournament/create", { settings: {} });
  const act = (action: unknown) => room.call("tournament/act", { tournament, action });
  await act({ enter: { list: "Cy 3000\nDi 1000" } });
  await act("join");
  await (await visitor()).call("tournament/act", { tournament, action: "join" });
  // The first meets the third, so the two with screens meet.
  await act({ rate: { entrant: 3, rating: 2000 } });
  await act({ rate: { entrant: 4, rating: 500 } });
  await act({ pair: { round: 1 } });
  await page.goto("/wall");
  await act({ start: { round: 1 } });
  await expect(page.locator(".tournament-screen").getByText(/Cy – Di|Di – Cy/)).toBeVisible();
  await expect(page.locator(".tiles li")).toHaveCount(1);
  await expect(page.locator(".tiles")).toBeHidden();
  await page.clock.setFixedTime(Date.now() + 25_000);
  await expect(page.locator(".tiles")).toBeVisible();
});
