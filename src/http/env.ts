import type { Context as HonoContext } from "hono";
import type { OperationId } from "../contract/operations/index.js";
import type { Call, ObjectEnv } from "../objects/calls.js";
import type { Credentials } from "./credentials.js";

export interface Env extends ObjectEnv {
  ASSETS: Fetcher;
  /** The local server's data folder, to be read only. */
  LOCAL_DATA?: Fetcher;
  /** The local server's way to tell the caller's address. */
  LOCAL_CALLER?(): string;
  NEW_GAME_LIMIT: RateLimit;
  REQUEST_LIMIT: RateLimit;
}

export type Context = HonoContext<{ Bindings: Env }>;

/** Answers a request that has been admitted and validated. */
export type Handler<Id extends OperationId> = (
  call: Call<Id>,
  context: Context,
  credentials: Credentials,
) => Response | Promise<Response>;
