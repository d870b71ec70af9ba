import { Hono } from "hono";
import { version } from "../../package.json";
import type { Fault } from "../contract/faults.js";
import { type OperationId, ROUTES } from "../contract/routes.js";
import type { Health } from "../contract/types.js";
import { GAME_ID } from "../contract/vocabulary.js";
import { json } from "../objects/game/protocol.js";
import { report } from "../platform/log.js";
import { faultOf, GAME_NOT_FOUND, Refusal } from "../platform/refusal.js";
import { admit } from "./admission.js";
import type { Env, Exchange, Handler } from "./env.js";
import { createGame, exportGame, forward, getGame, rematchGame } from "./games.js";
import { openSocket, poll, streamEvents } from "./listening.js";
import { findMatch, listLobbyGames } from "./lobbies.js";
import { getOEmbed } from "./oembed.js";
import { noSuchRoute, PAGES } from "./pages.js";
import { readInput, readKey, readToken } from "./read-request.js";
import { preflight, respond, respondWithProblem } from "./responses.js";

type Responder = (exchange: Exchange) => Promise<Response>;

const HANDLERS: { [Id in OperationId]: Handler<Id> } = {
  createGame,
  getGame,
  deleteGame: forward,
  startGame: forward,
  cancelGame: forward,
  rematchGame,
  exportGame,
  joinGame: forward,
  removePlayer: forward,
  replaceToken: forward,
  playMove: forward,
  listEvents: poll,
  getTurn: poll,
  streamEvents,
  openSocket,
  addWebhook: forward,
  listWebhooks: forward,
  getWebhook: forward,
  removeWebhook: forward,
  retryWebhook: forward,
  listLobbyGames,
  findMatch,
  getHealth: () => respond(json<Health>(200, { status: "ok", version })),
  getOEmbed,
};

/** What every operation goes through before its handler. */
function operation<Id extends OperationId>(op: Id): Responder {
  const route = ROUTES[op];
  return async (exchange) => {
    const request = exchange.req.raw;
    const limited = await admit(request, exchange.env, route);
    const input = await readInput(op, exchange);
    const key = readKey(request, route);
    const gameId = exchange.req.param("id") ?? "";
    // An id that no game could have wakes no object.
    if (gameId && !GAME_ID.test(gameId)) throw new Refusal(GAME_NOT_FOUND);
    const token = gameId ? readToken(request) : undefined;
    return HANDLERS[op]({ op, gameId, input, token, key, limited }, exchange);
  };
}

function fail({ req }: Exchange, pattern: string, fault: Fault, headers?: Record<string, string>): Response {
  const gameId = /^\/v1\/games\/([0-9a-f]{32})\b/.exec(req.path)?.[1];
  return respondWithProblem(report(fault, { during: `${req.raw.method} ${pattern}`, gameId }), headers);
}

const paths = new Map<string, Map<string, Responder>>();
for (const [path, page] of Object.entries(PAGES)) paths.set(path, new Map([["GET", page]]));
for (const op of Object.keys(ROUTES) as OperationId[]) {
  const path = ROUTES[op].path.replace(/\{(\w+)\}/g, ":$1");
  paths.set(path, (paths.get(path) ?? new Map()).set(ROUTES[op].method, operation(op)));
}

export const app = new Hono<{ Bindings: Env }>({ strict: false });

for (const [path, methods] of paths) {
  const allow = [...methods.keys(), ...(methods.has("GET") ? ["HEAD"] : []), "OPTIONS"].join(", ");
  app.all(path, (exchange) => {
    const { method } = exchange.req.raw;
    const responder = methods.get(method === "HEAD" ? "GET" : method);
    if (responder) return responder(exchange).catch((error) => fail(exchange, path, faultOf(error)));
    if (method === "OPTIONS") return preflight(exchange.req.raw);
    return fail(exchange, path, { code: "method_not_allowed", detail: `Use one of: ${allow}.` }, { allow });
  });
}

// A preflight succeeds even here, so that a browser can read the 404 that follows it.
app.notFound((exchange) =>
  exchange.req.method === "OPTIONS"
    ? preflight(exchange.req.raw)
    : fail(exchange, "(no route)", faultOf(noSuchRoute())),
);
app.onError((error, exchange) => fail(exchange, "(routing)", faultOf(error)));
