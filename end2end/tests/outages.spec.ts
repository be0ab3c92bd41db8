import { clock } from "../support/room";
import { exchange, seat } from "../support/seating";
import { expect, test } from "../support/test";

test("a move that does not get through is said not to have, on the mover's clock", async ({
  page,
  room,
  visitor,
}) => {
  const other = await visitor();
  await seat({ Ann: room, Ben: other }, { time_control: clock(600) });
  await exchange(room, other, "e4 e5");
  await expect(room.headline).toHaveText("Your move");
  await page.route("**/api/play/command", () => {});
  await room.type("Nf3");
  await expect(room.headline).toHaveText("Your move has not been delivered");
  await expect(room.clock("White")).toHaveClass(/running.*unconfirmed|unconfirmed.*running/);
  await expect(room.clock("Black")).toHaveText("10:00");
  await page.unrouteAll();
  await expect(room.headline).toHaveText("Waiting for Ben");
  await expect(other.moves).toHaveText(["e4", "e5", "Nf3"]);
});

test("with the server stopped no flag falls, and a move stays on the board until it is played", async ({
  room,
  server,
}) => {
  await room.atOneScreen(undefined, { time_control: clock(6, 600) });
  await room.acknowledged(() => room.type("e4"));
  await room.acknowledged(() => room.type("e5"));
  await server.kill();
  await expect(room.notice).toHaveText("The clocks are unconfirmed.");
  await expect(room.clock("White")).toHaveText("?");
  await room.type("Nf3");
  await expect(room.headline).toHaveText("Your move has not been delivered");
  await expect(room.moves).toHaveText(["e4", "e5", "Nf3"]);
  await server.start();
  await expect(room.headline).toHaveText("Black to move");
  await expect(room.moves).toHaveText(["e4", "e5", "Nf3"]);
});

test("a page that cannot start says that it is loading, and then what is wrong", async ({ page, room }) => {
  const held = page.waitForRequest("**/*.wasm");
  let fail = async (): Promise<void> => {};
  await page.route("**/*.wasm", (route) => {
    fail = () => route.abort();
  });
  await page.goto("/", { waitUntil: "commit" });
  await held;
  await expect(page.getByRole("status")).toHaveText("Loading Rookery…");
  await fail();
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await page.unrouteAll();
  await room.button("Try again").click();
  await expect(room.button("Custom game")).toBeVisible();
  await expect(page.locator("#starting")).toHaveCount(0);

  await page.addInitScript("delete window.WebAssembly");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly");
});

test("the style sheets and the page use nothing that Safari 15 would pass over", async ({ page }) => {
  await page.goto("/lobby");
  await page.getByRole("heading", { name: "Lobby" }).waitFor();
  const sheets = await page.evaluate(() =>
    Promise.all([...document.styleSheets].map(async ({ href }) => (await fetch(String(href))).text())),
  );
  const queries = sheets.flatMap((sheet) => sheet.match(/@media[^{]*/g) ?? []);
  expect(queries.length).toBeGreaterThan(20);
  expect(queries.filter((query) => /[<>]| or |not \(/.test(query))).toEqual([]);
  await expect(page.locator("[popover]")).toHaveCount(0);
});
