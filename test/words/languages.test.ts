import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { DECK, LANGUAGE_CODES } from "../../src/contract/vocabulary.js";
import { compile } from "../../src/words/format.js";
import { findLanguage } from "../../src/words/language.js";
import { LANGUAGES, MESSAGES } from "../../src/words/languages.js";
import { nameOfCard } from "../../src/words/narrate.js";
import { notificationText } from "../../src/words/notification.js";
import { flatten, placeholdersOf } from "../support/messages.js";
import { ROOT } from "../support/process.js";

const english = flatten(MESSAGES.en);

describe.each(LANGUAGE_CODES)("%s", (language) => {
  const messages = flatten(MESSAGES[language]);

  it("has English's keys", () => {
    expect(Object.keys(messages).sort()).toEqual(Object.keys(english).sort());
  });

  it("has English's placeholders in every text", () => {
    for (const [key, message] of Object.entries(messages)) {
      for (const [form, text] of Object.entries(typeof message === "string" ? { other: message } : message)) {
        // A form for one exact number may spell it out.
        const matters = (name) => name !== "count" || !["zero", "one", "two"].includes(form);
        expect(placeholdersOf(text).filter(matters), key).toEqual(placeholdersOf(english[key]).filter(matters));
        expect(text.trim(), key).not.toBe("");
      }
    }
  });

  it("has a form for each plural category of the numbers that a game can show", () => {
    const rules = new Intl.PluralRules(language);
    const categories = new Set(Array.from({ length: 1000 }, (_, count) => rules.select(count)));
    for (const [key, message] of Object.entries(messages)) {
      if (typeof message === "string" && typeof english[key] === "string") continue;
      const forms = typeof message === "string" ? ["other"] : Object.keys(message);
      expect(new Set(forms), key).toEqual(categories.add("other"));
    }
  });

  it("gives every card a name of its own", () => {
    expect(new Set([...DECK, "JOKER"].map((card) => nameOfCard(card, LANGUAGES[language]))).size).toBe(53);
  });
});

it.each([
  ["en", 1, "1 row to go"],
  ["en", 2, "2 rows to go"],
  ["cs", 1, "zbývá 1 řada"],
  ["cs", 4, "zbývají 4 řady"],
  ["cs", 5, "zbývá 5 řad"],
  ["ja", 1, "残り1列"],
  ["ar", 1, "بقي صف واحد"],
  ["ar", 2, "بقي صفّان"],
  ["ar", 10, "بقيت 10 صفوف"],
  ["ar", 11, "بقي 11 صفًا"],
])("chooses the plural form in %s for %i", (language, count, text) => {
  expect(LANGUAGES[language].rowsToGo({ count })).toBe(text);
});

it("makes a Czech suit agree with its card", () => {
  const names = ["AS", "7H", "KC"].map((card) => nameOfCard(card, LANGUAGES.cs));
  expect(names).toEqual(["pikové eso", "srdcová sedma", "křížový král"]);
});

it("takes a value as text, whatever it holds", () => {
  expect(LANGUAGES.en.events.draws({ name: "{card} $& $1", card: "joker" })).toBe("{card} $& $1 draws the joker.");
});

it.each([
  ["de-AT", "de"],
  ["pt", "pt"],
  ["PT_br", "pt"],
  ["ja_JP.UTF-8", "ja"],
  ["est", undefined],
  ["", undefined],
])("finds the language of the tag %j", (tag, language) => {
  expect(findLanguage(tag)).toBe(language);
});

it.each([
  ["en", "Trash with Ana, Bo, Cy"],
  ["de", "Trash mit Ana, Bo und Cy"],
  ["fr", "Trash avec Ana, Bo et Cy"],
  ["pt", "Trash com Ana, Bo e Cy"],
  ["ar", "تراش مع \u2068Ana\u2069 و\u2068Bo\u2069 و\u2068Cy\u2069"],
  ["ja", "トラッシュの対戦相手：Ana、Bo、Cy"],
])("lists the names in a notification as %s does", (language, body) => {
  expect(notificationText(language, { kind: "turn", names: ["Ana", "Bo", "Cy"], winner: null }).body).toBe(body);
});

it("isolates a Latin name in an Arabic sentence", () => {
  expect(LANGUAGES.ar.events.turn({ name: "Ana!" })).toBe("دور \u2068Ana!\u2069.");
});

it("has no Latin digit in Arabic, whose tag chooses the digits, and no dot that looks like its zero", () => {
  const texts = Object.values(flatten(MESSAGES.ar)).flatMap((message) =>
    typeof message === "string" ? message : Object.values(message),
  );
  expect(texts.filter((text) => /[0-9·]/.test(text))).toEqual([MESSAGES.ar.notACode]);
});

it("writes numbers as the locale does", () => {
  expect(compile({ round: "{round}" }, "de").round({ round: 1234 })).toBe("1.234");
});

it("lets a bundler split each language but English from the package's element", async () => {
  const options = { bundle: true, splitting: true, format: "esm", charset: "utf8", outdir: "out", write: false };
  const { outputFiles } = await build({ ...options, entryPoints: [join(ROOT, "dist/element.js")] });
  const languagesIn = (text) => LANGUAGE_CODES.filter((language) => text.includes(MESSAGES[language].tagline));
  expect(languagesIn(readFileSync(join(ROOT, "dist/element.js"), "utf8"))).toEqual(["en"]);
  expect(
    outputFiles
      .map(({ text }) => languagesIn(text).join())
      .filter(Boolean)
      .sort(),
  ).toEqual(LANGUAGE_CODES.toSorted());
});
