import { readFile } from "node:fs/promises";
import { type BrowserContext, test as base, expect, type Locator, type ViewportSize } from "@playwright/test";
import { DESKTOP, HOST } from "./browser";
import { Room } from "./room";
import { Server } from "./server";

interface Fixtures {
  /** Stockfish's path, in place of the one that the server would find. */
  engine: string | undefined;
  server: Server;
  room: Room;
  /** Opens another browser, with cookies of its own. */
  visitor: (viewport?: ViewportSize) => Promise<Room>;
}

/** Collects panics, policy violations and requests to other hosts. */
function faultsOf(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.on("weberror", (fault) => faults.push(String(fault.error())));
  context.on("console", (message) => {
    if (/panicked|Content.Security.Policy/.test(message.text())) faults.push(message.text());
  });
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== HOST) faults.push(`request to ${request.url()}`);
  });
  return faults;
}

/** Each test has its own server, and fails on a panic, a policy violation or a request elsewhere. */
export const test = base.extend<Fixtures>({
  engine: [undefined, { option: true }],
  server: async ({ engine }, use) => {
    const server = await new Server(engine ? ["--engine", engine] : []).start();
    await use(server);
    await server.dispose();
  },
  baseURL: ({ server }, use) => use(server.url),
  context: async ({ context }, use) => {
    const faults = faultsOf(context);
    await use(context);
    expect(faults).toEqual([]);
  },
  room: ({ page }, use) => use(new Room(page)),
  visitor: async ({ browser, server }, use) => {
    const opened: { context: BrowserContext; faults: string[] }[] = [];
    await use(async (viewport = DESKTOP) => {
      const context = await browser.newContext({ baseURL: server.url, viewport });
      opened.push({ context, faults: faultsOf(context) });
      return new Room(await context.newPage());
    });
    await Promise.all(opened.map(({ context }) => context.close()));
    expect(opened.flatMap(({ faults }) => faults)).toEqual([]);
  },
});

export async function download(link: Locator): Promise<string> {
  const [file] = await Promise.all([link.page().waitForEvent("download"), link.click()]);
  return readFile(await file.path(), "utf8");
}

export { expect };
