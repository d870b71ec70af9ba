import type { Context } from "hono";
import type { InputOf, OperationId } from "../contract/operations/index.js";
import type { GameEnv } from "../objects/game/stub.js";
import type { LobbyObject } from "../objects/lobby/lobby-object.js";

export interface Env extends GameEnv {
  LOBBIES: DurableObjectNamespace<LobbyObject>;
  ASSETS: Fetcher;
  NEW_GAME_LIMIT: RateLimit;
  REQUEST_LIMIT: RateLimit;
}

export type Exchange = Context<{ Bindings: Env }>;

/** A request that has been admitted and validated. */
export interface Admitted<Id extends OperationId> {
  op: Id;
  /** Empty on a route that names no game. */
  gameId: string;
  input: InputOf<Id>;
  token?: string;
  key?: string;
  limited: boolean;
}

export type Handler<Id extends OperationId> = (
  request: Admitted<Id>,
  exchange: Exchange,
) => Response | Promise<Response>;
