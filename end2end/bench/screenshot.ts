// Takes the README's picture.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { DESKTOP, launchOptions } from "../support/browser";
import { Room } from "../support/room";
import { ROOT } from "../support/server";
import { releaseServer } from "./report";

const server = await releaseServer().start();
const browser = await chromium.launch(launchOptions);
try {
  const room = new Room(await browser.newPage({ viewport: DESKTOP, baseURL: server.url }));
  await room.start({ level: 7, choose: ["10+0"] });
  for (const [index, move] of ["g1f3", "g2g3", "f1g2", "e1g1", "d2d3"].entries()) {
    await room.click(move);
    await room.moves.nth(2 * index + 1).waitFor();
  }
  await room.click("c1");
  await room.page.waitForTimeout(500);
  await room.page.screenshot({ path: join(ROOT, "docs/screenshot.png") });
} finally {
  await browser.close();
  await server.dispose();
}
