// Every screen and dialog, in every language, on the narrowest phone.
import { expect, it } from "vitest";
import { LANGUAGE_CODES } from "../../src/contract/vocabulary.js";
import { LANGUAGES } from "../../src/words/languages.js";
import { UNEVENTFUL } from "../support/api.js";
import { appsWith, siteOn, tokenOf } from "../support/apps.js";
import { button, LEGAL, PHONE, sees, useBrowser } from "../support/browser.js";
import { useServer } from "../support/server.js";

const server = useServer(appsWith());
const site = siteOn(server);
const { visit, blog, seatTag } = useBrowser(server);

const { en } = LANGUAGES;
const named = (page, name) => page.getByRole("button", { name }).first();

/** What sticks out of the table on either side, and labels that do not fit their box. */
function overflowIn(felt) {
  const edges = felt.getBoundingClientRect();
  const overflows = (part) => {
    const { left, right, width } = part.getBoundingClientRect();
    if (width === 0 || part.closest(".unseen, .card, .confetti")) return false;
    if (left < edges.left - 0.5 || right > edges.right + 0.5) return true;
    const mustFit = 'button[part~="button"]:not(.round), h2, h3, p, .dialog, .panel, .pile, .field, .toggle, .stepper';
    if (part.matches(mustFit)) return part.scrollWidth > part.clientWidth + 1;
    // A line of text is a little taller than its line box, so only a lost line counts.
    return part.matches(".status span") && part.scrollHeight > part.clientHeight + 8;
  };
  return [...felt.querySelectorAll("*")]
    .filter(overflows)
    .map((part) => `${part.className} ${part.textContent.trim()}`);
}

/** Shows what is open in each language in turn, and ends in English. `show` opens what keeps its first words. */
async function expectFit(page, screen, show) {
  await page.locator(".loading").waitFor({ state: "detached" });
  for (const language of LANGUAGE_CODES.toReversed()) {
    await page.locator("trash-game").evaluate((element, lang) => element.setAttribute("lang", lang), language);
    await show?.(LANGUAGES[language]);
    const overflow = await page.locator(`.felt[lang="${language}"]`).evaluate(overflowIn);
    expect.soft(overflow, `${screen} in ${language}`).toEqual([]);
  }
}

/** Presses a button, and checks what then shows `selector`. */
async function open(page, name, selector) {
  await named(page, name).click();
  await page.locator(selector).first().waitFor();
  await expectFit(page, name);
}

it("fits the start screen and the screens that it leads to", async () => {
  const page = await visit(await blog('<trash-game lobby="a" pace="0"></trash-game>'), PHONE);
  await named(page, en.playBot).waitFor();
  await expectFit(page, "start");
  await open(page, en.howToPlay, ".how");
  await button(page, en.close).click();
  await named(page, en.houseRules).click();
  await page.locator("summary").click();
  await expectFit(page, en.houseRules);
  await button(page, en.done).click();
  for (const name of [en.passAndPlay, en.joinWithCode, en.sharedScreen, en.inviteFriend]) {
    await open(page, name, `button:text-is("${en.back}")`);
    await button(page, en.back).click();
  }
  await open(page, en.findOpponent, ".elapsed");
  await button(page, en.leave).click();
  await button(page, en.inviteFriend).click();
  await open(page, en.liveGame, ".code b");
});

it("fits the table, its dialogs, the result and the replay", async () => {
  const players = [{ name: "Ana" }, { name: "Bo" }, { bot: "normal" }];
  const options = { rules: { rowsToWin: 2 }, timer: { seconds: 90_000 }, chat: "text", rematch: "agreed" };
  const game = await server.create({ players, ...options, ...UNEVENTFUL });
  const page = await visit(await blog(seatTag(game, 0)), PHONE);
  await page.getByRole("timer").waitFor();
  await expectFit(page, "table");
  for (const [name, selector] of [
    [en.chat, ".reactions"],
    [en.scores, ".dialog .scoreboard"],
    ["Show Bo", ".dialog .row"],
  ]) {
    await open(page, name, selector);
    await button(page, en.close).click();
  }
  await open(page, en.menu, ".tools");
  await open(page, en.rulesTitle, "dl");
  await expectFit(page, "question", async ({ menu, resign }) => {
    await button(page, menu).click();
    await button(page, resign).click();
    await page.locator(".dialog.confirm").waitFor();
  });
  await button(page, en.cancel).click();
  await game.finish();
  await sees(page, en.knownCards);
  await expectFit(page, "result");
  await open(page, en.watchReplay, ".replay");
});

it("fits the longest prompts, and pass and play", async () => {
  const game = await server.duel({ sandbox: { deals: [["2S", "9H", "9D", "9C", "KS"]] }, rules: { rowSize: 2 } });
  const page = await visit(await blog(seatTag(game, 0)), PHONE);
  await page.locator(LEGAL).click();
  await sees(page, en.promptWild);
  await expectFit(page, "wild");
  const shared = await visit(await blog("<trash-game></trash-game>"), PHONE);
  await button(shared, en.passAndPlay).click();
  await open(shared, en.deal, ".handing");
});

it("fits a newcomer's form, a dead end and the shared screen", async () => {
  const game = await server.create({ players: [{ name: "Ana" }], seats: 3 });
  const page = await visit(await blog(`<trash-game game-id="${game.id}"></trash-game>`), { ...PHONE, expected: /404/ });
  await button(page, en.takeSeat).waitFor();
  await expectFit(page, "join");
  await page.locator("trash-game").evaluate((element) => element.setAttribute("game-id", "0".repeat(32)));
  await sees(page, en.errors.game_not_found);
  await expectFit(page, "gone");

  const screen = await visit(await blog('<trash-game view="screen"></trash-game>'), PHONE);
  await open(screen, en.openRoom, ".code b");
  await button(screen, en.addBot).click();
  await screen.getByText("Players here: 1").waitFor();
  await expectFit(screen, "arrivals");
});

it("fits a user's games, invitations and blocks", async () => {
  await site.win("ana", "bo");
  await expect.poll(() => site.gamesOf("ana")).toHaveLength(1);
  const signedIn = async (user) => visit(await blog(`<trash-game user-token="${tokenOf(user)}"></trash-game>`), PHONE);
  const ana = await signedIn("ana");
  await open(ana, en.blockedPlayers, `:text("${en.nobodyBlocked}")`);
  await button(ana, en.myGames).click();
  await open(ana, en.inviteFriend, '.toggle:has-text("bo")');
  await ana.getByRole("checkbox", { name: "bo" }).check();
  await open(ana, en.slowGame, ".seats");
  const bo = await signedIn("bo");
  await button(bo, en.accept).waitFor();
  await bo.locator(".leaders").waitFor();
  await expectFit(bo, "my games");
});

it("mirrors the controls in Arabic, while a row runs from the ace and numbers follow the tag", async () => {
  const game = await server.duel({ timer: { seconds: 90_000 } });
  const page = await visit(await blog(seatTag(game, 0), "AR_eg"), PHONE);
  const leftOf = async (part) => (await part.boundingBox()).x;
  const [first, second] = [1, 2].map((slot) => page.locator(`[data-spot="0:${slot}"]`));
  expect(await leftOf(first)).toBeLessThan(await leftOf(second));
  expect(await leftOf(button(page, LANGUAGES.ar.menu))).toBeLessThan(await leftOf(page.locator(".score")));
  expect(await second.innerText()).toBe("٢");
  expect(await page.getByRole("timer").innerText()).toMatch(/^٢[٤٥] س$/);
});

it.each([
  ["/?lang=ar-EG", "en-US", "ar-EG"],
  ["/", "ar-EG", "ar-EG"],
  ["/?lang=xx", "de-AT", "de-AT"],
  ["/embed/GAME?lang=ar_eg", "en-US", "ar-EG"],
  ["/embed/GAME", "ar-EG", "ar-EG"],
  ["/embed/GAME?lang=it", "de-AT", "en"],
])("shows %s to a browser in %s as %s", async (path, locale, expected) => {
  const game = await server.duel();
  const page = await visit(server.url + path.replace("GAME", game.id), { locale });
  expect(await page.locator(".felt").getAttribute("lang")).toBe(expected);
});

it("has no Latin digit in Egyptian Arabic, at the table or in a user's games", async () => {
  const latinDigitsIn = (page) =>
    page.locator(".felt").evaluate((felt) => {
      const labels = [...felt.querySelectorAll("[aria-label]")].map((part) => part.ariaLabel);
      return [felt.textContent, ...labels].join(" ").match(/\S*[0-9]\S*/g);
    });
  const game = await server.duel({ sandbox: { deals: [["2S"]] } });
  const table = await visit(await blog(seatTag(game, 0), "ar-EG"));
  await button(table, LANGUAGES.ar.menu).click();
  await table.locator(".tools").waitFor();
  expect(await latinDigitsIn(table)).toBeNull();

  await site.win("cy", "di");
  await expect.poll(() => site.gamesOf("cy")).toHaveLength(1);
  const list = await visit(await blog(`<trash-game user-token="${tokenOf("cy")}"></trash-game>`, "ar-EG"));
  await list.locator(".leaders td").first().waitFor();
  expect(await latinDigitsIn(list)).toBeNull();
});

const LONG_NAME = "Christopher Maximilian Longname Jr";
const directionOf = (part) => part.evaluate((element) => getComputedStyle(element).direction);

it("cuts a Latin name at its end in an Arabic list of games", async () => {
  await site.win("ed", LONG_NAME);
  await expect.poll(() => site.gamesOf("ed")).toHaveLength(1);
  const page = await visit(await blog(`<trash-game user-token="${tokenOf("ed")}"></trash-game>`, "ar"), PHONE);
  expect(await directionOf(page.locator(".entry .name"))).toBe("ltr");
});

it("gives a field the direction of its text, and its placeholder that of the language", async () => {
  const start = await visit(await blog("<trash-game></trash-game>", "ar"));
  const chat = await visit(await blog(seatTag(await server.duel({ chat: "text" }), 0), "ar"));
  await button(chat, LANGUAGES.ar.chat).click();
  for (const field of [start, chat].map((page) => page.locator('input[part="field"]'))) {
    expect(await directionOf(field)).toBe("rtl");
    await field.fill("Ana B.");
    expect(await directionOf(field)).toBe("ltr");
  }
});

it("keeps a writer's name out of their Latin message in Arabic chat", async () => {
  const game = await server.duel({ chat: "text" });
  const text = "This message is long enough to take more than one line on a narrow phone";
  await game.post("/chat", { token: game.tokens[1], body: { text } });
  const page = await visit(await blog(seatTag(game, 0), "ar"), PHONE);
  await button(page, LANGUAGES.ar.chat).click();
  const [name, message] = [".name", ".name + bdi"].map((part) => page.locator(`.chat li ${part}`));
  const { y, height } = await name.boundingBox();
  expect((await message.boundingBox()).y).toBeGreaterThanOrEqual(y + height);
});
