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
  [{ rowsToGo: { one: "x" } }, expect.stringContaining("It needs other.")],
  [{ rowsToGo: { single: "x", other: "y" } }, expect.stringContaining("texts under zero, one")],
  [[], "messages must be an object with keys such as title."],
])("reports and ignores %j", (overrides, mistake) => {
  const { words, mistakes } = apply(overrides);
  expect(mistakes).toEqual([mistake]);
  const texts = [words.stock, words.events.wins({ name: "Bo" }), words.rowsToGo({ count: 1 })];
  expect(texts).toEqual(["Stock", "Bo wins!", "1 row to go"]);
});
