import { audit } from "../support/axe";
import { ANNOTATED, CLUB } from "../support/games";
import { expect, test } from "../support/test";

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme, reducedMotion: "reduce" });

    test("axe finds nothing serious in play", async ({ page, room }) => {
      await room.atOneScreen("4k3/1P6/8/8/8/8/4p1p1/4K2R w K", { choose: ["5+0"] });
      await room.click("e1e2 e8e7 b7b8");
      await audit(page, "game with the promotion picker");
      await room.button("Queen").click();
      for (const opener of ["Settings", "New game", "Resign"]) {
        await room.button(opener).click();
        await audit(page, opener);
        if (opener !== "Resign") await room.button("Close").click();
      }
      await room.button("Black resigns").click();
      await room.expectEnding("Resignation", "White wins");
      await audit(page, "ending");
      await room.start({ mode: "Engine against engine" });
      await expect(room.moves.first()).toBeVisible();
      await room.button("Pause").click();
      await audit(page, "engines");
      for (const [path, words] of [
        ["/", "In progress"],
        ["/history", "In progress"],
        ["/guide", "En passant"],
        ["/link", "Yes, that is me"],
        ["/nowhere", "Nothing here"],
      ]) {
        await page.goto(path);
        await expect(page.getByText(words)).toBeVisible();
        await audit(page, path);
      }
    });

    test("axe finds nothing serious in the library", async ({ page, room }) => {
      await room.importText(`${ANNOTATED}\n${CLUB}[White "Broken"]\n\n1. e4 e4 *\n`);
      await expect(page.getByRole("link", { name: "See 5 games" })).toBeVisible();
      await audit(page, "import");
      await page.goto("/library?player=ng");
      await page.getByLabel("Select all").check();
      await audit(page, "library");
      await room.button("Collections").click();
      await audit(page, "collections");
      await page.goto("/game/1");
      await room.button("Next move").click();
      await room.button("Explorer").click();
      await room.button("Choose a collection or player").click();
      await expect(page.getByRole("list", { name: "Moves played here" })).toContainText("c5");
      await audit(page, "replay with the explorer");
    });
  });
}
