import type { Draft } from "./draft.js";
import { deal } from "./hidden.js";
import type { Table } from "./table.js";
import { activePlayers, seatLeftOf } from "./table.js";

export function startGame(draft: Draft): void {
  draft.emit({ type: "game.started" });
  startRound(draft);
}

/** Hands the turn on from `seat`, or deals the next round when nobody has a turn left in this one. */
export function passTurn(draft: Draft, seat: number): void {
  const { completed, rules, round } = draft.table;
  const [firstToComplete] = completed;
  const final = firstToComplete !== undefined;
  const next = final && !rules.finalTurn ? null : seatLeftOf(draft.table, seat, firstToComplete);
  if (next !== null) {
    startTurn(draft, next, final);
    return;
  }
  draft.emit({ type: "round.ended", round, completed });
  startRound(draft);
}

function startRound(draft: Draft): void {
  const { table } = draft;
  const { rowSize, rowsToWin, openDiscard } = table.rules;
  const dealer = nextDealer(table) as number;
  const rowSizes = table.players.map(({ status, rowsLeft }) =>
    status === "active" ? rowSize - (rowsToWin - rowsLeft) : 0,
  );
  const dealt = deal(table, draft.seed, rowSizes);
  const discard = openDiscard ? (dealt.stock[0] ?? null) : null;
  draft.emit({ type: "round.started", round: table.round + 1, dealer, rowSizes, discard }, dealt);
  startTurn(draft, seatLeftOf(table, dealer) as number, false);
}

function nextDealer(table: Table): number | null | undefined {
  const { dealer, firstSeat, completed, rules } = table;
  if (dealer === null) return seatBefore(table, firstSeat);
  return rules.starter === "winner" ? seatBefore(table, completed[0] as number) : seatLeftOf(table, dealer);
}

/** The dealer who lets `starter` begin, or the next in play if that seat is not. */
function seatBefore(table: Table, starter: number): number | undefined {
  const inPlay = activePlayers(table);
  return (inPlay.findLast(({ seat }) => seat < starter) ?? inPlay.at(-1))?.seat;
}

function startTurn(draft: Draft, seat: number, final: boolean): void {
  const { timer } = draft.table;
  const deadline = timer && new Date(draft.now + timer.seconds * 1000).toISOString();
  draft.add({ seq: draft.seq, at: draft.at, type: "turn.started", seat, final, deadline });
}
