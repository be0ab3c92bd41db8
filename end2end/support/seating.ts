import { expect } from "@playwright/test";
import type { Room } from "./room";

/** Seats the named visitors in order, White first, and opens the game for each. Returns its path. */
export async function seat(
  players: Record<string, Room>,
  terms: { rated?: boolean } & Record<string, unknown> = {},
): Promise<string> {
  for (const [name, room] of Object.entries(players)) {
    if (terms.rated) await room.call("people/sign-up", { name, password: "a long password" });
    else await room.call("people/rename", { name });
  }
  const [host, ...guests] = Object.values(players);
  const seats = ["me", ...guests.map(() => "anyone")];
  const id = await host.call<string>("club/open-table", { setup: { terms, seats } });
  for (const guest of guests) await guest.call("club/join-table", { table: id });
  if (guests.length > 1) await host.call("club/start-table", { table: id });
  await Promise.all([host, ...guests].map((room) => room.page.goto(`/game/${id}`)));
  // Several browsers compile the app at once, which is slow on a small machine.
  for (const room of [host, ...guests]) await room.board.waitFor({ timeout: 60_000 });
  return `/game/${id}`;
}

/** Types the moves for two players in turn, each once the move before it has arrived. */
export async function exchange(first: Room, second: Room, moves: string): Promise<void> {
  for (const [index, move] of moves.split(" ").entries()) {
    const mover = index % 2 === 0 ? first : second;
    await expect(mover.headline).toContainText("Your move");
    await mover.acknowledged(() => mover.type(move));
  }
}
