import type { WebSocketRoute } from "@playwright/test";
import { clock, Room, START } from "../support/room";
import { download, expect, test } from "../support/test";

test("a game survives a reload and kill -9, with a move made while the server is down", async ({
  page,
  room,
  server,
}) => {
  await room.open({ level: 1 });
  await room.acknowledged(() => room.click("g1f3"));
  await page.reload();
  await expect(room.moves).toHaveCount(2);
  await server.kill();
  await expect(room.headline).toContainText("Reconnecting");
  await room.click("b1c3");
  await expect(room.moves).toHaveCount(3);
  await server.start();
  await expect(room.moves).toHaveText(["Nf3", /./, "Nc3", /./]);
  await expect(room.headline).toContainText("Your move");
});

test("moves queued behind one whose answer was lost still arrive", async ({ page, room, server }) => {
  await room.atOneScreen();
  let loseAnswer = () => {};
  const lost = new Promise<void>((resolve) => {
    loseAnswer = resolve;
  });
  const forwardAndDrop: Parameters<typeof page.route>[1] = async (route) => {
    const { cookie } = await route.request().allHeaders();
    const url = `http://127.0.0.1:${server.port}/api/play/command`;
    await fetch(url, { method: "POST", headers: { cookie }, body: route.request().postData() });
    await lost;
    await route.abort();
  };
  await page.route("**/api/play/command", forwardAndDrop, { times: 1 });
  await room.type("f3 e5 g4 Qh4");
  loseAnswer();
  await room.expectEnding("Checkmate", "Black wins");
});

test("a phone that slept through a move and lost its socket catches up when it wakes", async ({
  context,
  page,
  room,
}) => {
  const wires: WebSocketRoute[] = [];
  await page.routeWebSocket("**/api/socket", (wire) => {
    wires.push(wire, wire.connectToServer());
  });
  await room.atOneScreen("", { time_control: clock(600) });
  await room.acknowledged(() => room.click("e2e4"));
  const [game, elsewhere] = [page.url().split("/").pop(), new Room(await context.newPage())];

  const phone = await context.newCDPSession(page);
  await phone.send("Page.setWebLifecycleState", { state: "frozen" });
  const dropped = Promise.all(wires.map((wire) => wire.close()));
  const act = { seat: { board: 0, color: "black" }, revision: 1, action: { move: { uci: "e7e5" } } };
  await elsewhere.call("play/command", { game, command: { act } });
  await phone.send("Page.setWebLifecycleState", { state: "active" });
  await dropped;

  await expect(room.moves).toHaveText(["e4", "e5"]);
  await expect(room.clock("White")).toHaveClass(/running/);
  await room.acknowledged(() => room.click("g1f3"));
});

test("a replay keeps its place while the server restarts", async ({ page, room, server }) => {
  await room.importText("1. e4 e5 2. Nf3 *");
  await room.button("Last move").click();
  const reconnected = page.waitForEvent("websocket", async (socket) => {
    return socket.waitForEvent("framereceived").then(Boolean, () => false);
  });
  await server.kill();
  await server.start();
  await reconnected;
  await room.button("Previous move").click();
  await expect(page.locator(".move[aria-current]")).toHaveText("e5");
});

test("other tabs follow, and a stranger can only watch", async ({ browser, context, page, room }) => {
  await room.atOneScreen();
  const [tab, stranger] = [new Room(await context.newPage()), new Room(await browser.newPage())];
  for (const other of [tab, stranger]) await other.page.goto(page.url());
  await room.click("e2e4");
  await expect(tab.moves).toHaveText(["e4"]);
  await tab.click("e7e5");
  for (const other of [room, stranger]) await expect(other.moves).toHaveText(["e4", "e5"]);
  await stranger.click("g1f3");
  await expect(stranger.notice).toHaveText("You are watching this game.");
  await expect(stranger.moves).toHaveCount(2);
  await expect(stranger.button("Resign")).toHaveCount(0);
  await stranger.page.close();
});

test("a move that the server refuses is rolled back with the reason", async ({ page, room }) => {
  await room.atOneScreen();
  // Without its cookie, this browser is somebody else.
  await page.context().clearCookies();
  await room.click("e2e4");
  await expect(room.notice).toHaveText("Only the player in that seat can do that.");
  await expect(room.board).toHaveAttribute("data-fen", START);
});

test("the history resumes, replays and downloads", async ({ page, room }) => {
  await page.goto("/history");
  await expect(page.getByText("No games yet")).toBeVisible();
  await room.atOneScreen();
  await room.type("f3 e5 g4 Qh4");
  await room.button("Play again").click();
  await expect(room.board).toHaveAttribute("data-fen", START);
  await room.acknowledged(() => room.type("d4"));
  await room.button("More").click();
  await page.getByRole("link", { name: "History" }).click();

  const finished = page.getByRole("listitem").filter({ hasText: "Black wins · Checkmate" });
  expect(await download(finished.getByRole("link", { name: "Download PGN" }))).toContain(
    "1. f3 e5 2. g4 Qh4# 0-1",
  );
  await finished.getByRole("link", { name: "Replay" }).click();
  await room.button("Autoplay").click();
  await expect(page.locator(".move[aria-current]")).toHaveText("e5");
  await page.goBack();
  await page.getByRole("link", { name: "Resume" }).click();
  await room.click("d7d5");
  await expect(room.moves).toHaveText(["d4", "d5"]);
});

test("a name stays text, and a private link carries the guest to another browser once", async ({
  browser,
  page,
  room,
}) => {
  await room.open({ level: 3 });
  await room.button("Settings").click();
  await room.dialog.getByLabel("Your name").fill("<b>Zoë</b>");
  await room.button("Save").click();
  await expect(page.locator(".seat.near strong")).toHaveText("<b>Zoë</b>");
  await room.button("Continue on another device").click();
  const link = await room.dialog.getByLabel("Private link").inputValue();
  for (const outcome of ["<b>Zoë</b> – Rookery level 3", "has expired or has been used"]) {
    const other = new Room(await browser.newPage());
    await other.page.goto(link);
    await other.button("Yes, that is me").click();
    await expect(other.page.getByText(outcome)).toBeVisible();
    await other.page.close();
  }
});

test("an unknown game or page says so", async ({ page, room }) => {
  for (const [path, words] of [
    ["/game/404", "no game at this address"],
    ["/nowhere", "no page at this address"],
    ["/game/bcdfghjk", "no game at this address"],
  ]) {
    await room.visit(path);
    await expect(page.getByText(words)).toBeVisible();
  }
});
