import { version } from "../../package.json";
import type { OperationId } from "../contract/operations/index.js";
import { OPERATIONS } from "../contract/operations/index.js";
import type { Health } from "../contract/types.js";
import type { GameOperation } from "../objects/calls.js";
import { json } from "../platform/calls.js";
import { GAME_NOT_FOUND, Refusal } from "../platform/refusal.js";
import { admit, apiKeyOf } from "./admission.js";
import type { Exchange, Handler } from "./env.js";
import { createGame, exportGame, forward, getGame, playMove, rematchGame } from "./games.js";
import { openSocket, poll } from "./listening.js";
import { findMatch, listLobbyGames } from "./lobbies.js";
import { getOEmbed } from "./oembed.js";
import { readInput, readKey, readToken } from "./read-request.js";
import { respond } from "./responses.js";
import { mayExist } from "./stored.js";
import { streamEvents } from "./stream.js";

type Handlers<Ids extends OperationId> = { [Id in Ids]: Handler<Id> };

/** An operation on a game needs an entry only if the Worker does more than pass it on. */
const HANDLERS: Handlers<Exclude<OperationId, GameOperation>> & Partial<Handlers<GameOperation>> = {
  createGame,
  getGame,
  rematchGame,
  exportGame,
  playMove,
  listEvents: poll,
  getTurn: poll,
  streamEvents,
  openSocket,
  listLobbyGames,
  findMatch,
  getHealth: () => respond(json<Health>(200, { status: "ok", version })),
  getOEmbed,
};

/** What every operation goes through before its handler. */
export async function handle<Id extends OperationId>(op: Id, exchange: Exchange): Promise<Response> {
  const operation = OPERATIONS[op];
  const request = exchange.req.raw;
  const limited = await admit(request, exchange.env, operation);
  const input = await readInput(op, exchange);
  const key = readKey(request, operation);
  const gameId = exchange.req.param("id") ?? "";
  if (gameId && !(await mayExist(exchange.env, gameId))) throw new Refusal(GAME_NOT_FOUND);
  const token = gameId ? readToken(request) : undefined;
  const handler = (HANDLERS[op] ?? forward) as Handler<Id>;
  const trusted = apiKeyOf(request, exchange.env) !== undefined || undefined;
  return handler({ op, gameId, input, token, key, limited, trusted }, exchange);
}
