// The app's own budgets: download size, start-up, memory, and staying responsive.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "@playwright/test";
import { DESKTOP, launchOptions } from "../support/browser";
import { Room } from "../support/room";
import type { Server } from "../support/server";
import { GAME, rookery, timeMoves } from "./presses";
import { heading, quantile, releaseServer, row } from "./report";

const IMPORTED_COPIES = 3;

function residentMegabytes(server: Server): number {
  return (Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)])) * 1024) / 1e6;
}

async function startUp(): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < 10; run++) {
    const [server, began] = [releaseServer(), performance.now()];
    await server.start();
    if (!(await fetch(`http://127.0.0.1:${server.port}/healthz`)).ok)
      throw new Error("the server is not healthy");
    times.push(performance.now() - began);
    await server.dispose();
  }
  const worst = Math.max(...times);
  row(
    "Start to `/healthz` on a new data folder, 10 runs",
    `median ${quantile(times, 0.5).toFixed(0)} ms, worst ${worst.toFixed(0)} ms`,
    "200 ms",
    worst <= 200,
  );
}

/** A new visitor's page, and the bytes that it has been sent so far. */
async function meteredPage(browser: Browser, server: Server): Promise<[Page, () => number]> {
  const page = await browser.newPage({ viewport: DESKTOP, baseURL: server.url });
  const network = await page.context().newCDPSession(page);
  let bytes = 0;
  network.on("Network.loadingFinished", ({ encodedDataLength }) => {
    bytes += encodedDataLength;
  });
  await network.send("Network.enable");
  return [page, () => bytes];
}

async function invitation(browser: Browser, server: Server): Promise<void> {
  const [host] = await meteredPage(browser, server);
  await host.goto("/");
  await host.getByRole("button", { name: "Invite a friend" }).click();
  await host.waitForURL("**/table/*");
  const [guest, sent] = await meteredPage(browser, server);
  await guest.goto(host.url());
  await guest.getByRole("button", { name: /^Join/ }).click();
  await new Room(guest).board.waitFor();
  await sleep(1000);
  row(
    "Transferred from an invitation to its board",
    `${(sent() / 1000).toFixed(0)} KB`,
    "450 KB",
    sent() <= 450_000,
  );
  await Promise.all([host.close(), guest.close()]);
}

/** Each page is opened by someone who has seen only the home page. */
async function furtherPages(browser: Browser, server: Server): Promise<void> {
  let largest = { path: "", bytes: 0 };
  for (const path of [
    "/lobby",
    "/library",
    "/import",
    "/analysis",
    "/editor",
    "/insights",
    "/training",
    "/leaderboard",
    "/score-sheet",
    "/print",
    "/organiser",
    "/wall",
    "/lesson",
    "/tournaments",
    "/train",
    "/puzzles",
    "/repertoire",
    "/basics",
    "/homework",
  ]) {
    const [page, sent] = await meteredPage(browser, server);
    await page.goto("/", { waitUntil: "networkidle" });
    const before = sent();
    await page.goto(path, { waitUntil: "networkidle" });
    if (sent() - before > largest.bytes) largest = { path, bytes: sent() - before };
    await page.close();
  }
  row(
    "More for the largest other page",
    `${(largest.bytes / 1000).toFixed(0)} KB, for \`${largest.path}\``,
    "300 KB",
    largest.bytes <= 300_000,
  );
}

async function firstVisit(browser: Browser, server: Server): Promise<void> {
  const [page, sent] = await meteredPage(browser, server);
  const room = new Room(page);
  await page.goto("/");
  await room.button("Play").click();
  await room.board.waitFor();
  await sleep(1000);
  row(
    "Transferred from first visit to first board, headers included",
    `${(sent() / 1000).toFixed(0)} KB`,
    "600 KB",
    sent() <= 600_000,
  );

  await room.click("e2e4");
  await page.locator(".sheet-head .opening:not(:empty)").waitFor();
  await room.moves.nth(1).waitFor();
  const memory = residentMegabytes(server);
  row(
    "Resident memory, idle in a game against a built-in level",
    `${memory.toFixed(1)} MB`,
    "under 30 MB",
    memory < 30,
  );

  await room.atOneScreen();
  server.signal("SIGSTOP");
  const work = (await timeMoves(await rookery(page), GAME)).map((press) => press.work);
  server.signal("SIGCONT");
  const worst = Math.max(...work);
  row(
    `Work from press to painted move with the server stopped, ${work.length} moves`,
    `median ${quantile(work, 0.5).toFixed(1)} ms, worst ${worst.toFixed(1)} ms`,
    "16 ms",
    worst <= 16,
  );
  await page.close();
}

async function playDuringImport(server: Server, data: string): Promise<void> {
  const origin = `http://127.0.0.1:${server.port}`;
  const cookie = (await fetch(origin)).headers.getSetCookie()[0].split(";")[0];
  const post = async (path: string, body: string | Blob): Promise<unknown> => {
    const answer = await fetch(`${origin}/api/${path}`, { method: "POST", headers: { cookie }, body });
    if (!answer.ok) throw new Error(await answer.text());
    return answer.json();
  };
  const games = gunzipSync(readFileSync(join(data, "games/real-83k.pgn.gz"))).toString("latin1");
  const copies = Array.from({ length: IMPORTED_COPIES }, (_, copy) =>
    Buffer.from(games.replaceAll('[White "', `[White "${copy} `), "latin1"),
  );
  const id = await post("library/import?file=games.pgn", new Blob(copies));
  let imported: number | undefined;
  const report = post("library/import-report", JSON.stringify({ import: id })).then((ended) => {
    imported = (ended as { imported: number }).imported;
  });
  const times: number[] = [];
  while (imported === undefined) {
    const game = await post(
      "play/create",
      JSON.stringify({ setup: { boards: [{ white: "me", black: "me" }] } }),
    );
    for (const [revision, uci] of GAME.entries()) {
      if (imported !== undefined) break;
      const [seat, began] = [{ board: 0, color: revision % 2 ? "black" : "white" }, performance.now()];
      await post(
        "play/command",
        JSON.stringify({ game, command: { act: { seat, revision, action: { move: { uci } } } } }),
      );
      times.push(performance.now() - began);
      await sleep(20);
    }
  }
  await report;
  const worst = Math.max(...times);
  row(
    `A move's acknowledgement while ${imported.toLocaleString("en")} games import, ${times.length} moves`,
    `median ${quantile(times, 0.5).toFixed(1)} ms, worst ${worst.toFixed(0)} ms`,
    "100 ms",
    worst <= 100,
  );
}

heading();
// The first request of a Node process loads its HTTP client, which is not the server's time.
await fetch("data:,");
await startUp();
const server = await releaseServer().start();
const browser = await chromium.launch(launchOptions);
try {
  await firstVisit(browser, server);
  await invitation(browser, server);
  await furtherPages(browser, server);
  await playDuringImport(server, process.argv[2]);
} finally {
  await browser.close();
  await server.dispose();
}
