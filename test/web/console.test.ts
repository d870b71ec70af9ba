import { expect, it } from "vitest";
import { ADMIN_KEY, appsWith, KEY, siteOn, withKey } from "../support/apps.js";
import { button, PHONE, seriousFaults, useBrowser } from "../support/browser.js";
import { confirm, consoleOn, fits, MARKUP } from "../support/console.js";
import { startReceiver } from "../support/receiver.js";
import { startServer, useServer } from "../support/server.js";

const server = useServer(appsWith());
const site = siteOn(server);
const { visit } = useBrowser(server);
const open = consoleOn(server, visit);
const GAMES = "#games=1&app=site";

it("finds a game on a phone, shows names as text, retries a webhook, and renames, removes and deletes when confirmed", async () => {
  const receiver = await startReceiver((response) => response.writeHead(410).end());
  const game = await server.create({
    players: [{ name: MARKUP }, { name: "Bo" }, { name: "Cy" }],
    webhooks: [receiver.hook()],
  });
  const page = await open(ADMIN_KEY, { ...PHONE, at: GAMES });
  await page.getByRole("combobox", { name: "App" }).selectOption("No app");
  await button(page, "Show").click();
  await page.getByRole("link", { name: MARKUP }).waitFor();
  expect(await fits(page)).toBe(true);
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByRole("link", { name: MARKUP }).click();
  await page.locator("trash-game").getByText("Round 1").first().waitFor();
  await page.getByText("The receiver answered 410").waitFor();
  expect(await page.locator("img").count()).toBe(0);
  expect(await fits(page)).toBe(true);
  expect(await seriousFaults(page)).toEqual([]);

  receiver.answer = (response) => response.end();
  await button(page, "Retry").click();
  await button(page, "Send").click();
  await expect.poll(() => receiver.events()).toHaveLength(1);

  await button(page, "Rename player").first().focus();
  await page.keyboard.press("Enter");
  await page.keyboard.type("Kind");
  await page.keyboard.press("Enter");
  await page.locator("trash-game").getByRole("group", { name: "Kind" }).waitFor();
  await button(page, "Remove player").last().click();
  await button(page, "Remove").click();
  await expect.poll(async () => (await game.read()).players[2].status).toBe("resigned");
  await button(page, "Cancel game").click();
  await button(page, "Cancel the game").click();
  await expect.poll(async () => (await game.read()).status).toBe("cancelled");

  await button(page, "Delete game").click();
  await page.keyboard.press("Enter");
  expect((await game.get()).status).toBe(200);
  const stored = await page.evaluate(() =>
    JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie, location.href]),
  );
  expect(stored + page.urls).not.toContain(ADMIN_KEY);
});

it("shows an app's key its leaderboard and a user's games, and deletes and erases", async () => {
  const [game, other] = [await site.win(MARKUP, "bo"), await site.win("cy", "di")];
  const page = await open(KEY, { at: GAMES, expected: /404/ });
  await page.getByRole("link", { name: "cy, di" }).click();
  await button(page, "Delete game").click();
  await button(page, "Delete").click();
  await page.getByText("The game is deleted").waitFor();
  expect((await other.get()).status).toBe(404);

  await page.getByRole("link", { name: "Leaderboard" }).click();
  await page.getByRole("cell").getByRole("link", { name: MARKUP }).waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByRole("link", { name: MARKUP }).click();
  await button(page, "Erase user").click();
  await button(page, "Erase").click();
  await expect.poll(async () => (await game.read()).players[0].name).toBe("Former player");
});

it("says that a key is wrong", async () => {
  await (await open(`${KEY}x`, { expected: /401/ })).getByRole("alert").getByText("no such key").waitFor();
});

it("says that a key with an accented letter is no key, and then takes the right one", async () => {
  const page = await open(`${KEY}ž`, { at: GAMES });
  await page.getByRole("alert").getByText("That is not a key").waitFor();
  await page.getByLabel("The admin key").fill(KEY);
  await button(page, "Open").click();
  await page.getByRole("heading", { name: "Games" }).waitFor();
  expect(await page.locator("[role=alert]").innerText()).toBe("");
});

it("keeps the list's filter after a delete", async () => {
  await server.create({ players: [{ name: "Kept" }], seats: 2 });
  await server.create({ players: [{ name: "Doomed" }], seats: 2 });
  await expect.poll(async () => (await site.get("/v1/games?status=waiting", withKey(ADMIN_KEY))).games).toHaveLength(2);
  const page = await open(ADMIN_KEY, { at: GAMES });
  await page.getByRole("combobox", { name: "App" }).selectOption("No app");
  await page.getByRole("combobox", { name: "Status" }).selectOption("waiting");
  await button(page, "Show").click();
  await page.getByRole("link", { name: "Doomed" }).click();
  await confirm(page, "Delete game", "Delete");
  await page.getByRole("link", { name: "Kept" }).waitFor();
  expect(await page.getByRole("combobox", { name: "App" }).inputValue()).toBe("");
  expect(await page.getByRole("combobox", { name: "Status" }).inputValue()).toBe("waiting");
  expect(await page.getByRole("link", { name: "Doomed" }).count()).toBe(0);
});

it.each([
  ["too short", (id) => id.slice(1)],
  ["too long", (id) => `${id}0`],
  ["of no game", () => "0".repeat(32)],
])("keeps the form and its text when a game's id is %s", async (_how, mistype) => {
  const { id } = await site.open(["ed", "flo"]);
  const page = await open(KEY, { at: GAMES, expected: /404/ });
  const field = page.getByLabel("A game's id or link");
  await field.fill(mistype(id));
  await field.press("Enter");
  await page.getByRole("heading", { name: "No such game" }).waitFor();
  expect(await field.inputValue()).toBe(mistype(id));
  await field.fill(`${server.url}/embed/${id.toUpperCase()}?lang=cs`);
  await field.press("Enter");
  await page.getByText(`${id} · playing`).waitFor();
});

it("signs out, under a prefix too", async () => {
  const { url } = await startServer({ ...appsWith(), PUBLIC_URL: "https://example.com/trash" });
  const page = await open(KEY, { at: GAMES, base: `${url}/trash` });
  await page.getByRole("link", { name: "Leaderboard" }).click();
  await page.getByRole("link", { name: "Sign out" }).click();
  await page.getByLabel("The admin key").waitFor();
  expect(page.url()).toBe(`${url}/trash/console`);
});
