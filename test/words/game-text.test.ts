import { expect, it } from "vitest";
import { createGame, toGame } from "../../src/engine/index.js";
import { gameText } from "../../src/words/game-text.js";
import { LANGUAGES } from "../../src/words/languages.js";
import { previewOf } from "../../src/words/preview.js";

const gameOf = (names) =>
  toGame(
    "id",
    createGame({ players: names.map((name) => ({ name })), rules: { rowsToWin: 3 } }, "seed", 0).state.table,
  );

it.each([
  ["ja", "さくらにはらが"],
  ["ar", "A B C D E F G H"],
])("never breaks a line inside a name in %s", (language, name) => {
  const events = [{ type: "round.ended", round: 1, completed: [0, 1, 2, 3] }];
  const [story] = gameText(gameOf(Array(4).fill(name)), events, LANGUAGES[language]).split("\n\n");
  expect(story).toContain("\n");
  expect(story.split(name)).toHaveLength(5);
});

it.each([
  ["en", "Trash: Ana, Bo", "Players: 2. Rows to win: 3. "],
  ["fr", "Trash\u00a0: Ana et Bo", "Joueurs\u00a0: 2. Rangées pour gagner\u00a0: 3. "],
  ["ja", "トラッシュ：Ana、Bo", "人数：2。勝利に必要な列：3。"],
])("punctuates a link's preview as %s does", (language, title, facts) => {
  const words = LANGUAGES[language];
  expect(previewOf(gameOf(["Ana", "Bo"]), words)).toEqual({ title, description: facts + words.tagline });
});
