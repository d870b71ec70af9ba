import { expect, it } from "vitest";
import { AUTO } from "../support/api.js";
import { button, LEGAL, playOn, TWO_STEPS, useBrowser } from "../support/browser.js";
import { useServer } from "../support/server.js";

const server = useServer();
const { visit, busyPage, seatTag } = useBrowser(server);

const ART = 'pace="0" card-art="/cards/{card}.svg"';
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><circle cx="2.5" cy="3.5" r="2"/></svg>';

/** Serves a picture for each card, if `onRequest` gives true. */
const serveArt = (onRequest) => (page) =>
  page.route(/\/cards\//, async (route) => {
    const isThere = await onRequest(/(\w+)\.svg$/.exec(route.request().url())[1]);
    await route.fulfill(isThere ? { body: SVG, contentType: "image/svg+xml" } : { status: 404 });
  });

it("never asks for a card that is face down, through a whole game", async () => {
  const players = [{ name: "Ana" }, { bot: "normal" }];
  const game = await server.create({ players, rules: { rowsToWin: 1, jokers: true }, sandbox: { seed: "art" } });
  const asked = new Set();
  const prepare = serveArt((card) => asked.add(card));
  const page = await visit(await busyPage(seatTag(game, 0, ART)), { prepare });
  const hiddenButAsked = async () => {
    const cards = [...asked];
    const { events } = (await game.get("/events?limit=1000")).body;
    const shown = events.flatMap(({ card, pickedUp }) => [card, pickedUp]);
    return cards.filter((card) => !shown.includes(card));
  };
  await playOn([page], async (spot) => {
    expect(await hiddenButAsked()).toEqual([]);
    expect(await page.locator('.back img, .back[part*="rank-"], .back[part*="suit-"]').count()).toBe(0);
    await spot.click();
  });
  expect(await hiddenButAsked()).toEqual([]);
  expect(asked.size).toBeGreaterThan(10);
  expect(asked.size).toBeLessThan(53);
});

it("asks for a card only when playback shows it, though the page knows it sooner", async () => {
  const game = await server.duel({
    rules: { rowSize: 3 },
    sandbox: { seed: "a", deals: [["2S", "JH", "9H", "9D", "9C", "9S", "AS"]] },
  });
  const asked = [];
  const prepare = async (page) => {
    await serveArt((card) => asked.push(card))(page);
    // With the clock stopped, playback stays where it is.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(Date.now());
  };
  const page = await visit(await busyPage(seatTag(game, 1, 'card-art="/cards/{card}.svg"')), { prepare });
  await page.locator(".dot").first().waitFor();
  await game.move(0, AUTO);
  await button(page, "Skip ahead").waitFor();
  // A picture that was asked for earlier has been counted by the time this one has loaded.
  await page.evaluate(() => Object.assign(new Image(), { src: "/cards/LAST.svg" }).decode());
  expect(asked).toEqual(["LAST"]);
  await button(page, "Skip ahead").click();
  await expect.poll(() => asked.toSorted()).toEqual(["2S", "AS", "JH", "LAST"]);
});

it("shows a picture in place of our face, and our face where the picture fails", async () => {
  const game = await server.duel({ rules: { rowSize: 2 }, sandbox: TWO_STEPS });
  const asked = [];
  const prepare = serveArt((card) => asked.push(card) && card === "AS");
  const page = await visit(await busyPage(seatTag(game, 0, ART)), { prepare, expected: /404/ });
  const hand = page.locator('[data-spot="hand"]');
  await page.locator(LEGAL).click();
  await hand.locator('img[src="/cards/AS.svg"]').waitFor();
  expect(await hand.locator("b").isVisible()).toBe(false);
  expect(await hand.getAttribute("aria-label")).toBe("In hand: ace of spades");

  await page.locator(LEGAL).click();
  await expect.poll(() => asked).toContain("2S");
  await hand.locator("img").waitFor({ state: "detached" });
  expect(await hand.locator('b[data-rank="2"]').isVisible()).toBe(true);
  await page.locator(LEGAL).click();
  await page.locator('.own [part~="rank-2"]').waitFor();
  expect(asked.filter((card) => card === "2S")).toHaveLength(1);
});

it("names a card's rank and suit as parts", async () => {
  const style = "<style>trash-game::part(rank-J suit-D) { color: rgb(1, 2, 3) }</style>";
  const page = await visit(await busyPage(`${style}<trash-game></trash-game>`));
  await button(page, "Play against a bot").waitFor();
  const styled = await page
    .locator(".fan .card")
    .evaluateAll((cards) => cards.map((card) => getComputedStyle(card).color === "rgb(1, 2, 3)"));
  expect(styled).toEqual([false, false, true, false, false]);
});

it("tells the author of an address without {card}, and keeps our faces", async () => {
  const page = await visit(await busyPage('<trash-game card-art="/cards/"></trash-game>'), { expected: /card-art/ });
  await button(page, "Play against a bot").waitFor();
  expect(await page.locator(".mistake").innerText()).toContain("must hold {card}");
  expect(await page.locator("img").count()).toBe(0);
});
