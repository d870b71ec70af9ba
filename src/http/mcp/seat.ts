// The caller's own seat.

import type { Game, Player } from "../../contract/types.js";
import { claimsOf, seatOfToken } from "../../platform/claims.js";

/** The seat that a token holds, or that is reserved for it. A route must have accepted the token by now. */
export function playerOf({ players }: Game, token: string | undefined): Player | undefined {
  const seat = seatOfToken(token);
  if (seat !== null) return players[seat];
  const sub = token && claimsOf(token).sub;
  return sub ? players.find(({ userId, reservedFor }) => (userId ?? reservedFor?.userId) === String(sub)) : undefined;
}
