import { auditBothThemes } from "../support/axe";
import { ANNOTATED, CLUB } from "../support/games";
import { clock } from "../support/room";
import { expect, test } from "../support/test";

test.use({ reducedMotion: "reduce" });

test("axe finds nothing serious in play", async ({ page, room }) => {
  await room.atOneScreen("4k3/1P6/8/8/8/8/4p1p1/4K2R w K", { time_control: clock(300) });
  await room.click("e1e2 e8e7 b7b8");
  await auditBothThemes(page, "game with the promotion picker");
  await room.button("Queen").click();
  for (const opener of ["Settings", "New game", "Resign"]) {
    await room.button(opener).click();
    await auditBothThemes(page, opener);
    if (opener !== "Resign") await room.button("Close").click();
  }
  await room.button("Black resigns").click();
  await room.expectEnding("Resignation", "White wins");
  await auditBothThemes(page, "ending");
  const boards = [{ white: { bot: 3 }, black: { bot: 3 } }];
  await room.visit(`/game/${await room.call("play/create", { setup: { boards } })}`);
  await room.button("Pause").waitFor();
  await expect(room.moves.first()).toBeVisible();
  await room.button("Pause").click();
  await auditBothThemes(page, "engines");
  for (const [path, words] of [
    ["/", "In progress"],
    ["/guide", "En passant"],
    ["/history", "In progress"],
    ["/link", "Yes, that is me"],
    ["/nowhere", "Nothing here"],
  ]) {
    await room.visit(path);
    await expect(page.getByText(words)).toBeVisible();
    await auditBothThemes(page, path);
  }
});

test("axe finds nothing serious in the library", async ({ page, room }) => {
  await room.importText(`${ANNOTATED}\n${CLUB}[White "Broken"]\n\n1. e4 e4 *\n`);
  await expect(page.getByRole("link", { name: "See 5 games" })).toBeVisible();
  await auditBothThemes(page, "import");
  await room.visit("/library?player=ng");
  await page.getByLabel("Select all").check();
  await auditBothThemes(page, "library");
  await room.button("Collections").click();
  await auditBothThemes(page, "collections");
  await room.visit("/game/1");
  await room.button("Next move").click();
  await room.button("Explorer").click();
  await room.button("Choose a collection, player or dates").click();
  await expect(page.getByRole("list", { name: "Moves played here" })).toContainText("c5");
  await auditBothThemes(page, "replay with the explorer");
});
