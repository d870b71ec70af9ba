import { expect, it } from "vitest";
import { LANGUAGE_CODES } from "../../src/contract/vocabulary.js";
import { LANGUAGES, MESSAGES } from "../../src/words/languages.js";
import { validOverrides, withOverrides } from "../../src/words/overrides.js";

function apply(overrides, locale = "en", language = "en") {
  const mistakes = [];
  const valid = validOverrides(overrides, MESSAGES[language], mistakes);
  return { words: withOverrides(LANGUAGES[language], valid, locale), mistakes };
}

it("replaces one key of a group, also with a text that leaves out its placeholder", () => {
  const { words, mistakes } = apply({ events: { wins: "Game over", turn: "Go, {name}" }, stock: null });
  expect(mistakes).toEqual([]);
  const texts = ["wins", "turn", "resigns"].map((key) => words.events[key]({ name: "Bo" }));
  expect([...texts, words.stock]).toEqual(["Game over", "Go, Bo", "Bo resigns.", "Stock"]);
  expect(LANGUAGES.en.events.wins({ name: "Bo" })).toBe("Bo wins!");
});

it("gives an added language its own plural rules, and leaves English's to what falls back", () => {
  const { words } = apply({ cardCount: { one: "{count} карта", few: "{count} карты", other: "{count} карт" } }, "ru");
  expect([21, 3, 5].map((count) => words.cardCount({ count }))).toEqual(["21 карта", "3 карты", "5 карт"]);
  expect(words.rowCount({ count: 21 })).toBe("21 rows");
});

it("keeps the English in a right-to-left language in its order", () => {
  const { words } = apply({ playerCount: "{count} שחקנים" }, "he");
  expect(words.promptDiscard).toBe("\u2066Discard it.\u2069");
  expect(words.rulesSummary({ players: words.playerCount({ count: 2 }), cards: "10 cards", rows: "3 rows" })).toBe(
    "\u2066\u20682 שחקנים\u2069 · 10 cards · 3 rows\u2069",
  );
  // The server takes no direction mark in a name.
  expect([words.defaultName, words.playerNumber({ number: 2 })]).toEqual(["Player", "Player 2"]);
  expect([words.locale, words.direction, words.formatNumber(2)]).toEqual(["he", "rtl", "2"]);
});

it.each(LANGUAGE_CODES)("accepts all of %s over any language", (language) => {
  for (const base of LANGUAGE_CODES) expect(apply(MESSAGES[language], language, base).mistakes).toEqual([]);
});

it.each([
  [{ stok: "Deck" }, "messages.stok is not a known key."],
  [{ locale: "x" }, "messages.locale is not a known key."],
  [JSON.parse('{"__proto__": {"stock": "x"}}'), "messages.__proto__ is not a known key."],
  [{ events: { win: "x" } }, "messages.events.win is not a known key."],
  [{ events: { wins: "{who} wins" } }, "messages.events.wins has the unknown placeholder {who}. It takes {name}."],
  [{ stock: "{count}" }, "messages.stock has the unknown placeholder {count}. It takes none."],
  [{ stock: () => "Deck" }, "messages.stock must be a text."],
  [{ stock: { other: "Deck" } }, "messages.stock must be a text."],
  [{ events: "x" }, "messages.events must be an object with keys such as joined."],
  [{ rowsToGo: { one: "x" } }, "messages.rowsToGo needs the form other."],
  [
    { rowsToGo: { single: "x", other: "y" } },
    "messages.rowsToGo has the unknown form single. It takes zero, one, two, few, many, other.",
  ],
  [{ rowsToGo: { one: 1, other: "y" } }, "messages.rowsToGo.one must be a text."],
  [{ rowsToGo: { one: " ", other: "y" } }, "messages.rowsToGo.one is blank."],
  [{ rowsToGo: 1 }, "messages.rowsToGo must be a text, or an object of plural forms."],
  [{ stock: "" }, "messages.stock is blank."],
  [[], "messages must be an object with keys such as title."],
])("reports and ignores %j", (overrides, mistake) => {
  const { words, mistakes } = apply(overrides);
  expect(mistakes).toEqual([mistake]);
  const texts = [words.stock, words.events.wins({ name: "Bo" }), words.rowsToGo({ count: 1 })];
  expect(texts).toEqual(["Stock", "Bo wins!", "1 row to go"]);
});
