import { audit } from "../support/axe";
import { PHONE } from "../support/browser";
import { clock } from "../support/room";
import { exchange, seat } from "../support/seating";
import { expect, test } from "../support/test";

test("pieces in hand are dropped by drag, click, keyboard and typing", async ({ page, room }) => {
  await room.open({ variant: "crazyhouse", fen: "4k3/8/8/8/8/8/8/4K3[NPPnbr] w - - 0 1" });
  await room.inHand("white pawn").click();
  expect(await room.marked("target")).toHaveLength(48);
  await room.click("a8");
  await expect(room.notice).toHaveText("That piece cannot be dropped there.");
  await room.inHand("white pawn").dragTo(room.square("a4"));
  await room.inHand("black knight").click();
  await room.click("h6");
  await room.inHand("white knight").press("Enter");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await room.type("B@c8");
  await expect(room.moves).toHaveText(["P@a4", "N@h6", "N@e3", "B@c8"]);
  await expect(room.inHand("white pawn")).toHaveAccessibleName("1 white pawn");
  await expect(page.locator(".pieces .piece")).toHaveCount(6);
  await audit(page, "Crazyhouse");
  await room.button("First move").click();
  await expect(room.inHand("white pawn")).toHaveAccessibleName("2 white pawns");
  await room.button("Explorer").click();
  await expect(page.getByText("No game here reaches this position.")).toBeVisible();
});

test.describe("by touch", () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  test("a piece in hand is tapped or dragged on to the board", async ({ context, page, room }) => {
    await room.open({ variant: "crazyhouse", fen: "4k3/8/8/8/8/8/8/4K3[Nb] w - - 0 1" });
    await room.inHand("white knight").tap();
    await room.square("c3").tap();
    const slot = await room.inHand("black bishop").boundingBox();
    const touch = await context.newCDPSession(page);
    const start = { x: (slot?.x ?? 0) + 20, y: (slot?.y ?? 0) + 20 };
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
    for (const square of ["d7", "c6"]) {
      await touch.send("Input.dispatchTouchEvent", {
        type: "touchMove",
        touchPoints: [await room.centre(square)],
      });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(room.moves).toHaveText(["N@c3", "B@c6"]);
  });
});

test("a Chess960 king castles without moving, by every input method", async ({ page, room }) => {
  await room.open({ variant: "chess960", fen: "1k6/pp6/8/8/8/8/6PP/6KR w H - 0 1" });
  const byKeyboard = async () => {
    await room.square("g1").press("Enter");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
  };
  const methods = [
    () => room.click("g1h1"),
    () => room.drag("g1h1"),
    byKeyboard,
    () => room.type("O-O"),
    () => room.type("g1h1"),
  ];
  for (const castle of methods) {
    await room.acknowledged(castle);
    await expect(room.moves).toHaveText(["O-O"]);
    await expect(room.square("f1")).toHaveAccessibleName("f1, white rook");
    await room.button("Take back").click();
    await expect(room.moves).toHaveCount(0);
  }
});

test("four people play a bughouse match to mate by a drop that waits for its piece", async ({
  room: ada,
  visitor,
}) => {
  const [bo, cy, di] = [await visitor(), await visitor(), await visitor(PHONE)];
  await seat({ Ada: ada, Bo: bo, Cy: cy, Di: di }, { variant: "bughouse", time_control: clock(300) });
  await expect(di.page.locator(".clock")).toHaveCount(4);
  await expect(ada.page.locator(".time-lead")).toContainText(/[+−]0:\d\d on Cy/);
  await ada.button("I need a pawn").click();
  await expect(di.page.locator(".heard")).toHaveText("Ada: I need a pawn");

  await exchange(cy, di, "e4 d5 a3");
  for (const rival of [bo, cy]) await expect(rival.page.locator(".heard")).not.toContainText("pawn");
  await audit(di.page, "a match on a phone");
  expect(await di.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);

  await exchange(ada, bo, "e4 a6 Bc4");
  await ada.inHand("white pawn").click();
  await ada.click("f7");
  await exchange(bo, ada, "f6");
  await expect(ada.headline).toHaveText("Waiting for a pawn to drop on f7");
  await exchange(di, cy, "dxe4");
  for (const winner of [ada, di]) await winner.expectEnding("Checkmate", "You won");
  await cy.expectEnding("Checkmate", "The other team wins");
  await expect(ada.moves.last()).toHaveText("3. P@f7#");

  await ada.button("See the board").click();
  await ada.button("First move").click();
  await ada.button("Next move").click();
  const partners = ada.page.getByRole("region", { name: "Your partner’s board" });
  await expect(partners.getByLabel("e4, white pawn")).toBeVisible();
  await expect(ada.square("e4")).toHaveAccessibleName("e4, empty");
});

test("one person finishes a match with three bots", async ({ page, room }) => {
  // On each board a strong player meets a weak one, so a mate comes soon.
  const boards = [
    { white: "me", black: { bot: 5 } },
    { white: { bot: 1 }, black: { bot: 5 } },
  ];
  const setup = { variant: "bughouse", boards, time_control: clock(180) };
  await page.goto(`/game/${await room.call("play/create", { setup })}`);
  await room.playRecklessly();
  await room.expectEnding("Checkmate", "got checkmated.");
  await expect(room.moves.last()).toHaveText(/#$/);
  await expect(page.locator(".side-board .last[data-at]").first()).toBeAttached();
  await room.dialog.getByRole("button", { name: "Rematch" }).click();
  await expect(room.board).toHaveAttribute("data-orientation", "black");
});

test("an imported match is replayed on one timeline", async ({ page, room }) => {
  const players = `[WhiteA "Ada"][BlackA "Bo"][WhiteB "Cy"][BlackB "Di"]`;
  await room.importText(
    `${players}\n\n1B. e4{59} 1b. d5{58} 2B. exd5{57} 1A. e4{50} 1a. P@e6{55} *`,
    "match.bpgn",
  );
  await room.moves.nth(2).click();
  await expect(room.inHand("black pawn")).toHaveAccessibleName("1 black pawn");
  await expect(page.getByRole("region", { name: "Board B" }).getByRole("timer")).toHaveText(["0:57", "0:58"]);
  await room.button("Last move").click();
  await expect(room.square("e6")).toHaveAccessibleName("e6, black pawn");
});
