import type { Game } from "../contract/types.js";
import { legalMoves } from "./legal-moves.js";
import type { Table } from "./table.js";

/** The game document that the API gives for a table. */
export function toGame(id: string, table: Table): Game {
  const { turn } = table;
  return {
    id,
    version: table.version,
    status: table.status,
    rules: table.rules,
    timer: table.timer,
    lobby: table.lobby,
    sandbox: table.sandbox !== null,
    round: table.round,
    dealer: table.dealer,
    players: table.players,
    stockCount: table.stockCount,
    discardCount: table.discards.length,
    topDiscard: table.discards.at(-1) ?? null,
    turn: turn && {
      seat: turn.seat,
      hand: turn.hand,
      final: turn.final,
      deadline: turn.deadline,
      legalMoves: legalMoves(table),
    },
    winner: table.winner,
    rematchId: table.rematchId,
    fairness: { commitment: table.commitment, seed: table.revealedSeed },
    createdAt: table.createdAt,
    updatedAt: table.updatedAt,
  };
}
