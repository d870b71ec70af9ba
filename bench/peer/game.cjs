// Two-player Trash with the default rules, written the way boardgame.io's documentation recommends.
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const DECK = [..."CDHS"].flatMap((suit) => RANKS.map((rank) => rank + suit));

const isWild = (card) => card.startsWith("K");

function slotsFor(card, row) {
  if (isWild(card)) return row.flatMap((shown, index) => (shown === null ? [index] : []));
  const index = RANKS.indexOf(card.slice(0, -1));
  return index < row.length && (row[index] === null || isWild(row[index])) ? [index] : [];
}

function deal(G, random) {
  const stock = random.Shuffle(DECK);
  G.secret = { rows: G.rowsLeft.map((size) => stock.splice(0, size)), stock };
  G.rows = G.rowsLeft.map((size) => Array(size).fill(null));
  Object.assign(G, { discardCount: 0, topDiscard: null, stockCount: stock.length, firstToComplete: null });
  // Only the top discard is sent, as with us, so that the pile does not count against the peer's bytes.
  G.secret.discards = [];
  G.round++;
  return G;
}

function showPiles(G) {
  const { discards, stock } = G.secret;
  Object.assign(G, { discardCount: discards.length, topDiscard: discards.at(-1) ?? null, stockCount: stock.length });
}

function endTurn({ G, ctx, events, random }) {
  G.secret.discards.push(G.hand);
  G.hand = null;
  showPiles(G);
  const next = 1 - Number(ctx.currentPlayer);
  if (next !== G.firstToComplete) return events.endTurn();
  deal(G, random);
  return events.endTurn({ next: String((G.round + 1) % 2) });
}

function draw({ G, ctx, random }, from) {
  const { secret } = G;
  if (G.hand !== null) return INVALID_MOVE;
  if (from === "discard") {
    if (!G.topDiscard || slotsFor(G.topDiscard, G.rows[ctx.currentPlayer]).length === 0) return INVALID_MOVE;
    G.hand = secret.discards.pop();
  } else {
    if (secret.stock.length === 0) secret.stock = random.Shuffle(secret.discards.splice(0, secret.discards.length - 1));
    G.hand = secret.stock.shift();
  }
  G.mustPlace = from === "discard";
  showPiles(G);
}

function place(context, index) {
  const { G, ctx, events } = context;
  const seat = Number(ctx.currentPlayer);
  const row = G.rows[seat];
  if (G.hand === null || !slotsFor(G.hand, row).includes(index)) return INVALID_MOVE;
  [row[index], G.hand, G.mustPlace] = [G.hand, row[index] ?? G.secret.rows[seat][index], false];
  if (row.includes(null)) return;
  G.firstToComplete ??= seat;
  if (--G.rowsLeft[seat] === 0) events.endGame({ winner: seat });
  else endTurn(context);
}

function discard(context) {
  const { G, ctx } = context;
  const row = G.rows[ctx.currentPlayer];
  if (G.hand === null || G.mustPlace || slotsFor(G.hand, row).some((index) => row[index] === null)) return INVALID_MOVE;
  endTurn(context);
}

exports.trash = {
  name: "trash",
  disableUndo: true,
  playerView: PlayerView.STRIP_SECRETS,
  setup: ({ random }) => deal({ round: 0, rowsLeft: [10, 10], hand: null, mustPlace: false }, random),
  moves: {
    draw: { move: draw, client: false },
    place: { move: place, client: false },
    discard: { move: discard, client: false },
  },
};

/** Normal play, as a move's name and arguments. */
exports.normalMove = ({ hand, topDiscard, rows }, seat) => {
  const slots = slotsFor(hand ?? topDiscard ?? "QS", rows[seat]);
  if (hand === null) return ["draw", [slots.length > 0 ? "discard" : "stock"]];
  return slots.length > 0 ? ["place", [slots.at(-1)]] : ["discard", []];
};
