// Taking a seat, by whatever an agent was handed.

import { apiError } from "../../platform/api-error.js";
import { seatOfToken } from "../../platform/claims.js";
import { type Address, findByCode, isWatchToken } from "./address.js";
import { type Api, isRefusal, Refusal } from "./api.js";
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

  let id: string;
  try {
    id = address.id ?? (await findByCode(api, code)).id;
  } catch (error) {
    const mayBeRetry = code && request.idempotencyKey && isRefusal(error, "code_not_found");
    const repeated = mayBeRetry && (await repeatJoin(api, code, takeSeat));
    if (repeated) return repeated;
    throw error;
  }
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

/**
 * The last seat starts the game, which ends its code, but the game still answers a repeated key.
 * Nobody new gets in this way: a private game checks the code itself, and any other is asked only once it has started.
 * Null for any other outcome, so that an ended code tells nothing about its game.
 */
async function repeatJoin(api: Api, code: string, takeSeat: (id: string) => Promise<Outcome>): Promise<Outcome | null> {
  const id = await api.gameOfCode(code);
  if (id === null) return null;
  try {
    return (await waitsInTheOpen(api, id)) ? null : await takeSeat(id);
  } catch (error) {
    // After a rate limit or a failure, the call is worth repeating.
    if (error instanceof Refusal && error.problem.status < 429) return null;
    throw error;
  }
}

async function waitsInTheOpen(api: Api, id: string): Promise<boolean> {
  try {
    const { status, visibility } = await api.call("GET /v1/games/{id}", { id });
    return status === "waiting" && visibility !== "private";
  } catch (error) {
    if (isRefusal(error, "game_not_found")) return false;
    throw error;
  }
}
