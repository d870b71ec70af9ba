// Taking a seat, by whatever an agent was handed.

import { apiError } from "../../platform/api-error.js";
import { seatOfToken } from "../../platform/claims.js";
import { type Address, findByCode, isWatchToken } from "./address.js";
import { type Api, isRefusal } from "./api.js";
import type { Outcome } from "./result.js";
import { playerOf } from "./seat.js";

interface JoinRequest {
  token?: string;
  idempotencyKey?: string;
  body: Record<string, unknown>;
}

export async function join(api: Api, address: Address, request: JoinRequest): Promise<Outcome> {
  const { code } = address;
  const onlyWatches = isWatchToken(address.token);
  const token = request.token || (onlyWatches ? undefined : address.token);
  const takeSeat = async (id: string): Promise<Outcome> => {
    const joined = await api.call("POST /v1/games/{id}/players", {
      ...request,
      id,
      token,
      body: { ...request.body, code },
    });
    const issued = joined.token ?? undefined;
    return { game: joined.game, token: issued, issued: { token: issued } };
  };

  const id = address.id ?? (await findByCode(api, code)).id;
  // A link with a seat's token hands over that seat, so no second one is taken.
  if (token === address.token && seatOfToken(token) !== null) {
    const game = await api.call("GET /v1/games/{id}", { id, token });
    if (!playerOf(game, token)?.reservedFor) return { game, token, issued: { token } };
  }
  try {
    return await takeSeat(id);
  } catch (error) {
    if (!onlyWatches || code || !isRefusal(error, "game_not_found")) throw error;
    throw apiError(
      "forbidden",
      "This link only lets you watch. Call get_game with it, or ask a player for the join code.",
    );
  }
}
