import type { Page } from "@playwright/test";
import type { Room } from "./room";

/** Imports games as the page's visitor, before the app is started. */
export async function stock(page: Page, pgn: string, name = "club.pgn"): Promise<void> {
  await page.goto("/healthz");
  await page.evaluate(
    async ([body, name]) => {
      const id = await (await fetch(`/api/library/import?file=${name}`, { method: "POST", body })).text();
      const ended = await fetch("/api/library/import-report", { method: "POST", body: `{"import":${id}}` });
      if (!ended.ok) throw new Error(await ended.text());
    },
    [pgn, name],
  );
}

/** Chooses a file on the import page, which is open. */
export async function chooseFile(page: Page, pgn: string | Buffer, name = "games.pgn"): Promise<void> {
  await page.getByLabel("PGN file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(pgn) });
}

/** Follows a link inside the running app, which saves starting it again. */
export async function visit(page: Page, path: string): Promise<void> {
  await page.evaluate((href) => {
    const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
    link.click();
    link.remove();
  }, path);
}

/** Sends a game's moves to the server, for the players in turn. */
export async function playOut(players: Room[], game: string, moves: string): Promise<void> {
  for (const [revision, uci] of moves.split(" ").entries()) {
    const seat = { board: 0, color: revision % 2 ? "black" : "white" };
    const command = { act: { seat, revision, action: { move: { uci } } } };
    await players[revision % players.length].call("play/command", { game, command });
  }
}

/** Starts an untimed game at one screen and plays these moves. Returns its id. */
export async function playAlone(room: Room, moves: string): Promise<string> {
  const game = await room.call<string>("play/create", { setup: { boards: [{ white: "me", black: "me" }] } });
  await playOut([room], game, moves);
  return game;
}
