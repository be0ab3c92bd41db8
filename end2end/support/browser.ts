import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

/** A made-up name is an insecure origin, as a LAN address is. `localhost` would hide what that lacks. */
export const HOST = "chess.test";
export const DESKTOP = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 844 };

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export function findProgram(...names: string[]): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/games"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const launchOptions: LaunchOptions = {
  executablePath:
    process.env.CHROMIUM ??
    findProgram("chromium", "chromium-browser", "google-chrome") ??
    [MAC_CHROME].find(existsSync),
  args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`, "--disable-gpu", "--disable-quic"],
};
