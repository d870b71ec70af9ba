import fc from "fast-check";
import { createGame, decide, legalMoves } from "../../src/engine/index.js";
import { seeded } from "./random.js";

export const NOW = Date.parse("2026-01-01T10:00:00Z");

export function accepted(decision) {
  if (!decision.ok) throw new Error(`${decision.fault.code}: ${decision.fault.detail}`);
  return decision;
}

/** Any table: people and bots, any house rules, with or without a timer. */
export const anyGame = fc
  .record({
    kinds: fc.array(fc.constantFrom(null, null, null, "easy", "normal"), { minLength: 2, maxLength: 12, size: "max" }),
    rowSize: fc.integer({ min: 1, max: 10 }),
    rows: fc.integer({ min: 1, max: 3 }),
    extraDecks: fc.constantFrom(0, 0, 0, 1, 4),
    flags: fc.record({
      wild: fc.subarray(["J", "Q", "K"]),
      jokers: fc.boolean(),
      moveWilds: fc.boolean(),
      finalTurn: fc.boolean(),
      openDiscard: fc.boolean(),
      starter: fc.constantFrom("rotate", "winner"),
    }),
    onTimeout: fc.constantFrom(null, "auto", "resign"),
    number: fc.nat(),
  })
  .map(({ kinds, rowSize, rows, extraDecks, flags, onTimeout, number }) => ({
    seed: number.toString(16).padStart(64, "e"),
    request: {
      players: kinds.map((bot, seat) => (bot ? { bot } : { name: `P${seat}`, entropy: `e${seat}` })),
      rules: { ...flags, rowSize, rowsToWin: Math.min(rows, rowSize), decks: (kinds.length >> 2) + 1 + extraDecks },
      timer: onTimeout ? { seconds: 30, onTimeout } : undefined,
    },
  }));

/** Plays random legal moves, with a resignation, a timeout or a cancellation now and then. Gives each decision. */
export function* randomPlay({ request, seed }, { cancelOdds = 2000 } = {}) {
  const random = seeded(seed);
  let now = NOW;
  let step = accepted(createGame(request, seed, now));
  yield step;
  for (let commands = 0; step.state.table.turn; commands++) {
    if (commands > 50_000) throw new Error("The game does not end.");
    const { table } = step.state;
    let command = { type: "move", seat: table.turn.seat, move: random.pick(legalMoves(table)) };
    if (random.oneIn(6)) command.move = { ...command.move, playForced: true };
    if (random.oneIn(10)) command.move = { type: "auto" };
    if (random.oneIn(90)) command = { type: "leave", seat: random.pick(table.players).seat };
    if (random.oneIn(cancelOdds)) command = { type: "cancel" };
    if (table.timer && random.oneIn(60)) {
      now = Date.parse(table.turn.deadline);
      command = { type: "timeout" };
    }
    step = accepted(decide(step.state, command, now));
    yield step;
  }
}

export function randomLog(game, options) {
  return [...randomPlay(game, options)].flatMap(({ events }) => events);
}
