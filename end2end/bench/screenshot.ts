// Takes the manual's pictures.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { DESKTOP, launchOptions } from "../support/browser";
import { clock, Room } from "../support/room";
import { ROOT } from "../support/server";
import { GAME } from "./presses";
import { releaseServer } from "./report";
import { Visitor } from "./visitor";

const PUPILS = ["Ada", "Bo", "Chen", "Dara", "Eli", "Femi", "Gus", "Hana", "Ivo", "Jun", "Kit", "Lena"];

const server = await releaseServer().start();
const browser = await chromium.launch(launchOptions);

async function newRoom(): Promise<Room> {
  return new Room(await browser.newPage({ viewport: DESKTOP, baseURL: server.url }));
}

async function take({ page }: Room, name: string): Promise<void> {
  await page.waitForTimeout(1000);
  await page.screenshot({ path: join(ROOT, `docs/pictures/${name}.png`) });
}

async function game(): Promise<void> {
  const room = await newRoom();
  await room.start({ level: 7, choose: ["10+0"] });
  for (const [index, move] of ["g1f3", "g2g3", "f1g2", "e1g1", "d2d3"].entries()) {
    await room.click(move);
    await room.moves.nth(2 * index + 1).waitFor();
  }
  await room.click("c1");
  await take(room, "game");
}

async function clubNight(): Promise<void> {
  const room = await newRoom();
  const { page } = room;
  await page.goto(await server.organiserLink());
  await room.call("organiser/change-settings", { before: {}, after: { name: "Thursday chess" } });
  await page.goto("/organiser?tab=class");
  await page.getByLabel("Names, one on each line").fill(PUPILS.join("\n"));
  await room.button("Check the names").click();
  await room.button("Add them, and make cards").click();
  await take(room, "cards");

  const pupils = [];
  for (const code of await page.locator(".pupil-cards code").allInnerTexts()) {
    const visitor = await Visitor.withCard(server, code);
    pupils.push({ visitor, id: await visitor.id(), socket: await visitor.open("socket") });
  }
  const ids = pupils.map((pupil) => pupil.id);
  const pairs = Array.from({ length: ids.length / 2 }, (_, table) => ids.slice(2 * table, 2 * table + 2));
  const games = await room.call<string[]>("organiser/seat", { pairs, terms: { time_control: clock(600) } });
  for (const [table, game] of games.entries()) {
    const players = pupils.slice(2 * table, 2 * table + 2);
    for (const { socket } of players) socket.send(JSON.stringify({ watch: game }));
    for (const [ply, uci] of GAME.slice(0, 4 + ((table * 19) % 35)).entries())
      await players[ply % 2].visitor.act(game, ply, { move: { uci } });
  }
  for (const path of ["organiser", "wall"]) {
    await page.goto(`/${path}`);
    await take(room, path === "wall" ? path : "tonight");
  }

  const settings = { name: "Winter cup", on_screens: false };
  const tournament = await room.call<number>("tournament/create", { settings });
  const act = (action: object) => room.call("tournament/act", { tournament, action });
  await act({ enter: { people: ids } });
  for (const round of [1, 2, 3]) {
    await act({ pair: { round } });
    await act({ start: { round } });
    const { boards } = await room.call<{ boards: { id: number }[] }>("tournament/get", { tournament });
    for (const { id } of boards.slice(-ids.length / 2, round < 3 ? undefined : -2))
      await act({ score: { board: id, result: ["1-0", "0-1", "1-0", "1/2-1/2"][id % 4] } });
  }
  await page.goto(`/tournament/${tournament}`);
  await take(room, "tournament");
}

async function training(): Promise<void> {
  const room = await newRoom();
  await room.page.goto("/puzzles?theme=fork");
  await room.button("Hint").click();
  await take(room, "puzzle");
}

try {
  await training();
  await clubNight();
  await game();
} finally {
  await browser.close();
  await server.dispose();
}
