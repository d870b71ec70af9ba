import { describe, expect, it } from "vitest";
import { createGame, decide, legalMoves, normalMove, toGame } from "../../src/engine/index.js";
import { accepted, NOW } from "../support/games.js";

const draw = { type: "draw", from: "stock" };
const take = { type: "draw", from: "discard" };
const discard = { type: "discard" };
const place = (slot) => ({ type: "place", slot });

/** A game whose first deal is these rows, then this stock. */
function given({ rows, stock = "", rules, players = rows.map((_, seat) => ({ name: `P${seat}` })), ...more }) {
  const deal = [...rows, stock].join(" ").trim().split(" ");
  const rowSize = rows[0].split(" ").length;
  const request = { players, rules: { rowSize, ...rules }, sandbox: { deals: [deal] }, ...more };
  let { state, events } = accepted(createGame(request, "seed", NOW));
  const game = {
    do(command, now = NOW) {
      ({ state, events } = accepted(decide(state, command, now)));
      return game;
    },
    play(...moves) {
      for (const move of moves) game.do({ type: "move", seat: state.table.turn.seat, move });
      return game;
    },
    refusal: (command) => decide(state, command, NOW).fault?.code,
    state: () => state,
    document: () => toGame("id", state.table),
    moves: () => legalMoves(state.table),
    events: () => events,
    types: () => events.map(({ type }) => type),
    row: (seat) => state.table.players[seat].row.map((card) => card ?? "_").join(" "),
  };
  return game;
}

const TRASH = ["JC JD JH", "QC QD QH"];
const THREE = ["JC JD", "QC QD", "JH QH"];

describe("a turn", () => {
  it("must place a card that fits a face-down slot, and picks up what lay there", () => {
    const game = given({ rows: TRASH, stock: "2S" }).play(draw);
    expect(game.moves()).toEqual([place(2)]);
    expect(game.play(place(2)).row(0)).toBe("_ 2S _");
    expect(game.document().turn.hand).toBe("JD");
  });

  it.each(["JS", "QS", "4S"])("can only discard %s with a row of three", (card) => {
    expect(given({ rows: TRASH, stock: card }).play(draw).moves()).toEqual([discard]);
  });

  it("counts a number as trash once its slot shows it", () => {
    const game = given({ rows: ["JC 2D JH", TRASH[1]], stock: "2S" }).play(draw, place(2));
    expect(game.moves()).toEqual([discard]);
  });

  it("offers the top discard only when it has a place", () => {
    expect(given({ rows: TRASH, stock: "JS" }).play(draw, discard).moves()).toEqual([draw]);
    const game = given({ rows: ["JC 2D JH", TRASH[1]], stock: "2S" }).play(draw, place(2), discard);
    expect(game.moves()).toEqual([draw, take]);
  });

  it("with playForced stops at the first choice, and never runs into the next turn", () => {
    const forced = { ...draw, playForced: true };
    const choice = given({ rows: ["KC JD JH", TRASH[1]], stock: "AS" }).play(forced);
    expect(choice.moves()).toEqual([place(2), place(3)]);
    const ended = given({ rows: TRASH, stock: "JS" }).play(forced);
    expect(ended.types()).toEqual(["card.drawn", "card.discarded", "turn.started"]);
  });
});

describe("a wild", () => {
  const withWildInSlot2 = (stock, rules) => given({ rows: TRASH, stock, rules }).play(draw, place(2), discard);

  it("fits every face-down slot, and normal play takes the highest", () => {
    const moves = given({ rows: TRASH, stock: "KS" }).play(draw).moves();
    expect(moves).toEqual([place(1), place(2), place(3)]);
    expect(normalMove(moves)).toEqual(place(3));
  });

  it("may be replaced by its slot's own card or kept, and then moves on", () => {
    const game = withWildInSlot2("KS JS 2S").play(draw, discard, draw);
    expect(game.moves()).toEqual([place(2), discard]);
    expect(game.play(place(2)).moves()).toEqual([place(1), place(3)]);
  });

  it("must be replaced when the card was taken from the discard pile", () => {
    const game = given({ rows: ["JC JD JH", "QC 2D QH"], stock: "KS 2S" });
    game.play(draw, place(2), discard, draw, place(2), discard, take);
    expect(game.moves()).toEqual([place(2)]);
  });

  it("stays where it is without moveWilds", () => {
    expect(withWildInSlot2("KS JS 2S", { moveWilds: false }).play(draw, discard, draw).moves()).toEqual([discard]);
  });

  it("is whatever the house says", () => {
    const movesFor = (stock, rules) => given({ rows: TRASH, stock, rules }).play(draw).moves().length;
    expect(movesFor("KS", { wild: [] })).toBe(1);
    expect(movesFor("JS", { wild: ["J"] })).toBe(3);
    expect(movesFor("JOKER", { wild: [], jokers: true })).toBe(3);
  });
});

describe("the end of a round", () => {
  const complete = { ...draw, playForced: true };
  const firstCompletes = (rules) =>
    given({ rows: ["2C JD", ...THREE.slice(1)], stock: "AS JS QS", rules }).play(complete);

  it("discards the last card picked up and gives each other player one turn", () => {
    const game = firstCompletes();
    expect(game.types().slice(-3)).toEqual(["card.discarded", "row.completed", "turn.started"]);
    expect(game.document().turn).toMatchObject({ seat: 1, final: true });
    game.play(draw, discard, draw, discard);
    expect(game.events().slice(1)).toMatchObject([
      { type: "round.ended", completed: [0] },
      { type: "round.started", round: 2, dealer: 0, rowSizes: [1, 2, 2] },
      { type: "turn.started", seat: 1, final: false },
    ]);
  });

  it("comes at once without finalTurn", () => {
    expect(firstCompletes({ finalTurn: false }).document().round).toBe(2);
  });

  it("is the end of the game on the last row, which reveals the seed", () => {
    expect(firstCompletes({ rowsToWin: 1 }).document()).toMatchObject({
      status: "finished",
      winner: 0,
      turn: null,
      fairness: { seed: "seed" },
    });
  });

  it("still stops before the first to complete when that player has resigned", () => {
    const game = firstCompletes().do({ type: "leave", seat: 0 }).play(draw, discard, draw, discard);
    expect(game.events()[2]).toMatchObject({ type: "round.started", dealer: 1, rowSizes: [0, 2, 2] });
  });
});

describe("resigning", () => {
  it("discards the hand, puts the row under the stock with slot 1 first, and passes the turn", () => {
    const game = given({ rows: THREE, stock: "AS" }).play(draw, place(1)).do({ type: "leave", seat: 0 });
    expect(game.types()).toEqual(["card.discarded", "player.resigned", "turn.started"]);
    expect(game.document()).toMatchObject({ topDiscard: "JC", stockCount: 47, turn: { seat: 1 } });
    expect(game.state().hidden.stock.slice(-2)).toEqual(["AS", "JD"]);
  });

  it("out of turn leaves the turn as it is, and the seat is skipped", () => {
    const game = given({ rows: THREE, stock: "JS" }).play(draw).do({ type: "leave", seat: 1 });
    expect(game.document().turn).toMatchObject({ seat: 0, hand: "JS" });
    expect(game.play(discard).document().turn.seat).toBe(2);
  });

  it("makes the last player left the winner", () => {
    const events = given({ rows: TRASH }).do({ type: "leave", seat: 0 }).events();
    expect(events.at(-1)).toMatchObject({ type: "game.finished", winner: 1, reason: "last_player" });
  });
});

describe("the start", () => {
  it.each([
    [2, 1],
    [3, 1],
    [4, 2],
    [7, 2],
    [8, 3],
    [12, 4],
  ])("gives %i seats %i decks and refuses fewer", (seats, decks) => {
    expect(accepted(createGame({ seats }, "seed", NOW)).state.table.rules.decks).toBe(decks);
    expect(createGame({ seats, rules: { decks: decks - 1 } }, "seed", NOW).fault.errors[0].pointer).toBe(
      "/rules/decks",
    );
  });

  it("closes open seats when it is early, and the last seat in play deals", () => {
    const game = given({ rows: THREE, seats: 5 }).do({ type: "leave", seat: 0 }).do({ type: "start" });
    expect(game.document().players.map(({ status }) => status)).toEqual([
      "closed",
      "active",
      "active",
      "closed",
      "closed",
    ]);
    expect(game.document()).toMatchObject({ dealer: 2, turn: { seat: 1 } });
  });

  it.each([
    ["rotate", [], { dealer: 0, turn: { seat: 1 } }],
    ["winner", [], { dealer: 3, turn: { seat: 0 } }],
    ["winner", [0], { dealer: 3, turn: { seat: 1 } }],
    ["winner", [3], { dealer: 2, turn: { seat: 0 } }],
  ])("with starter %s and seats %j resigned, lets the right seat deal and begin", (starter, resigned, expected) => {
    const game = given({ rows: ["2S 9H", "9D 9C", "8D 8C", "7D 7C"], stock: "AS JH JD JC", rules: { starter } });
    game.play(draw, place(1), place(2));
    for (const seat of resigned) game.do({ type: "leave", seat });
    while (game.document().round === 1) game.play(draw, discard);
    expect(game.document()).toMatchObject(expected);
    expect("starter" in game.document().rules).toBe(starter === "winner");
  });

  it("lets firstSeat begin, if the game has that seat", () => {
    expect(given({ rows: TRASH, firstSeat: 1 }).document()).toMatchObject({ dealer: 0, turn: { seat: 1 } });
    expect(createGame({ firstSeat: 2 }, "seed", NOW).fault.errors).toMatchObject([{ pointer: "/firstSeat" }]);
  });

  it("turns up the top of the stock with openDiscard", () => {
    const game = given({ rows: TRASH, stock: "3S 4S", rules: { openDiscard: true } });
    expect(game.document()).toMatchObject({ topDiscard: "3S", stockCount: 45 });
    expect(game.play(draw).document().turn.hand).toBe("4S");
  });
});

describe("a timeout", () => {
  const timed = (onTimeout) => given({ rows: TRASH, stock: "JS", timer: { seconds: 10, onTimeout } });

  it("does nothing before the deadline", () => {
    expect(
      timed("auto")
        .do({ type: "timeout" }, NOW + 9999)
        .events(),
    ).toEqual([]);
  });

  it("finishes the turn by normal play, and gives the next player a whole turn", () => {
    const game = timed("auto").do({ type: "timeout" }, NOW + 25_000);
    expect(game.types()).toEqual(["turn.timed_out", "card.drawn", "card.discarded", "turn.started"]);
    expect(Date.parse(game.document().turn.deadline)).toBe(NOW + 35_000);
  });

  it("resigns the player where the timer says so", () => {
    const game = timed("resign").do({ type: "timeout" }, NOW + 10_000);
    expect(game.types()).toEqual(["turn.timed_out", "player.resigned", "game.finished"]);
  });
});
