// What passes between the Worker and a game's object. After a deploy a new Worker may call
// an old object for a while, so fields here may be added but never changed.

import type { InputOf, OperationFor } from "../../contract/operations/index.js";
import type { Fault } from "../../contract/types.js";

export type GameOperation = OperationFor<"game">;

export interface Call<Id extends GameOperation = GameOperation> {
  op: Id;
  gameId: string;
  input: InputOf<Id>;
  token?: string;
  key?: string;
  /** Rate limits apply to this caller. */
  limited?: boolean;
}

/** The body is already JSON, so it crosses to the Worker as one string. */
export interface Reply {
  status: number;
  body: string | null;
  /** For the `ETag`. */
  version?: number;
  replayed?: true;
}

export type Outcome = Reply | { fault: Fault };

/** Carries a call on a WebSocket upgrade, which RPC cannot make. */
export const CALL_HEADER = "trash-call";

export const NO_CONTENT: Reply = { status: 204, body: null };

export function json<Body>(status: number, body: Body): Reply {
  return { status, body: JSON.stringify(body) };
}
