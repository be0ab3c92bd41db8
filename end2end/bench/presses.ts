import type { Page } from "@playwright/test";

/** A closed Ruy Lopez with captures and castling on both sides. */
export const GAME = `e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8 h2h3 c6a5
  b3c2 c7c5 d2d4 d8c7 b1d2 c5d4 c3d4 a5c6 d2b3 a6a5 c1e3 a5a4 b3d2 c8d7 a1c1 c7b7 d4e5 d6e5 d1e2 f8e8 a2a3 h7h6`.split(
  /\s+/,
);

export interface Press {
  /** From the press to the end of the first frame after it, which includes waiting for that frame. */
  painted: number;
  /** The same less the wait: the event's handlers, and the frame's style, layout and paint. */
  work: number;
}

/** A board that fills `frame`, seen from White's side. */
export interface Subject {
  page: Page;
  frame: { x: number; y: number; width: number };
  /** Page script that is true while the square `to` holds a piece that has just moved. */
  shows: (to: string) => string;
}

export function centre({ frame }: Subject, square: string): [number, number] {
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
  return [frame.x + ((file + 0.5) * frame.width) / 8, frame.y + ((7.5 - rank) * frame.width) / 8];
}

export async function rookery(page: Page): Promise<Subject> {
  const frame = await page.locator("[data-fen]").boundingBox();
  if (!frame) throw new Error("there is no board");
  return { page, frame, shows: (to) => `!!document.querySelector('.last[data-at="${to}"]')` };
}

// A string, because the TypeScript loader adds helpers to functions that the page does not have.
function probe(shows: string): string {
  return `window.press = new Promise((done) => {
    let pressed, began, handled;
    addEventListener("pointerdown", (event) => {
      pressed = event.timeStamp;
      began = performance.now();
      requestAnimationFrame(() => {
        const frameBegan = performance.now();
        const after = new MessageChannel();
        after.port1.onmessage = () => {
          const now = performance.now();
          done({ painted: now - pressed, work: handled - began + now - frameBegan, shown: ${shows} });
        };
        after.port2.postMessage(0);
      });
    }, { capture: true, once: true });
    addEventListener("mousedown", () => { handled = performance.now(); }, { once: true });
  }); 0`;
}

/** Plays the moves click-click at a blitz pace, timing each second press. */
export async function timeMoves(subject: Subject, moves: string[]): Promise<Press[]> {
  const { page } = subject;
  const presses: Press[] = [];
  for (const [index, move] of moves.entries()) {
    await page.mouse.click(...centre(subject, move.slice(0, 2)));
    await page.mouse.move(...centre(subject, move.slice(2)));
    await page.evaluate(probe(subject.shows(move.slice(2))));
    // The varying wait spreads the presses over the frame's phases.
    await page.waitForTimeout(80 + ((index * 7) % 17));
    await page.mouse.down();
    const press = await page.evaluate<Press & { shown: boolean }>("window.press");
    if (!press.shown) throw new Error(`${move} was not in the first frame after its press`);
    presses.push(press);
    await page.mouse.up();
    await page.waitForTimeout(260);
  }
  return presses;
}
