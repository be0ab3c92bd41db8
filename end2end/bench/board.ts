// Rookery's whole game page beside a bare chessground board of the same size, in one browser.
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { DESKTOP, HOST, launchOptions } from "../support/browser";
import { Room } from "../support/room";
import { lateFrames } from "./frames";
import { centre, GAME, type Press, rookery, type Subject, timeMoves } from "./presses";
import { heading, mean, releaseServer, row } from "./report";

const ROUNDS = 3;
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
  const late = await lateFrames(page, async () => {
    for (let step = 0; step < DRAG_STEPS; step++) {
      const [angle, radius] = [step / 10, frame.width / 3];
      await page.mouse.move(
        frame.x + frame.width / 2 + radius * Math.sin(angle),
        frame.y + frame.width / 2 + radius * Math.cos(angle),
      );
    }
  });
  await page.mouse.move(...home);
  await page.mouse.up();
  await page.mouse.click(...centre(subject, "a5"));
  return late;
}

interface TraceEvent {
  name: string;
  ph: string;
  ts: number;
  id2?: { local: string };
  args: { event_latency?: { event_type: string } };
}

/** Chromium's own record of the time from each press to the display of the frame that answers it. */
function pressLatencies(trace: Buffer): number[] {
  const events = (JSON.parse(trace.toString()).traceEvents as TraceEvent[])
    .filter(({ name }) => name === "EventLatency")
    .sort((a, b) => a.ts - b.ts);
  return events.flatMap((press, index) => {
    if (press.args.event_latency?.event_type !== "MOUSE_PRESSED") return [];
    const end = events.slice(index).find(({ ph, id2 }) => ph === "e" && id2?.local === press.id2?.local);
    return end ? [(end.ts - press.ts) / 1000] : [];
  });
}

class Totals {
  readonly presses: Press[] = [];
  readonly displayed: number[] = [];
  dropped = 0;

  async add(browser: Browser, subject: Subject): Promise<void> {
    await subject.page.waitForTimeout(1000);
    this.dropped += await droppedFrames(subject);
    await browser.startTracing(subject.page, { categories: ["input"] });
    this.presses.push(...(await timeMoves(subject, GAME)));
    const latencies = pressLatencies(await browser.stopTracing());
    if (latencies.length < 2 * GAME.length) throw new Error(`the trace has ${latencies.length} presses`);
    // The trace can begin with a press from the drag, and every first press of a move only selects.
    this.displayed.push(...latencies.slice(-2 * GAME.length).filter((_, index) => index % 2 === 1));
    await subject.page.close();
  }
}

function compare(measure: string, ours: number[], theirs: number[]): void {
  const [own, rival] = [mean(ours), mean(theirs)];
  const result = `${own.toFixed(1)} ms; chessground ${rival.toFixed(1)} ms; ${(own / rival).toFixed(2)} times`;
  row(`${measure}, mean of ${ours.length}`, result, "at most 1.1 times", own <= 1.1 * rival);
}

const server = await releaseServer().start();
const browser = await chromium.launch(launchOptions);
try {
  const [ours, theirs] = [new Totals(), new Totals()];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage({ viewport: DESKTOP, baseURL: server.url });
    await new Room(page).atOneScreen();
    const subject = await rookery(page);
    await ours.add(browser, subject);
    await theirs.add(browser, await chessground(browser, subject.frame.width));
  }
  const painted = ({ presses }: Totals): number[] => presses.map((press) => press.painted);
  heading();
  compare("Press to the move on the display", ours.displayed, theirs.displayed);
  compare("Press to the end of that frame's main-thread work", painted(ours), painted(theirs));
  const dropped = `${ours.dropped}; chessground ${theirs.dropped}`;
  row(
    `Dropped frames in ${ROUNDS} drags`,
    dropped,
    "no more than chessground",
    ours.dropped <= theirs.dropped,
  );
} finally {
  await browser.close();
  await server.dispose();
}
