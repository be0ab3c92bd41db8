import { defineConfig } from "@playwright/test";
import { DESKTOP, launchOptions } from "./support/browser";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: [["list"]],
  use: { launchOptions, viewport: DESKTOP, actionTimeout: 15_000, screenshot: "only-on-failure" },
});
