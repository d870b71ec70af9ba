import type { GamePage } from "../contract/types.js";
import { requireSoundGame } from "../objects/creation.js";
import type { Outcome } from "../platform/calls.js";
import { json, reach, replyOf } from "../platform/calls.js";
import { digest, randomHex } from "../platform/hashing.js";
import { apiKeyOf } from "./admission.js";
import type { Handler } from "./env.js";
import { respond } from "./responses.js";
import { isStored } from "./stored.js";

export const listLobbyGames: Handler<"listLobbyGames"> = async ({ input }, { env }) => {
  if (!(await isStored(env, "LOBBIES", input.lobby)))
    return respond(json<GamePage>(200, { games: [], nextCursor: null }));
  return respond(replyOf(await reach(true, () => env.LOBBIES.getByName(input.lobby).page(input))));
};

export const findMatch: Handler<"findMatch"> = async ({ input, key }, { env, req }) => {
  requireSoundGame(input, false);
  // A request without a key gets one here, which makes every call behind it safe to repeat.
  const ownKey = digest("match", apiKeyOf(req.raw, env), key ?? randomHex(16));
  return respond(replyOf(await reach<Outcome>(true, () => env.LOBBIES.getByName(input.lobby).match(input, ownKey))));
};
