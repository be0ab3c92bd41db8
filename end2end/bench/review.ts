// What reviews cost live play, and how quickly insights answer. It speaks to the API alone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { GAME } from "./presses";
import { heading, quantile, releaseServer, row } from "./report";
import { heard, timed, Visitor } from "./visitor";

const CAREER = 5000;
const REPLIES = 40;
const ENDINGS = 1000;
/** As many games as one person may create at once. */
const GAMES_EACH = 50;
/** So short of time that a bot neither pauses nor thinks for long, which would hide a delay. */
const HURRIED = { base: 9, increment: 0 };
const MIDDLEGAME = "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N2/PP1P1PPP/RNBQR1K1 w - - 1 9";

const server = await releaseServer().start();

function spread(times: number[]): string {
  return `median ${quantile(times, 0.5).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;
}

/** From sending a move until the bot's reply arrives, always in the same position. */
async function replies(level: number): Promise<number[]> {
  const visitor = await Visitor.arrive(server);
  const socket = await visitor.open("socket");
  const times: number[] = [];
  for (let run = 0; run <= REPLIES; run++) {
    const game = await visitor.create({ bot: level }, MIDDLEGAME, HURRIED);
    socket.send(JSON.stringify({ watch: game }));
    await heard(socket, /"snapshot"/);
    await sleep(50);
    times.push(
      await timed(Promise.all([heard(socket, /"kept":1/), visitor.act(game, 0, { move: { uci: "h2h3" } })])),
    );
    await visitor.call("play/command", { game, command: { control: "pause" } });
  }
  socket.close();
  // The first may have started an engine.
  return times.slice(1);
}

async function importCareer(visitor: Visitor, data: string): Promise<void> {
  const all = gunzipSync(readFileSync(join(data, "games/real-83k.pgn.gz"))).toString("latin1");
  const games = all.split(/(?=\[Event )/).slice(0, CAREER);
  const renamed = games.map((game, number) => {
    const side = number % 2 ? "White" : "Black";
    return game.replace(new RegExp(`\\[${side} ".*"\\]`), `[${side} "Busy"]`);
  });
  const id = await visitor.call(
    "library/import?file=career.pgn",
    new Blob([Buffer.from(renamed.join(""), "latin1")]),
  );
  await visitor.call("library/import-report", { import: id });
}

async function insights(visitor: Visitor): Promise<void> {
  const ask = () =>
    visitor.call<{ overall: { games: number } }>("insights/summary", {
      focus: { subject: { name: "Busy" } },
    });
  const times: number[] = [];
  for (let run = 0; run < 10; run++) times.push(await timed(ask()));
  const { games } = (await ask()).overall;
  // A few games of the file repeat others.
  if (games < 0.99 * CAREER) throw new Error(`insights counted only ${games} games`);
  row(
    `Insights over ${games.toLocaleString("en")} unreviewed games, the first 10 requests`,
    spread(times),
    "500 ms",
    Math.max(...times) <= 500,
  );
}

async function botsDuringReviews(visitor: Visitor): Promise<void> {
  const levels = [5, 9];
  const idle: number[][] = [];
  for (const level of levels) idle.push(await replies(level));
  await visitor.call("review/request-many", { selection: { matching: {} } });
  // A viewer who moves on as each review ends keeps every engine busy.
  const feed = await visitor.open("review/feed");
  let [watched, sketches] = [0, 0];
  const watchNext = () => feed.send(JSON.stringify({ request: ++watched }));
  feed.onmessage = ({ data }) => {
    if (/"sketch":\{/.test(data)) sketches++;
    if (/"done"|"absent"|"failed"/.test(data)) watchNext();
  };
  watchNext();
  await sleep(3000);
  for (const [at, level] of levels.entries()) {
    const before = sketches;
    const busy = await replies(level);
    if (sketches === before) throw new Error(`no review advanced while level ${level} played`);
    row(
      `Level ${level}'s reply while reviews use every core, ${REPLIES} moves`,
      `${spread(busy)}; idle: ${spread(idle[at])}`,
      "at most 100 ms over the idle median",
      Math.max(...busy) - quantile(idle[at], 0.5) <= 100,
    );
  }
  feed.close();
  await visitor.call("review/cancel", {});
}

async function movesDuringEndings(visitor: Visitor): Promise<void> {
  const endings: (() => Promise<unknown>)[] = [];
  let latest = visitor;
  for (let number = 0; number < ENDINGS; number++) {
    if (number % GAMES_EACH === 0) latest = await Visitor.arrive(server);
    // The move number makes each game another one to review.
    const [host, fen] = [latest, MIDDLEGAME.replace(/\d+$/, String(10 + number))];
    const game = await host.create("me", fen);
    await host.act(game, 0, { move: { uci: "h2h3" } });
    endings.push(() => host.act(game, 1, "resign"));
  }
  await Promise.all(endings.map((end) => end()));
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    const game = await visitor.create("me");
    for (const [revision, uci] of GAME.entries()) {
      times.push(await timed(visitor.act(game, revision, { move: { uci } })));
      await sleep(50);
    }
  }
  row(
    `A move's acknowledgement just after ${ENDINGS.toLocaleString("en")} games end at once, ${times.length} moves`,
    spread(times),
    "100 ms",
    Math.max(...times) <= 100,
  );
}

heading();
try {
  const visitor = await Visitor.arrive(server);
  await importCareer(visitor, process.argv[2]);
  await insights(visitor);
  await botsDuringReviews(visitor);
  await movesDuringEndings(visitor);
} finally {
  await server.dispose();
}
