// How others get into a game that waits.

import type { Game, JoinCode } from "../../contract/types.js";
import { type Api, Refusal } from "./api.js";

/** A private game's id admits nobody, so its players and its host are given its join code. Anyone else gets none. */
export async function joinCodeOf(api: Api, game: Game, token: string | undefined): Promise<JoinCode | undefined> {
  if (game.status !== "waiting" || game.visibility !== "private") return undefined;
  try {
    return await api.call("POST /v1/games/{id}/code", { id: game.id, token, body: {} });
  } catch (error) {
    // The game may have started since, too. The rest of the answer, which may hold a new token, must not be lost.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
