// The caller's own seat.

import type { Game, Player } from "../../contract/types.js";
import { isOver } from "../../engine/table.js";
import { claimsOf, seatOfToken } from "../../platform/claims.js";
import { type Api, isRefusal } from "./api.js";

/** The seat that a token holds, or that is reserved for it. A route must have accepted the token by now. */
export function playerOf({ players }: Game, token: string | undefined): Player | undefined {
  const seat = seatOfToken(token);
  if (seat !== null) return players[seat];
  const sub = token && claimsOf(token).sub;
  return sub ? players.find(({ userId, reservedFor }) => (userId ?? reservedFor?.userId) === String(sub)) : undefined;
}

function isAway(game: Game, token: string | undefined): boolean {
  return !isOver(game) && playerOf(game, token)?.away === true;
}

/** The server plays a seat that is marked away until it says that it is back. This gives the game after that. */
export async function takeSeatBack(api: Api, game: Game, token = api.headerToken): Promise<Game> {
  if (!isAway(game, token)) return game;
  const { id } = game;
  try {
    const seat = playerOf(game, token)?.seat;
    return (await api.call("POST /v1/games/{id}/players/{seat}/return", { id, seat, token })).game;
  } catch (error) {
    if (!isRefusal(error, "game_over")) throw error;
    return api.call("GET /v1/games/{id}", { id, token });
  }
}
