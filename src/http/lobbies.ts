import type { Outcome } from "../platform/calls.js";
import { reach, replyOf } from "../platform/calls.js";
import { digest, randomHex } from "../platform/hashing.js";
import { apiKeyOf } from "./admission.js";
import type { Handler } from "./env.js";
import { respond } from "./responses.js";

export const listLobbyGames: Handler<"listLobbyGames"> = async ({ input }, { env }) =>
  respond(replyOf(await reach<Outcome>(true, () => env.LOBBIES.getByName(input.lobby).page(input))));

export const findMatch: Handler<"findMatch"> = async ({ input, key }, { env, req }) => {
  // A request without a key gets one here, which makes every call behind it safe to repeat.
  const ownKey = digest("match", apiKeyOf(req.raw, env), key ?? randomHex(16));
  return respond(replyOf(await reach<Outcome>(true, () => env.LOBBIES.getByName(input.lobby).match(input, ownKey))));
};
