import { expect, test } from "../support/test";

const SHUFFLE = "Nf3 Nf6 Ng1 Ng8";
const ROOK_ENDING = "7k/8/8/8/8/8/R7/K7 w - -";

test("four kinds of draw end the game by themselves", async ({ room }) => {
  for (const [name, fen, moves] of [
    ["Stalemate", "7k/8/6K1/5Q2/8/8/8/8 w", "Qf7"],
    ["Insufficient material", "7k/8/8/8/8/8/1r6/K7 w", "Kxb2"],
    ["Seventy-five-move rule", `${ROOK_ENDING} 149 99`, "Ra3"],
    ["Fivefold repetition", "", Array(4).fill(SHUFFLE).join(" ")],
  ]) {
    await room.atOneScreen(fen);
    await room.type(moves);
    await room.expectEnding(name, "Draw");
  }
});

test("two kinds of draw are claimed, by a button or by a setting", async ({ room }) => {
  for (const [name, fen, moves] of [
    ["Threefold repetition", "", `${SHUFFLE} ${SHUFFLE}`],
    ["Fifty-move rule", `${ROOK_ENDING} 99 80`, "Ra3"],
  ]) {
    await room.atOneScreen(fen);
    await room.type(moves);
    await room.button("Claim draw").click();
    await room.expectEnding(name, "Draw");
  }
  await room.atOneScreen();
  await room.setting("Claim draws for me");
  await room.type(`${SHUFFLE} ${SHUFFLE}`);
  await room.expectEnding("Threefold repetition", "Draw");
});

test("resigning asks first", async ({ room }) => {
  await room.atOneScreen();
  await room.click("e2e4 e7e5");
  await room.button("Resign").click();
  await room.button("Keep playing").click();
  await room.click("g1f3");
  await room.button("Resign").click();
  await room.button("Black resigns").click();
  await room.expectEnding("Resignation", "White wins");
  await room.button("See the board").click();
  await expect(room.headline).toHaveText("Resignation · White wins");
});

test("a draw is offered, declined, offered and agreed", async ({ room }) => {
  await room.atOneScreen();
  await expect(room.button("Offer draw")).toBeDisabled();
  await room.click("e2e4 e7e5");
  await room.button("Offer draw").click();
  await room.button("Decline").click();
  await expect(room.notice).toHaveText("The draw was declined.");
  await room.button("Offer draw").click();
  await room.button("Accept").click();
  await room.expectEnding("Draw by agreement", "Draw");
});
