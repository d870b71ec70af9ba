import { json } from "node:stream/consumers";
import { expect, it } from "vitest";
import { DRAW, UNEVENTFUL } from "../support/api.js";
import { ADMIN_KEY, appsWith, as, KEY, seated, siteOn, withKey } from "../support/apps.js";
import { button, useBrowser } from "../support/browser.js";
import { confirm, consoleOn, heading, MARKUP, plain, rows } from "../support/console.js";
import { startReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const server = useServer(appsWith());
const site = siteOn(server);
const { visit } = useBrowser(server);
const open = consoleOn(server, visit);
const openGame = (game, options) => open(ADMIN_KEY, { at: `#game=${game.id}`, ...options });
const seats = async (page) =>
  (await rows(page, "Players").allInnerTexts()).map((text) => plain(text.replace(/Re\w+ player/g, "")));
const chat = (page) => rows(page, "Chat").locator("p").allInnerTexts();
const say = async (game, seat, body) => (await game.post("/chat", { token: game.tokens[seat], body })).body;

it("offers the operator no seat, and shows the table from the deal", async () => {
  const game = await server.create({ players: [{ name: "Ana" }], seats: 2 });
  const page = await openGame(game);
  await expect.poll(() => seats(page)).toEqual(["Ana · active", "Open seat"]);
  expect(await page.locator("trash-game").count()).toBe(0);
  await game.join("Bo");
  await page.locator("trash-game").getByText("Watching").waitFor();
  expect(await seats(page)).toEqual(["Ana · active", "Bo · active"]);
});

it("keeps the status, players and events in step with the table", async () => {
  const game = await server.duel(UNEVENTFUL);
  const page = await openGame(game);
  await page.getByText(`${game.id} · playing`).waitFor();
  await game.move(0, DRAW);
  await rows(page, "Events").getByText("card.drawn").waitFor();
  await game.delete("/players/1", { token: game.tokens[1] });
  await page.getByText(`${game.id} · finished`).waitFor();
  expect(await seats(page)).toEqual(["Ana · active", "Bo · resigned"]);
  expect(await button(page, "Cancel game").count()).toBe(0);
  const log = (await game.log()).map(({ seq, type }) => `${seq} ${type}`);
  expect(await rows(page, "Events").locator("b").allInnerTexts()).toEqual(log.toReversed());

  const rematch = (await game.post("/rematch", { token: game.host })).body.game;
  await page.getByRole("link", { name: "Open its rematch" }).click();
  await page.getByText(`${rematch.id} · playing`).waitFor();
});

it("drops an old name from the players, chat and events when someone else renames the user", async () => {
  const game = await server.create(
    { chat: "text", players: [{ userId: "u1", name: "Rude" }, ...seated("kim")] },
    withKey(),
  );
  await say(game, 0, { text: "Hi" });
  const page = await openGame(game);
  await rows(page, "Chat").getByText("Rude").waitFor();
  await server.call("PATCH", "/v1/users/u1", withKey(KEY, { body: { name: "Kind" } }));
  await rows(page, "Chat").getByText("Kind").waitFor();
  await expect.poll(() => page.locator("main").innerText()).not.toContain("Rude");
});

it("shows that a webhook has recovered, and that someone else has deleted the game", async () => {
  const receiver = await startReceiver((response) => response.writeHead(410).end());
  const game = await server.duel({ webhooks: [receiver.hook()] });
  const page = await openGame(game, { expected: /404|WebSocket/ });
  await page.getByText("The receiver answered 410").waitFor();
  receiver.answer = (response) => response.end();
  const [{ id }] = (await game.get("/webhooks", { token: game.host })).body.webhooks;
  await game.post(`/webhooks/${id}/retry`, { token: game.host, body: {} });
  await page.getByText("delivered.").waitFor();
  await game.delete("", { token: game.host });
  await heading(page, "No such game").waitFor();
});

it("goes on following a game that it failed to delete", async () => {
  const game = await server.create({ players: [{ name: "Ana" }], seats: 3 });
  const page = await openGame(game, { expected: /ERR_FAILED/ });
  await page.route(`**${game.path}`, (route) =>
    route.request().method() === "DELETE" ? route.abort() : route.continue(),
  );
  await confirm(page, "Delete game", "Delete");
  await page.locator("main > [role=alert]:not(:empty)").waitFor();
  await game.join("Bo");
  await expect.poll(() => seats(page)).toEqual(["Ana · active", "Bo · active", "Open seat"]);
});

it("does not remove whoever has taken a seat since the question was asked", async () => {
  const game = await server.create({ players: [{ name: "Ana" }, { name: "Bo" }], seats: 3 });
  const page = await openGame(game);
  await button(page, "Remove player").last().click();
  await game.delete("/players/1", { token: game.tokens[1] });
  await game.join("Cy");
  await expect.poll(() => seats(page)).toEqual(["Ana · active", "Cy · active", "Open seat"]);
  await button(page, "Remove").click();
  await page.getByRole("alert").getByText("no longer in that seat").waitFor();
  expect((await game.read()).players[1].name).toBe("Cy");
});

it("shows chat as text while it comes and goes, and deletes one message by keyboard", async () => {
  const game = await site.open(["lu", "mo"], { chat: "text" });
  await say(game, 0, { reaction: "good_game" });
  await say(game, 1, { text: MARKUP });
  const page = await open(KEY, { at: `#game=${game.id}` });
  await button(rows(page, "Chat").filter({ hasText: MARKUP }), "Delete message").focus();
  const last = await say(game, 0, { text: "Stop it" });
  await expect.poll(() => chat(page)).toEqual(["Stop it", MARKUP, "Reaction: good game"]);

  await page.keyboard.press("Enter");
  expect(plain(await page.locator("#question").innerText())).toBe(`Delete this message from mo? “${MARKUP}”`);
  expect(await page.locator("img").count()).toBe(0);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByText("The message is deleted.").waitFor();
  await expect.poll(() => chat(page)).toEqual(["Stop it", "Reaction: good game"]);
  expect((await game.get("/chat")).body.messages.map(({ id }) => id)).toEqual([1, 3]);

  await game.delete(`/chat/${last.id}`, { token: game.tokens[0] });
  await expect.poll(() => chat(page)).toEqual(["Reaction: good game"]);
});

it("names the invited in a game and in the list, also after they decline", async () => {
  const invite = [{ userId: "u2", name: "Fay" }, { userId: "u3", name: "Gus" }, "u4", { userId: "u5", name: "Hal" }];
  const game = await server.create({ players: seated("eve"), invite }, withKey());
  const page = await openGame(game);
  await rows(page, "Players").getByRole("link", { name: "Fay" }).waitFor();
  await game.post("/decline", as("u2"));
  await expect.poll(() => seats(page)).toContain("Fay · declined");
  await rows(page, "Players").filter({ hasText: "Hal" }).getByRole("button", { name: "Remove player" }).click();
  await button(page, "Remove").click();
  await expect
    .poll(() => seats(page))
    .toEqual(["eve · active", "Fay · declined", "Gus · invited", "u4 · invited", "Hal · declined"]);

  const listed = async () => (await site.get("/v1/games")).games.find(({ id }) => id === game.id)?.players[4].status;
  await expect.poll(listed).toBe("closed");
  await page.getByRole("link", { name: "Games" }).click();
  expect(plain(await page.locator(`a[href="#game=${game.id}"]`).innerText())).toBe(
    "eve, Fay (declined), Gus (invited), u4 (invited), Hal (declined)",
  );
});

it("shows no table for a game that was cancelled before the deal, as that would offer a new game", async () => {
  const game = await server.create({ players: [{ name: "Ana" }], seats: 2 });
  const page = await openGame(game);
  await confirm(page, "Cancel game", "Cancel the game");
  await page.getByText(`${game.id} · cancelled`).waitFor();
  expect(await page.locator("trash-game").count()).toBe(0);
});

it("downloads the whole log of a private game, with the key in no address", async () => {
  const game = await site.win("pia", "rex", { visibility: "private" });
  const page = await openGame(game);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download the whole log").click(),
  ]);
  expect(await json(await download.createReadStream())).toEqual(await site.get(`${game.path}/export`));
  expect(download.suggestedFilename()).toBe(`trash-${game.id}.json`);
  expect(page.urls.join()).not.toContain(ADMIN_KEY);
});
