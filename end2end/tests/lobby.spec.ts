import { audit } from "../support/axe";
import { PHONE } from "../support/browser";
import { expect, test } from "../support/test";

const MARKUP = "<b>Ada</b>";

test("a friend joins by the invite link on a phone, after a restart, and the game begins for both", async ({
  page,
  room,
  server,
  visitor,
}) => {
  await page.goto("/");
  await room.button("Invite a friend").click();
  const link = await page.getByLabel("Invite link").inputValue();
  expect(link.startsWith(`${server.url}/`)).toBe(true);
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await page.getByLabel("Your name").fill(MARKUP);
  await room.button("Save").click();

  const friend = await visitor(PHONE);
  await friend.page.goto(link);
  await expect(friend.page.getByRole("heading")).toHaveText(`${MARKUP} invites you to play`);
  await friend.page.getByLabel("Your name").fill("Bo");
  await room.button("Change the game").click();
  await room.dialog.getByRole("radio", { name: "10+0" }).check();
  await room.dialog.getByRole("button", { name: "Save" }).click();
  await expect(friend.page.getByText("10+0 · Casual · You play Black")).toBeVisible();

  await server.kill();
  await server.start();
  await friend.button("Join").click();
  await expect(page).toHaveURL(/\/game\/[a-z]{8}$/);
  await expect(page.getByRole("main")).toContainText("Bo");
  await room.type("e4");
  await expect(friend.moves).toHaveText(["e4"]);

  await friend.visit("/");
  await expect(friend.page.getByRole("heading", { name: "It is your turn" })).toBeVisible();
  await friend.page.getByRole("link", { name: "Resume" }).click();
  await room.visit("/");
  await expect(page.getByText("Their turn")).toBeVisible();
  await friend.type("e5");
  await expect(page.getByRole("heading", { name: "It is your turn" })).toBeVisible();
});

test("on localhost with no LAN, an invitation says how to get there and offers no link", async ({
  page,
  room,
  server,
}) => {
  // The page asks for its link with the origin that it was opened at.
  await page.route("**/api/club/share", (route) =>
    route.continue({
      postData: { ...route.request().postDataJSON(), origin: `http://localhost:${server.port}` },
    }),
  );
  await page.goto("/");
  await room.button("Invite a friend").click();
  await expect(page.getByRole("note")).toContainText("rookery --lan");
  await expect(page.getByLabel("Invite link")).toHaveCount(0);
  await room.button("Withdraw").click();
  await expect(page.getByRole("region", { name: "Open games" })).toContainText("Nobody is waiting");
});

test("people meet in the lobby: friends, a challenge on any page, quick pairing and watching", async ({
  page,
  room,
  visitor,
}) => {
  const [bo, cy] = [await visitor(), await visitor()];
  await bo.call("people/rename", { name: "Bo" });
  await cy.call("people/rename", { name: "Cy" });
  await Promise.all([room, bo, cy].map((who) => who.page.goto("/lobby")));
  await page.getByLabel("Your name").fill(MARKUP);
  await room.button("Save").click();
  const entry = (region: string, name: string) =>
    page.getByRole("region", { name: region }).getByRole("listitem").filter({ hasText: name });
  await bo.page.getByRole("link", { name: "Library" }).click();
  const post = bo.page.getByRole("complementary", { name: "Challenges and requests" });

  await entry("Here now", "Bo").getByRole("button", { name: "Add friend" }).click();
  await expect(post).toContainText(`${MARKUP} wants to be your friend`);
  await post.getByRole("button", { name: "Accept" }).click();
  await expect(entry("Friends", "Bo")).toContainText("Online");

  await entry("Friends", "Bo").getByRole("button", { name: "Challenge" }).click();
  await room.dialog.getByRole("radio", { name: "Other" }).check();
  await room.dialog.getByLabel("Different times").check();
  await room.dialog.getByLabel("White’s minutes").fill("3");
  await room.dialog.getByRole("radio", { name: "White", exact: true }).check();
  await room.button("Send challenge").click();
  await expect(post).toContainText("White 3+0, Black 10+0 · Casual · You play Black");
  await audit(bo.page, "challenge");
  await post.getByRole("button", { name: "Decline" }).click();
  await expect(page.getByText("Your challenge was declined.")).toBeVisible();

  await page.getByRole("link", { name: "Go to the lobby" }).click();
  await bo.page.getByRole("link", { name: "Lobby" }).click();
  await bo.button("5+0 Blitz").click();
  await expect(entry("Open games", "Bo")).toContainText("5+0 · Casual · Random colours");
  await audit(page, "lobby");
  await cy.button("5+0 Blitz").click();
  await expect(cy.board).toBeVisible();
  await expect(bo.page).toHaveURL(cy.page.url());
  await expect(entry("Friends", "Bo")).toContainText("Playing");
  await entry("Games to watch", "Cy").getByRole("link", { name: "Watch" }).click();
  await expect(page).toHaveURL(cy.page.url());

  await page.getByRole("link", { name: "Lobby" }).click();
  await entry("Friends", "Bo").getByRole("button", { name: "Challenge" }).click();
  await room.button("Send challenge").click();
  await post.getByRole("button", { name: "Accept" }).click();
  await expect(room.board).toBeVisible();
  await expect(bo.page).toHaveURL(page.url());
  await bo.page.close();
  await page.getByRole("link", { name: "Lobby" }).click();
  await expect(entry("Friends", "Bo")).toContainText("Away");
});

test("a bughouse table is set up by link, with swapped seats and bots", async ({ page, room, visitor }) => {
  await page.goto("/lobby");
  await room.button("Invite a friend").click();
  await room.button("Change the game").click();
  await room.dialog.getByRole("radio", { name: "Bughouse" }).check();
  await room.dialog.getByRole("button", { name: "Save" }).click();
  await expect(room.button("Start the match")).toBeDisabled();

  const friend = await visitor(PHONE);
  await friend.page.goto(await page.getByLabel("Invite link").inputValue());
  await friend.page.getByLabel("Your name").fill("Bo");
  await friend.button("Join").click();
  await friend.page
    .getByRole("group", { name: "Black on board B" })
    .getByRole("button", { name: "Sit here" })
    .click();
  await expect(page.getByRole("region", { name: "Team 1" })).toContainText("Bo");
  for (const name of ["Black on board A", "White on board B"])
    await page.getByRole("combobox", { name }).selectOption("Rookery level 1");
  await audit(page, "bughouse table");
  await friend.button("Start the match").click();
  for (const each of [page, friend.page]) await expect(each.locator("[data-fen]")).toHaveCount(2);
});
