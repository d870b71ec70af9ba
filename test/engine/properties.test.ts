import { deepStrictEqual, equal, ok } from "node:assert/strict";
import fc from "fast-check";
import { expect, it } from "vitest";
import { packFor } from "../../src/engine/cards.js";
import { cardIn } from "../../src/engine/hidden.js";
import { decide, evolve, fold, isOver, legalMoves, restore, toGame } from "../../src/engine/index.js";
import { anyGame, NOW, randomLog, randomPlay } from "../support/games.js";

const forAnyGame = (numRuns, check) => fc.assert(fc.property(anyGame, check), { seed: 2026, numRuns });

const EVERY_MOVE = [
  { type: "draw", from: "stock" },
  { type: "draw", from: "discard" },
  ...Array.from({ length: 10 }, (_, index) => ({ type: "place", slot: index + 1 })),
  { type: "discard" },
];

it("ends every game, and never loses or doubles a card on the way", () => {
  const seen = new Set();
  forAnyGame(120, (game) => {
    let last;
    for (const { state, events } of randomPlay(game)) {
      const { table, hidden } = state;
      for (const { type } of events) seen.add(type);
      last = table;
      // A game that is ended from outside may leave a card in a hand that is no longer shown.
      if (isOver(table) && events.at(-1).reason !== "completed") continue;
      const cards = [
        ...table.players.flatMap(({ seat, row }) => row.map((_, index) => cardIn(hidden, table, seat, index + 1))),
        ...hidden.stock.slice(hidden.stock.length - table.stockCount),
        ...table.discards,
        ...(table.turn?.hand ? [table.turn.hand] : []),
      ];
      equal(cards.sort().join(), packFor(table.rules).sort().join());
    }
    ok(isOver(last));
  });
  expect([...seen]).toEqual(expect.arrayContaining(["player.resigned", "turn.timed_out", "stock.reshuffled"]));
});

it("accepts each listed move, and refuses every other with nothing changed", () => {
  forAnyGame(30, (game) => {
    for (const { state } of randomPlay(game)) {
      const { turn, players } = state.table;
      const before = JSON.stringify(state);
      const listed = legalMoves(state.table).map((move) => JSON.stringify(move));
      for (const seat of [turn?.seat ?? 0, ((turn?.seat ?? 0) + 1) % players.length]) {
        for (const move of EVERY_MOVE) {
          const legal = seat === turn?.seat && listed.includes(JSON.stringify(move));
          const refusal = !turn ? "game_over" : seat === turn.seat ? "illegal_move" : "not_your_turn";
          equal(decide(state, { type: "move", seat, move }, NOW).fault?.code, legal ? undefined : refusal);
        }
      }
      equal(JSON.stringify(state), before);
    }
  });
});

it("folds the log into the live document at every version, and wakes into the live state", () => {
  forAnyGame(30, (game) => {
    const log = [];
    let table = null;
    for (const { state, events } of randomPlay(game)) {
      for (const event of JSON.parse(JSON.stringify(events))) {
        table = evolve(table, event);
        equal(event.seq, log.push(event));
      }
      deepStrictEqual(toGame("id", table), toGame("id", state.table));
      if (log.length % 7 === 0) deepStrictEqual(restore(game.seed, log), state);
    }
    deepStrictEqual(fold(log), table);
  });
});

it("shows neither the seed nor a card that was not turned up, before the end", () => {
  forAnyGame(40, (game) => {
    let table = null;
    let turnedUp = new Set();
    for (const event of randomLog(game)) {
      table = evolve(table, event);
      if (isOver(table)) break;
      if (event.type === "round.started") turnedUp = new Set([event.discard]);
      if (event.type === "card.drawn") turnedUp.add(event.card);
      if (event.type === "card.placed") turnedUp.add(event.pickedUp);
      const shown = JSON.stringify([event, table, toGame("id", table)]);
      ok(!shown.includes(game.seed));
      for (const card of shown.match(/(?<=")(\w{1,2}[CDHS]|JOKER)(?=")/g) ?? []) ok(turnedUp.has(card), card);
    }
  });
});
