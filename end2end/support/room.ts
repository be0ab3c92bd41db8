import { expect, type Locator, type Page } from "@playwright/test";

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export interface Setup {
  mode?: "Against the computer" | "Two at one screen" | "Engine against engine";
  level?: number;
  /** Names of further radio buttons and switches to turn on. */
  choose?: string[];
  /** Values for fields, by label. */
  fill?: Record<string, string>;
  fen?: string;
}

/** A game that is made by a call to the server, where the form is not the thing under test. */
export interface Game {
  variant?: string;
  /** A bot of this level plays Black. Without one, the visitor plays both sides. */
  level?: number;
  fen?: string;
  time_control?: object;
  discipline?: "tournament";
  blunder_guard?: boolean;
}

/** A clock of so many seconds for each side. */
export function clock(white: number, black = white): object {
  return { white: { base: white, increment: 0 }, black: { base: black, increment: 0 } };
}

/** A page of the app, driven as a person would. */
export class Room {
  readonly board: Locator;
  readonly headline: Locator;
  readonly notice: Locator;
  readonly moves: Locator;
  readonly dialog: Locator;

  constructor(readonly page: Page) {
    this.board = page.locator("[data-fen]").first();
    this.headline = page.locator(".prompt .headline");
    this.notice = page.locator(".prompt .notice");
    this.moves = page.getByRole("group", { name: "Moves" }).getByRole("button");
    this.dialog = page.getByRole("dialog");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  square(name: string): Locator {
    return this.page.locator(`[data-square="${name}"]`).first();
  }

  clock(side: "White" | "Black"): Locator {
    return this.page.getByRole("timer", { name: `${side}’s clock` }).first();
  }

  /** The slot for a piece such as `white knight` in a pocket of the viewer's own board. */
  inHand(piece: string): Locator {
    return this.page.getByRole("button", { name: new RegExp(`^\\d+ ${piece}s?$`) }).first();
  }

  async fen(): Promise<string> {
    return (await this.board.getAttribute("data-fen")) ?? "";
  }

  /** The squares that have a mark, such as `target` or `last`. */
  async marked(mark: string): Promise<string[]> {
    const squares = this.page.locator(`.tints .${mark}[data-at]:not(.spent *)`);
    return (await squares.evaluateAll((all) => all.map((square) => square.dataset.at ?? ""))).sort();
  }

  /** Starts a game from the form. */
  async start({ mode, level, choose = [], fill = {}, fen }: Setup): Promise<void> {
    await this.page.goto("/");
    await this.button("Custom game").click();
    if (mode) await this.dialog.getByRole("radio", { name: mode }).check();
    if (level)
      await this.dialog
        .getByRole("radio", { name: `Level ${level}:` })
        .first()
        .check();
    for (const name of choose) await this.dialog.getByLabel(name).first().check();
    for (const [label, value] of Object.entries(fill))
      await this.dialog.getByLabel(label, { exact: true }).fill(value);
    if (fen) await this.dialog.getByRole("textbox", { name: "FEN" }).fill(fen);
    await this.button("Start").click();
    await expect(this.board).toBeVisible();
  }

  async open({ level, fen, ...terms }: Game): Promise<void> {
    const boards = [{ white: "me", black: level ? { bot: level } : "me", fen: fen || null }];
    const id = await this.call("play/create", { setup: { boards, ...terms } });
    const [before] = await this.board.elementHandles();
    await this.visit(`/game/${id}`);
    await before?.waitForElementState("hidden");
    await expect(this.board).toBeVisible();
  }

  async atOneScreen(fen?: string, game: Game = {}): Promise<void> {
    await this.open({ fen, ...game });
  }

  /** Follows a link to `path`, which spares a running app a new start. */
  async visit(path: string): Promise<void> {
    if ((await this.page.locator("main").count()) === 0) return void (await this.page.goto(path));
    await this.page.evaluate((href) => {
      const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
      link.click();
      link.remove();
    }, path);
  }

  async setting(name: string, on = true): Promise<void> {
    await this.button("Settings").click();
    await this.dialog.getByLabel(name).first().setChecked(on);
    await this.button("Close").click();
  }

  async centre(square: string): Promise<{ x: number; y: number }> {
    const box = await this.square(square).boundingBox();
    if (!box) throw new Error(`${square} is not on the screen`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Plays moves such as `e2e4 e7e5`, two clicks each. */
  async click(moves: string): Promise<void> {
    for (const square of moves.match(/[a-h][1-8]/g) ?? []) {
      const { x, y } = await this.centre(square);
      await this.page.mouse.click(x, y);
    }
  }

  async drag(move: string, button: "left" | "right" = "left"): Promise<void> {
    const [from, to] = [await this.centre(move.slice(0, 2)), await this.centre(move.slice(2, 4))];
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up({ button });
  }

  async type(moves: string): Promise<void> {
    await this.page.getByLabel("Type a move").selectText();
    for (const move of moves.split(" ")) {
      await this.page.keyboard.insertText(move);
      await this.page.keyboard.press("Enter");
    }
  }

  /** Marches the king up the board until the game ends, pressing squares as a screen reader does. */
  async playRecklessly(): Promise<void> {
    for (;;) {
      await expect(this.headline).toHaveText(/Your move|·/, { timeout: 90_000 });
      if ((await this.headline.innerText()).includes("·")) return;
      await this.board.evaluate(async (board) => {
        const all = (within: ParentNode, selector: string) => [
          ...within.querySelectorAll<HTMLElement>(selector),
        ];
        const press = async (element?: HTMLElement) => {
          element?.click();
          await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        };
        for (const piece of [
          ...all(board, "[aria-label$='white king']"),
          ...all(board, "[aria-label*=white]:not([aria-label$=king])"),
          ...all(document, ".room > .near .pocket button:not([data-count='0'])"),
        ]) {
          await press(piece);
          const targets = all(board, ".target[data-at]:not(.spent *)").map((mark) => mark.dataset.at ?? "");
          const [furthest] = targets.sort((a, b) => b[1].localeCompare(a[1]));
          if (!furthest) continue;
          await press(all(board, `[data-square=${furthest}]`)[0]);
          return press(all(board, ".promotion button")[0]);
        }
      });
    }
  }

  /** Calls the server as this visitor. */
  async call<T>(endpoint: string, body: object = {}): Promise<T> {
    if (!this.page.url().startsWith("http")) await this.page.goto("/healthz");
    return this.page.evaluate(
      async ([path, json]) => {
        const headers = { "content-type": "application/json" };
        const answer = await fetch(path, { method: "POST", headers, body: json });
        if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
        return answer.json();
      },
      [`/api/${endpoint}`, JSON.stringify(body)],
    );
  }

  /** Does something, and waits until the server has acknowledged its command. */
  async acknowledged(action: () => Promise<void>): Promise<void> {
    const answer = this.page.waitForResponse("**/api/play/command");
    await action();
    expect((await answer).status()).toBe(200);
  }

  async expectEnding(name: string, verdict: string): Promise<void> {
    await expect(this.page.getByRole("dialog", { name })).toContainText(verdict);
  }

  /** Chooses a file of this text on the import page. */
  async importText(pgn: string | Buffer, name = "games.pgn"): Promise<void> {
    await this.page.goto("/import");
    await this.page
      .getByLabel("PGN file")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(pgn) });
  }
}
