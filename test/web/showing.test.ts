import { expect, it } from "vitest";
import { AUTO, QUICK, UNEVENTFUL } from "../support/api.js";
import { button, heard, LEGAL, overflowing, PHONE, seriousFaults, TWO_STEPS, useBrowser } from "../support/browser.js";
import { startReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const server = useServer();
const { visit, blog, seatTag } = useBrowser(server);

it("shows a name that looks like markup as that text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const game = await server.duel({ players: [{ name }, { name: "Bo" }], rules: QUICK });
  const page = await visit(await blog(seatTag(game, 1)));
  expect(await page.locator(".name").first().innerText()).toBe(name);
  await game.delete("/players/1", { token: game.host });
  expect(await page.locator(".result h2").innerText()).toContain(name);
  expect(await page.locator("img").count()).toBe(0);
});

it.each([
  [2, "light", "en"],
  [2, "dark", "cs"],
  [12, "light", "cs"],
  [12, "dark", "en"],
])("fits 320 px with %i players in %s and %s, with no serious fault", async (seats, colorScheme, lang) => {
  const players = [{ name: "W".repeat(40) }, ...Array(seats - 1).fill({ bot: "normal" })];
  const game = await server.create({ players, rules: { rowsToWin: 2 }, timer: { seconds: 90_000 }, ...UNEVENTFUL });
  const waiting = await server.create({ players: players.slice(0, 1), seats });
  await game.move(0, AUTO);
  const tags = `${seatTag(game, 0)}${seatTag(waiting, 0)}<trash-game lobby="a"></trash-game>`;
  const page = await visit(await blog(tags, lang), { ...PHONE, colorScheme });
  await page
    .getByText(lang === "cs" ? /Jste na tahu/ : /Your turn\./)
    .first()
    .waitFor();
  await page.locator(".seats").waitFor();
  await page.locator(".two-lines").click();
  await page.locator("summary").click();
  await page.locator(".bar > button").last().click();
  await page.locator(".tools").waitFor();
  expect(await overflowing(page)).toEqual([]);
  expect(await seriousFaults(page)).toEqual([]);
  await game.finish();
  await page.locator(".result").waitFor();
  expect(await overflowing(page)).toEqual([]);
  expect(await seriousFaults(page)).toEqual([]);
});

it.each([
  ["a player", 1, "en", "Last turn!", 60],
  ["a player", 1, "cs", "Poslední tah!", 90_000],
  ["a watcher", null, "cs", "Poslední tah!", 600],
])("shows %s the last turn and the clock in 320 px (%#)", async (_, seat, lang, words, seconds) => {
  const game = await server.duel({ rules: { rowSize: 2 }, sandbox: TWO_STEPS, timer: { seconds } });
  await game.move(0, AUTO);
  const page = await visit(await blog(seatTag(game, seat), lang), PHONE);
  await page.getByRole("timer").waitFor();
  expect(await overflowing(page)).toEqual([]);
  const [label, bar] = [page.locator(".bar").getByText(words), await page.locator(".bar").boundingBox()];
  const { y, height, width } = await label.boundingBox();
  expect(y + height).toBeLessThan(bar.y + bar.height);
  // It is whole, or cut no shorter than 70 px. The whole width depends on the machine's font.
  const whole = await label.evaluate(({ scrollWidth }) => scrollWidth);
  expect(Math.round(width)).toBeGreaterThanOrEqual(Math.min(whole, 71));
});

it("takes its colours from custom properties, and its game from a changed attribute", async () => {
  const [first, second] = [await server.duel(), await server.duel({ players: [{ name: "Cy" }, { name: "Di" }] })];
  const page = await visit(await blog(seatTag(first, null)));
  await page.getByRole("group", { name: "Ana" }).waitFor();
  await page.locator("trash-game").evaluate((element, id) => {
    element.style.setProperty("--trash-felt", "rgb(1, 2, 3)");
    element.setAttribute("game-id", id);
  }, second.id);
  await page.getByRole("group", { name: "Cy" }).waitFor();
  expect(await page.locator(".felt").evaluate((felt) => getComputedStyle(felt).backgroundColor)).toBe("rgb(1, 2, 3)");
});

it("says in words that a token is wrong, and that a game is gone", async () => {
  const game = await server.duel();
  game.tokens[0] = "seat0_wrong";
  const page = await visit(await blog(seatTag(game, 0)), { expected: /404/ });
  await page.getByText("The token for this seat is wrong").waitFor();
  await button(page, "Watch instead").click();
  await page.getByText("Watching").waitFor();
  await game.delete("", { token: game.host });
  await page.getByText("This game is gone").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
});

it("plays in a frame with the token in its fragment, and tells the parent without the token", async () => {
  const game = await server.duel({ rules: QUICK });
  const source = `${server.url}/embed/${game.id}?pace=0#token=${game.tokens[0]}`;
  const page = await visit(await blog(`<iframe title="Trash" width="600" height="640" src="${source}"></iframe>`));
  await page.frameLocator("iframe").locator(LEGAL).click();
  await expect.poll(async () => (await game.read()).version).toBe(7);
  await game.finish();
  await expect.poll(async () => (await heard(page)).at(-1).type).toBe("trash-finished");
  expect((await heard(page))[0]).toMatchObject({ type: "trash-turn", gameId: game.id, seat: 0, mine: true });
  expect(JSON.stringify(await heard(page))).not.toContain(game.tokens[0].slice(6));
});

it("has a home page that is a game, and a link away from it the snippet", async () => {
  const page = await visit(server.url, { permissions: ["clipboard-read", "clipboard-write"] });
  await button(page, "Play against a bot").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByRole("link", { name: "For developers" }).click();
  await button(page, "Copy the snippet").click();
  await button(page, "Copied").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`src="${server.url}/embed.js"`);
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByRole("link", { name: "Play" }).click();
  await button(page, "Play against a bot").click();
  await page.locator(LEGAL).waitFor();
});

it("has a reference whose examples succeed as they stand, with the id and the tokens carried over", async () => {
  const page = await visit(`${server.url}/docs`);
  const receiver = await startReceiver();
  const execute = async (operationId, body) => {
    const operation = page.locator(`.opblock[id$="-${operationId}"]`);
    await operation.locator(".opblock-summary-control").click();
    if (body) await operation.locator("textarea").fill(JSON.stringify(body));
    await button(operation, "Execute").click();
    return [operationId, await operation.locator(".live-responses-table td.response-col_status").last().innerText()];
  };
  const steps = { createGame: 201, getTurn: 200, playMove: 200, getText: 200, addWebhook: 201, getWebhook: 200 };
  for (const [operationId, status] of Object.entries({
    ...steps,
    replaceToken: 200,
    exportGame: 200,
    deleteGame: 204,
  })) {
    const body = operationId === "addWebhook" ? receiver.hook() : undefined;
    expect(await execute(operationId, body)).toEqual([operationId, String(status)]);
  }
});
