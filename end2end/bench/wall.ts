// A full wall in Chromium, and a lesson with a hall of followers.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, expect } from "@playwright/test";
import { launchOptions } from "../support/browser";
import { clock, START } from "../support/room";
import { lateFrames } from "./frames";
import { GAME } from "./presses";
import { heading, quantile, releaseServer, row } from "./report";
import { heard, timed, Visitor } from "./visitor";

const GAMES = 24;
const MILLIS_A_MOVE = 1000;
const FOLLOWERS = 200;
const BOARDS_SHOWN = 40;
const PROJECTOR = { width: 1920, height: 1080 };

const server = await releaseServer().start();
const browser = await chromium.launch(launchOptions);

async function arrive(count: number): Promise<Visitor[]> {
  const visitors = [];
  while (visitors.length < count) visitors.push(await Visitor.arrive(server));
  return visitors;
}

async function fullWall(organiser: Visitor): Promise<void> {
  const players = await arrive(2 * GAMES);
  const ids = await Promise.all(players.map((player) => player.id()));
  const pairs = Array.from({ length: GAMES }, (_, table) => ids.slice(2 * table, 2 * table + 2));
  const games = await organiser.call<string[]>("organiser/seat", {
    pairs,
    terms: { time_control: clock(180) },
  });
  const page = await browser.newPage({ viewport: PROJECTOR, baseURL: server.url });
  await page.goto("/wall");
  await expect(page.locator("[data-fen]")).toHaveCount(GAMES);
  await sleep(1000);
  const play = async (game: string, table: number): Promise<void> => {
    await sleep((table * MILLIS_A_MOVE) / GAMES);
    for (const [ply, uci] of GAME.entries())
      await Promise.all([
        players[2 * table + (ply % 2)].act(game, ply, { move: { uci } }),
        sleep(MILLIS_A_MOVE),
      ]);
  };
  const late = await lateFrames(page, () => Promise.all(games.map(play)));
  await expect(page.locator(`[data-fen$=" ${GAME.length / 2 + 1}"]`)).toHaveCount(GAMES);
  row(
    `Dropped frames in ${GAME.length} s, with ${GAMES} blitz games on the wall`,
    `${late}`,
    "0",
    late === 0,
  );
  await page.close();
}

async function lesson(organiser: Visitor): Promise<void> {
  const sockets = await Promise.all((await arrive(FOLLOWERS)).map((follower) => follower.open("lesson")));
  for (const socket of sockets) socket.send(JSON.stringify({ request: "follower" }));
  await sleep(500);
  const times = [];
  for (const move of GAME.slice(0, BOARDS_SHOWN)) {
    const board = { fen: START, marks: [`G${move}`], orientation: "white" };
    const arrivals = sockets.map((socket) => heard(socket, new RegExp(`G${move}`)));
    times.push(await timed(Promise.all([...arrivals, organiser.call("organiser/show", { board })])));
    await sleep(100);
  }
  const worst = Math.max(...times);
  const result = `median ${quantile(times, 0.5).toFixed(0)} ms, worst ${worst.toFixed(0)} ms`;
  row(`A shown board reaches the last of ${FOLLOWERS} followers`, result, "100 ms", worst <= 100);
  for (const socket of sockets) socket.close();
}

try {
  const organiser = await Visitor.organiser(server);
  heading();
  await fullWall(organiser);
  await lesson(organiser);
} finally {
  await browser.close();
  await server.dispose();
}
