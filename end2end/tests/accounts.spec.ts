import type { Page } from "@playwright/test";
import { audit } from "../support/axe";
import { PHONE } from "../support/browser";
import type { Room } from "../support/room";
import { Server } from "../support/server";
import { playAlone, playOut } from "../support/shortcuts";
import { download, expect, test } from "../support/test";

const PASSWORD = "correct horse";
const ZOE = "<b>Zoë</b>";

const account = (page: Page) => page.locator(".account-button");

async function submit(room: Room, button: string, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields)) {
    await room.page.getByRole("textbox", { name: label, exact: true }).fill(value);
  }
  await room.button(button).click();
}

async function openGameAfter(room: Room, move: string): Promise<void> {
  await room.page.goto(`/game/${await playAlone(room, move)}`);
}

test("a guest's games follow them into an account, across devices, until they leave", async ({
  page,
  room,
  visitor,
}) => {
  await openGameAfter(room, "e2e4");
  const game = page.url();
  await account(page).click();
  await page.getByRole("link", { name: "Create an account" }).click();
  await expect(page.getByLabel("Password", { exact: true })).toHaveAttribute("autocomplete", "new-password");
  await audit(page, "sign-up");
  await submit(room, "Create an account", { Name: ZOE, Password: PASSWORD });
  await expect(account(page)).toHaveText(ZOE);
  await expect(page).toHaveURL(game);

  const phone = await visitor(PHONE);
  await openGameAfter(phone, "d2d4");
  await account(phone.page).click();
  await submit(phone, "Sign in", { Name: "<B>zoe</B>", Password: "a wrong guess" });
  await expect(phone.page.getByRole("alert")).toHaveText("The name or the password is wrong.");
  await audit(phone.page, "sign-in");
  await submit(phone, "Sign in", { Password: PASSWORD });
  await expect(account(phone.page)).toHaveText(ZOE);
  await expect(phone.moves).toHaveText(["d4"]);
  await phone.acknowledged(() => phone.click("d7d5"));

  await account(page).click();
  const pgn = await download(page.getByRole("link", { name: "Download my games" }));
  expect(pgn).toMatch(/1\. e4 \*[\s\S]*1\. d4 d5 \*/);
  await submit(room, "Change password", { "Current password": PASSWORD, "New password": "battery staple" });
  await expect(page.getByText("Password changed.")).toBeVisible();
  await expect(account(phone.page)).toHaveText("Sign in");
  await audit(page, "account");

  await room.button("Delete account").click();
  await submit(room, "Delete for good", { Password: PASSWORD });
  await expect(room.dialog.getByRole("alert")).toHaveText("That is not your password.");
  await submit(room, "Delete for good", { Password: "battery staple" });
  await expect(account(page)).toHaveText("Sign in");
});

test("a rated game puts both players on the leaderboard and in each other's profile", async ({
  page,
  room,
  visitor,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const rival = await visitor();
  await page.goto("/leaderboard");
  await expect(page.getByText("No rated games yet")).toBeVisible();
  await expect(page.getByText("Nobody has beaten it yet")).toBeVisible();
  await audit(page, "empty leaderboard");

  // This page starts no app, so nothing reloads it when its visitor changes.
  await page.goto("/healthz");
  await room.call("people/sign-up", { name: "Anna", password: PASSWORD });
  await rival.call("people/sign-up", { name: ZOE, password: PASSWORD });
  const each = { base: 300, increment: 0 };
  const terms = { rated: true, time_control: { white: each, black: each } };
  const game = await room.call<string>("club/open-table", { setup: { terms, seats: ["me", "anyone"] } });
  await rival.call("club/join-table", { table: game });
  await playOut([room, rival], game, "f2f3 e7e5 g2g4 d8h4");

  await page.goto("/leaderboard");
  await expect(page.getByRole("radio", { name: "Blitz" })).toBeChecked();
  await expect(page.locator(".ranking tbody tr")).toHaveText([`1${ZOE}11741?`, "2Anna11259?"]);
  await audit(page, "leaderboard");
  await page.getByRole("link", { name: ZOE }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(ZOE);
  await expect(page.getByRole("img", { name: "from 1500 to 1741" })).toBeVisible();
  await expect(page.locator(".record", { hasText: "Your results" })).toContainText(
    "0 won · 0 drawn · 1 lost",
  );
  await audit(page, "profile");
  await page.getByRole("link", { name: /^Won Anna .* \+241$/ }).click();
  await expect(page).toHaveURL(`/game/${game}`);
});

const privately = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await new Server(["--private"]).start();
    await use(server);
    await server.dispose();
  },
});

privately(
  "a private club admits by invitation, to the page that was asked for",
  async ({ page, room, server }) => {
    const { invitation } = JSON.parse(await server.command("user", "invite", "--json"));
    await page.goto("/library?player=a%26b");
    await expect(page.getByText("This club is private.")).toBeVisible();
    await page.getByRole("link", { name: "Create an account" }).click();
    await submit(room, "Create an account", { Invitation: "a guess", Name: "Anna", Password: PASSWORD });
    await expect(page.getByRole("alert")).toContainText("This invitation is mistyped");
    await submit(room, "Create an account", { Invitation: invitation });
    await expect(account(page)).toHaveText("Anna");
    await expect(page).toHaveURL("/library?player=a%26b");

    const { password } = JSON.parse(await server.command("user", "reset", "Anna", "--json"));
    await expect(page).toHaveURL(/sign-in/);
    await submit(room, "Sign in", { Name: "Anna", Password: password });
    await account(page).filter({ hasText: "Anna" }).click();
    await room.button("Sign out").click();
    await expect(page.getByText("This club is private.")).toBeVisible();
  },
);
