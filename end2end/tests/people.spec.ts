import type { WebSocketRoute } from "@playwright/test";
import { audit } from "../support/axe";
import { PHONE } from "../support/browser";
import { clock, type Room } from "../support/room";
import { exchange, seat } from "../support/seating";
import { expect, test } from "../support/test";

test("offers, a rated result, and rematches with a running score", async ({ room: ada, visitor }) => {
  const bo = await visitor();
  const game = await seat({ Ada: ada, Bo: bo }, { rated: true, time_control: clock(600) });
  await expect(ada.page).toHaveTitle(/Your turn/);
  await expect(bo.page.locator(".seat.far")).toContainText(/Ada\s*1500\?/);
  await expect(bo.page.getByRole("link", { name: "Ada" })).toHaveAttribute("href", /^\/person\/\d+$/);
  for (const aid of ["Hint", "Explorer", "Pause"]) await expect(ada.button(aid)).toHaveCount(0);
  await exchange(ada, bo, "e4 e5 Qh5");
  await expect(ada.page).not.toHaveTitle(/Your turn/);

  await ada.button("Take back").click();
  await expect(bo.headline).toHaveText("Ada asks to take a move back");
  await bo.button("Accept").click();
  await expect(ada.moves).toHaveText(["e4", "e5"]);
  await bo.button("Take back").click();
  await ada.button("Decline").click();
  await expect(bo.notice).toHaveText("The takeback was declined.");
  await bo.button("Offer draw").click();
  await expect(ada.headline).toHaveText("Bo offers a draw");
  await audit(ada.page, "a draw offer");
  await ada.button("Decline").click();
  await expect(bo.notice).toHaveText("The draw was declined.");

  await bo.button("Resign").click();
  await bo.dialog.getByRole("button", { name: "Resign" }).click();
  await ada.expectEnding("Resignation", "You won");
  await expect(ada.dialog).toContainText(/Your rating: \+\d+/);
  await expect(ada.page.locator(".seat.far .rating-change")).toHaveText(/^−\d+$/);
  const review = ada.dialog.getByRole("link", { name: "Review game" });
  await expect(review).toHaveAttribute("href", game.replace("game", "analysis"));

  const answer = (room: Room, name: string) => room.dialog.getByRole("button", { name }).click();
  await answer(bo, "Rematch");
  await answer(ada, "Decline");
  await expect(bo.dialog).toContainText("Ada declined the rematch.");
  await answer(ada, "Rematch");
  await answer(bo, "Accept");
  await expect(ada.board).toHaveAttribute("data-orientation", "black");
  const score = ada.page.getByRole("list", { name: "Score" }).getByRole("listitem");
  await expect(score).toHaveText(["Bo 0", "Ada 1"]);
  await exchange(bo, ada, "d4 d5");
  await ada.button("Offer draw").click();
  await bo.button("Accept").click();
  await expect(score).toHaveText(["Bo ½", "Ada 1½"]);

  await answer(ada, "Rematch");
  await answer(bo, "Accept");
  await bo.button("Abort").click();
  await ada.expectEnding("Aborted", "No result");
  await expect(score).toHaveText(["Ada 1½", "Bo ½"]);
  await expect(ada.page.getByRole("link", { name: "Review game" })).toHaveCount(0);
});

test("chat stays text, can be muted, and keeps spectators apart", async ({ room: ada, visitor }) => {
  const [bo, onlooker] = [await visitor(PHONE), await visitor()];
  await onlooker.page.goto(await seat({ Ada: ada, Bo: bo }));
  const lines = (room: Room) => room.page.getByRole("group", { name: "Messages" }).locator("p:has(strong)");
  const say = async (room: Room, words: string) => {
    await room.page.getByLabel("Write a message").fill(words);
    await room.page.keyboard.press("Enter");
  };
  await expect(ada.page.locator(".terms")).toContainText("1 watching");
  await expect(onlooker.notice).toHaveText("You are watching this game.");
  await say(onlooker, "Play e4!");
  await expect(lines(onlooker)).toHaveText([/Play e4!/]);

  const markup = `<img src=x onerror="alert(1)"> & <b>luck</b>`;
  await say(ada, markup);
  await bo.button("Chat, 1 unread").click();
  await say(bo, "Thanks");
  for (const room of [ada, bo]) await expect(lines(room)).toHaveText([`Ada ${markup}`, "Bo Thanks"]);
  await audit(bo.page, "chat on a phone");
  await bo.button("Mute chat").click();
  await bo.button("Close chat").click();
  await say(ada, "Hello?");
  await expect(lines(ada)).toHaveCount(3);
  await ada.click("e2e4");
  await bo.page.reload();
  await bo.button("Chat").click();
  await expect(lines(bo)).toHaveCount(0);
  await bo.button("Mute chat").click();
  await expect(lines(bo)).toHaveCount(3);

  await expect(onlooker.moves).toHaveText(["e4"]);
  await expect(lines(onlooker)).toHaveCount(1);
  await expect(onlooker.button("Resign")).toHaveCount(0);
});

test("a game outlives a dropped connection, a restart and a closed tab, until it is claimed", async ({
  room: ada,
  server,
  visitor,
}) => {
  const bo = await visitor();
  let reachable = true;
  const wires: WebSocketRoute[] = [];
  await bo.page.routeWebSocket("**/api/socket", (wire) => {
    if (reachable) wires.push(wire, wire.connectToServer());
    else wire.onMessage(() => wire.close());
  });
  const game = await seat({ Ada: ada, Bo: bo }, { time_control: clock(100) });
  const rival = ada.page.locator(".seat.far .presence");
  await exchange(ada, bo, "e4 e5");
  await expect(rival).toHaveAccessibleName("Connected");

  reachable = false;
  for (const wire of wires) await wire.close();
  await expect(bo.headline).toContainText("Reconnecting");
  await expect(rival).toHaveAccessibleName("Not connected");
  await ada.acknowledged(() => ada.type("Nf3"));
  reachable = true;
  await exchange(bo, ada, "Nc6");

  // A routed socket is not told that its server refused it.
  reachable = false;
  await server.kill();
  await expect(ada.headline).toContainText("Reconnecting");
  await ada.type("Bb5");
  await server.start();
  reachable = true;
  await exchange(bo, ada, "a6");

  const other = await visitor(PHONE);
  await other.page.context().addCookies(await bo.page.context().cookies());
  await bo.page.close();
  await other.page.goto(game);
  await exchange(ada, other, "Ba4 Nf6 O-O");
  await expect(other.moves).toHaveCount(9);

  await other.page.close();
  await expect(ada.notice).toContainText("Bo has left. You can claim the game in");
  await ada.button("Claim the game").click();
  await ada.expectEnding("Left the game", "You won");
});

test("a move is premoved by typing, and a draw is claimed with the move that repeats", async ({
  room,
  visitor,
}) => {
  const other = await visitor();
  await seat({ Ann: room, Ben: other });
  await room.acknowledged(() => room.type("Nf3"));
  await room.type("Ke4");
  await expect(room.notice).toHaveText("No king can legally go to e4.");
  await other.type("Nf6");
  await expect(room.headline).toHaveText("Your move");
  await expect(room.notice).toBeEmpty();
  await room.acknowledged(() => room.type("Ng1"));
  await room.type("Nf3");
  await exchange(other, other, "Ng8");
  await expect(other.moves).toHaveText(["Nf3", "Nf6", "Ng1", "Ng8", "Nf3"]);
  await exchange(other, room, "Nf6 Ng1");
  await other.button("Claim draw with Ng8").click();
  await room.expectEnding("Threefold repetition", "Draw");
});
