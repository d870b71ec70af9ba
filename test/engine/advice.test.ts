import { expect, it } from "vitest";
import { createGame, decide, legalMoves } from "../../src/engine/index.js";
import { illegalTapReason, promptFor } from "../../src/words/advice.js";
import { LANGUAGES } from "../../src/words/languages.js";

const { en } = LANGUAGES;
const DRAW = { type: "draw", from: "stock" };
const DISCARD = { type: "discard" };
const place = (slot) => ({ type: "place", slot });

/** Seat 0's row of two hides the ace of hearts and the nine of hearts. */
function tableAfter(drawn, ...moves) {
  const sandbox = { deals: [["AH", "9H", "9D", "9C", drawn]] };
  const players = [{ name: "Ana" }, { name: "Bo" }];
  let { state } = createGame({ players, rules: { rowSize: 2 }, sandbox }, "seed", 0);
  for (const move of moves) ({ state } = decide(state, { type: "move", seat: 0, move }, 0));
  return state.table;
}

it.each([
  ["JS", [DRAW], "Jacks are trash: they fit no slot. Discard it."],
  ["5S", [DRAW], "Your row has no slot 5. Discard it."],
  ["AS", [DRAW, place(1)], "Slot 1 is already filled. Discard it."],
  ["KS", [DRAW], "A wild! It stands for any number: put it in any face-down slot."],
])("advises on a drawn %s", (drawn, moves, advice) => {
  const table = tableAfter(drawn, ...moves);
  expect(promptFor(legalMoves(table), table, en)).toBe(advice);
});

it.each([
  ["AS", [], 1, DRAW, "Wait for your turn."],
  ["AS", [DRAW], 0, DRAW, "Play the card in your hand first."],
  ["AS", [DRAW], 0, DISCARD, "This card has a place, so it must go there."],
  [
    "QS",
    [DRAW, DISCARD],
    1,
    { ...DRAW, from: "discard" },
    "Queens are trash: they fit no slot. So draw from the stock.",
  ],
])("says why a move is not legal after a drawn %s", (drawn, moves, seat, tried, why) => {
  expect(illegalTapReason(tried, tableAfter(drawn, ...moves), seat, en)).toBe(why);
});
