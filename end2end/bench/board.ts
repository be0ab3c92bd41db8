// Rookery's whole game page beside a bare chessground board of the same size, in one browser.
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { DESKTOP, HOST, launchOptions } from "../support/browser";
import { Room } from "../support/room";
import { centre, GAME, type Press, rookery, type Subject, timeMoves } from "./presses";
import { heading, mean, quantile, releaseServer, row } from "./report";

const ROUNDS = 5;
const DRAG_STEPS = 120;
const CHESSGROUND = join(import.meta.dirname, "../node_modules/@lichess-org/chessground");

async function chessground(browser: Browser, size: number): Promise<Subject> {
  const page = await browser.newPage({ viewport: DESKTOP });
  const sheets = ["base", "brown", "cburnett"].map(
    (name) => `<link rel="stylesheet" href="/assets/chessground.${name}.css">`,
  );
  const body = `<!doctype html>${sheets.join("")}<body style="margin:0">
    <div id="board" style="width:${size}px;height:${size}px"></div>
    <script type="module">
      import { Chessground } from "/dist/chessground.min.js";
      const moves = ${JSON.stringify(GAME)};
      const next = () => new Map(moves.splice(0, 1).map((move) => [move.slice(0, 2), [move.slice(2)]]));
      const after = () => ground.set({ movable: { dests: next() } });
      const ground = Chessground(board, { movable: { free: false, color: "both", dests: next(), events: { after } } });
    </script>`;
  await page.route("**/*", (route) => {
    const path = new URL(route.request().url()).pathname;
    return route.fulfill(
      path === "/" ? { body, contentType: "text/html" } : { path: join(CHESSGROUND, path) },
    );
  });
  await page.goto(`http://${HOST}/`);
  await page.locator("piece").first().waitFor();
  const shows = (to: string): string =>
    `[...document.querySelectorAll("square.last-move")].some((it) => it.cgKey === "${to}")`;
  return { page, frame: { x: 0, y: 0, width: size }, shows };
}

/** Carries a pawn round the board for about two seconds, and counts the frames that came late. */
async function droppedFrames(subject: Subject): Promise<number> {
  const { page, frame } = subject;
  const home = centre(subject, "e2");
  await page.mouse.move(...home);
  await page.mouse.down();
  await page.evaluate(
    "window.frames_ = []; (function tick(at) { if (at) frames_.push(at); window.ticking = requestAnimationFrame(tick); })()",
  );
  for (let step = 0; step < DRAG_STEPS; step++) {
    const [angle, radius] = [step / 10, frame.width / 3];
    await page.mouse.move(
      frame.x + frame.width / 2 + radius * Math.sin(angle),
      frame.y + frame.width / 2 + radius * Math.cos(angle),
    );
  }
  const frames = await page.evaluate<number[]>("cancelAnimationFrame(ticking), frames_");
  await page.mouse.move(...home);
  await page.mouse.up();
  await page.mouse.click(...centre(subject, "a5"));
  return frames
    .slice(1)
    .reduce((late, at, index) => late + Math.max(0, Math.round((at - frames[index]) / (1000 / 60)) - 1), 0);
}

const server = await releaseServer().start();
const browser = await chromium.launch(launchOptions);
try {
  const [ours, theirs] = [0, 1].map(() => ({ presses: [] as Press[], dropped: 0 }));
  const measure = async (subject: Subject, totals: typeof ours): Promise<void> => {
    await subject.page.waitForTimeout(1000);
    totals.dropped += await droppedFrames(subject);
    totals.presses.push(...(await timeMoves(subject, GAME)));
    await subject.page.close();
  };
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage({ viewport: DESKTOP, baseURL: server.url });
    await new Room(page).atOneScreen();
    const subject = await rookery(page);
    await measure(subject, ours);
    await measure(await chessground(browser, subject.frame.width), theirs);
  }
  const [painted, rival] = [ours, theirs].map(({ presses }) => mean(presses.map((press) => press.painted)));
  const [work, rivalWork] = [ours, theirs].map(({ presses }) =>
    quantile(
      presses.map((press) => press.work),
      0.5,
    ).toFixed(1),
  );
  heading();
  row(
    `Press to painted move, mean of ${ours.presses.length}`,
    `${painted.toFixed(1)} ms; chessground ${rival.toFixed(1)} ms; ${(painted / rival).toFixed(2)} times`,
    "at most 1.1 times",
    painted <= 1.1 * rival,
  );
  row(
    `Dropped frames in ${ROUNDS} drags`,
    `${ours.dropped}; chessground ${theirs.dropped}`,
    "no more than chessground",
    ours.dropped <= theirs.dropped,
  );
  console.log(`\nMedian main-thread work in that time: ${work} ms; chessground ${rivalWork} ms.`);
} finally {
  await browser.close();
  await server.dispose();
}
