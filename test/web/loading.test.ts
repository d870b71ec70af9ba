// How the element gets into a page: its chunks, the page's policy, shadow roots, translation and our own home page.
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { LANGUAGE_CODES } from "../../src/contract/vocabulary.js";
import { digest } from "../../src/platform/hashing.js";
import { LANGUAGES } from "../../src/words/languages.js";
import { QUICK } from "../support/api.js";
import { button, chooseRules, fromMenu, heard, LEGAL, PHONE, playOn, sees, useBrowser } from "../support/browser.js";
import { listenOnLoopback } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const server = useServer();
const membersOnly = useServer({ ANONYMOUS_GAMES: "off" });
const { visit, blog, busyPage, seatTag } = useBrowser(server);
const TAG = '<trash-game pace="0"></trash-game>';

it.each(LANGUAGE_CODES)("loads at most 40 KiB gzipped, in two round trips, for a first game in %s", async (lang) => {
  const [scripts, chunks] = [[], []];
  const prepare = async (page) => {
    page.on("response", (response) => /\.(js|css)/.test(response.url()) && scripts.push(response));
    // No chunk is answered until both are asked for, so neither can be waiting for the other.
    await page.route(/chunk-/, async (route) => {
      if (chunks.push(route) === 2) for (const held of chunks) await held.continue();
    });
  };
  const page = await visit(`${await blog(TAG, lang)}/?p=1`, { ...PHONE, prepare });
  await page.locator(".ways > .primary").click();
  const secondRound = page.locator(".bar").getByText(LANGUAGES[lang].round({ round: 2 }));
  while ((await secondRound.count()) === 0) await playOn([page], (spot) => spot.dispatchEvent("click"), 1);
  expect(chunks).toHaveLength(2);
  expect(scripts).toHaveLength(3);
  expect(scripts.filter((script) => script.url().includes(`/chunk-${lang}-`))).toHaveLength(1);
  const sizes = await Promise.all(scripts.map(async (response) => gzipSync(await response.body()).length));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(40 * 1024);
  expect(scripts[1].headers()["cache-control"]).toContain("immutable");
});

/** Keeps the matching requests unanswered until `release`. */
function hold(pattern) {
  const held = [];
  return {
    held,
    prepare: (page) => page.route(pattern, (route) => void held.push(route)),
    release: () => Promise.all(held.map((route) => route.continue())),
  };
}

it("shows a start screen that answers, and deals, before the server has told its health", async () => {
  const { held, prepare } = hold(/health$/);
  const page = await visit(await blog(TAG), { ...PHONE, prepare });
  await button(page, "Play against a bot").tap();
  await page.locator(LEGAL).waitFor();
  expect(held.length).toBeGreaterThan(0);
});

it.each([false, true])("says that anonymous games are off once it hears so (after a tap: %s)", async (taps) => {
  const { held, prepare, release } = hold(/health$/);
  const page = await visit(await busyPage(`<trash-game api="${membersOnly.url}"></trash-game>`), {
    prepare,
    also: membersOnly.url,
    expected: /status of 40[13]/,
  });
  await button(page, "Play against a bot").waitFor();
  if (taps) await Promise.all([page.waitForResponse(/games$/), button(page, "Play against a bot").click()]);
  await expect.poll(() => held.length).toBe(1);
  await release();
  await sees(page, LANGUAGES.en.membersOnly);
  expect(await button(page, "Play against a bot").count()).toBe(0);
});

it("loads the browser's locale data while the app downloads, and asks for the app to be compiled meanwhile", async () => {
  const app = hold(/chunk-mount-/);
  const prepare = async (page) => {
    await app.prepare(page);
    await page.addInitScript(() => {
      Intl.PluralRules.prototype.select = new Proxy(Intl.PluralRules.prototype.select, {
        apply(...call) {
          window.hasUsedIntl = true;
          return Reflect.apply(...call);
        },
      });
    });
  };
  const page = await visit(await blog(TAG), { prepare });
  await expect.poll(() => page.evaluate(() => window.hasUsedIntl)).toBe(true);
  await expect.poll(() => app.held.length).toBe(1);
  const [response] = await Promise.all([page.waitForResponse(/chunk-mount-/), app.release()]);
  expect((await response.text()).split("\n")[0]).toBe("//# allFunctionsCalledOnLoad");
  await button(page, "Play against a bot").waitFor();
});

it("offers a chunk that failed to load again, and goes on where it was", async () => {
  const game = await server.duel();
  const page = await visit(await blog(seatTag(game, 0)), { expected: /ERR_FAILED/ });
  await page.locator(LEGAL).waitFor();
  await page.route(/assets/, (route) => route.abort());
  await button(page, "Menu").click();
  await sees(page, "could not be loaded");
  await page.unroute(/assets/);
  await button(page, "Try again").click();
  await button(page, "Resign").waitFor();
  await page.keyboard.press("Escape");
  await page.locator(LEGAL).click();
  await expect.poll(async () => (await game.read()).version).toBe(7);
});

it("goes on in a tab whose chunks a deploy has replaced", async () => {
  const game = await server.duel({ rules: QUICK });
  const page = await visit(await blog(seatTag(game, 0)), { expected: /404/ });
  await page.locator(LEGAL).waitFor();
  await page.route(/chunk-/, (route) =>
    route.fulfill({ status: 404, headers: { "access-control-allow-origin": "*" } }),
  );
  await game.finish();
  await sees(page, "Fair deal, verified");
  expect((await heard(page)).filter(({ type }) => type === "trash-finished")).toHaveLength(1);
  await button(page, "Rematch").click();
  await page.locator(".result").waitFor({ state: "detached" });
});

it("offers to try again when the first chunk fails", async () => {
  const prepare = (page) => page.route(/assets/, (route) => route.abort());
  const page = await visit(await blog(TAG), { prepare, expected: /ERR_FAILED|Failed to fetch/ });
  await button(page, "↻ Try again").waitFor();
  await page.unroute(/assets/);
  await button(page, "↻ Try again").click();
  await button(page, "Play against a bot").waitFor();
});

it("names what a Trusted Types policy must allow, and works with that", async () => {
  const withPolicy = async (names) => {
    const { url } = await listenOnLoopback((_request, response) => {
      response.setHeader("content-security-policy", `require-trusted-types-for 'script'; trusted-types ${names}`);
      response.setHeader("content-type", "text/html");
      response.end(`<link rel="icon" href="data:,"><script type="module" src="${server.url}/embed.js"></script>${TAG}`);
    });
    return url;
  };
  const errors = [];
  await visit(await withPolicy("shop"), {
    expected: /rusted/,
    prepare: (page) => page.on("console", (line) => errors.push(line.text())),
  });
  await expect.poll(() => errors.at(-1)).toContain("Add lit-html 'allow-duplicates' to trusted-types");
  const page = await visit(await withPolicy("shop lit-html 'allow-duplicates'"));
  await button(page, "Play against a bot").click();
  await page.locator(LEGAL).waitFor();
});

it("gives each element in a shadow root its own seat, and the one that release 1.1 saved to the first", async () => {
  const game = await server.duel();
  const page = await visit(await busyPage(`<div><template shadowrootmode="open">${TAG}</template></div>`.repeat(2)));
  const saved = JSON.stringify({ gameId: game.id, token: game.tokens[0], format: 2 });
  await button(page, "Play against a bot").last().waitFor();
  await page.evaluate(
    ([name, value]) => {
      sessionStorage.clear();
      localStorage.setItem(name, value);
    },
    [`trash:${server.url} /#-1`, saved],
  );
  await page.reload();
  const [first, second] = [0, 1].map((index) => page.locator("trash-game").nth(index));
  await button(second, "Play against a bot").click();
  await second.locator(LEGAL).waitFor();
  await page.reload();
  await first.getByRole("group", { name: "Bo" }).waitFor();
  await second.getByRole("group", { name: "Pip" }).waitFor();
});

it("opens the seat that release 1.1 saved for a page with a query, and the house rules that it saved", async () => {
  const game = await server.duel();
  const page = await visit(await blog(TAG));
  const items = {
    [`trash:${server.url} /?${digest("p=42")}#0`]: { gameId: game.id, token: game.tokens[0], format: 2 },
    "trash:preferences": { choices: { seats: "3", rowSize: "6", rowsToWin: "10", K: "on", jokers: "" } },
  };
  await page.evaluate(
    (all) => Object.entries(all).map(([name, value]) => localStorage.setItem(name, JSON.stringify(value))),
    items,
  );
  await page.goto(`${page.url()}?p=42`);
  await page.locator(LEGAL).waitFor();
  await fromMenu(page, "New game");
  await sees(page, "3 players · 6 cards · 6 rows");
});

it("deals what each of two tables shows, and never more rows than cards", async () => {
  const page = await visit(await blog(TAG + TAG));
  const [first, second] = [0, 1].map((index) => page.locator("trash-game").nth(index));
  await chooseRules(first, { "Rows to win": 10, "Cards in a row": 6 });
  await first.getByText("2 players · 6 cards · 6 rows").waitFor();
  await second.getByText("2 players · 10 cards · 3 rows").waitFor();
  await button(second, "Play against a bot").click();
  await second.locator(LEGAL).waitFor();
  expect((await heard(page)).at(-1).game.rules).toMatchObject({ rowSize: 10, rowsToWin: 3 });

  await first.getByRole("button", { name: "House rules" }).click();
  expect(await button(first, "Rows to win: more").isDisabled()).toBe(true);
  await button(first, "Wild").click();
  await button(first, "Done").click();
  await button(first, "Play against a bot").click();
  await first.locator(LEGAL).first().waitFor();
  expect((await heard(page)).at(-1).game.rules).toMatchObject({ rowSize: 10, wild: ["J", "Q", "K"], jokers: true });
});

it("stays live when the browser translates the page", async () => {
  const page = await visit(await blog(seatTag(await server.duel({ sandbox: { deals: [["2S"]] } }), 0)));
  await page.locator(LEGAL).waitFor();
  await page.locator(".felt").evaluate((felt) => {
    const [walker, texts] = [document.createTreeWalker(felt, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) if (walker.currentNode.data.trim()) texts.push(walker.currentNode);
    for (const text of texts)
      text.replaceWith(Object.assign(document.createElement("font"), { textContent: `«${text.data}»` }));
  });
  await page.locator(LEGAL).click();
  await expect.poll(() => page.locator(".status").innerText()).toMatch(/^(Put it|A wild|.*Discard it)/);
});

it("is a full-height game at / in the browser's language, which can be installed, and where Back leads to the list", async () => {
  const page = await visit(server.url, { viewport: { width: 390, height: 750 }, locale: "cs-CZ" });
  await button(page, "Hrát proti počítači").click();
  await page.locator(LEGAL).waitFor();
  expect(await page.locator(".felt").boundingBox()).toEqual({ x: 0, y: 0, width: 390, height: 750 });
  await page.evaluate(() => history.back());
  await page.locator(".entry").click();
  await page.locator(LEGAL).waitFor();

  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito")).toEqual([]);
  const { data, url } = await devtools.send("Page.getAppManifest");
  for (const path of [JSON.parse(data).start_url, ...JSON.parse(data).icons.map(({ src }) => src)])
    expect((await fetch(new URL(path, url))).status).toBe(200);
});
