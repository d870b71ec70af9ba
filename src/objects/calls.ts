// All that the objects know of each other, and all that the Worker knows of them.

import type { InputOf, OperationFor, OperationId } from "../contract/operations/index.js";
import { isRead } from "../contract/operations/index.js";
import type { Game } from "../contract/types.js";
import type { Table } from "../engine/table.js";
import type { Hook } from "../outbox/webhooks/hook.js";
import type { Listenable, Outcome, Reply } from "../platform/calls.js";
import { listenTo, reach, replyOf } from "../platform/calls.js";
import type { Variables } from "../platform/settings.js";

export type GameOperation = OperationFor<"game">;

export interface Call<Id extends OperationId = GameOperation> {
  op: Id;
  /** Empty on a route that names no game. */
  gameId: string;
  input: InputOf<Id>;
  token?: string;
  key?: string;
  /** Rate limits apply to this caller. */
  limited?: boolean;
  /** It came with a valid API key, which lifts the limits on deliveries. */
  trusted?: boolean;
  /** From `If-Match`: the versions at which a move may be played. */
  ifMatch?: number[];
  /** For a stream: the caller takes a long backlog in pages. */
  paged?: true;
  /** Set by a lobby: what it takes the game to be. Any other game under this id is not found. */
  listing?: string;
}

/** What a game hands on to its rematch. */
export interface Inheritance extends Pick<Table, "players" | "rules" | "timer"> {
  id: string;
  tokenKey: string;
  holders: { seat: number; name: string; label: string }[];
  hooks: Hook[];
  trusted?: boolean;
}

/** The latest replacement of one seat's token. */
export interface Replacement {
  seat: number;
  /** Rises with each replacement in the game. */
  serial: number;
  /** The serial of the host's last replacement for this seat, or 0. */
  hostSerial: number;
  label: string;
  /** The last few labels before it. */
  earlier: string[];
}

/** A game that was deleted. */
export interface Gone {
  id: string;
  instance: string;
  commitment: string;
}

export interface GameCalls {
  call(call: Call): Promise<Outcome>;
  /** Becomes the rematch of another game, unless it already is, and gives its document. */
  inherit(from: Inheritance): Promise<Outcome>;
  /** Hears of tokens that were replaced in the game whose rematch this is. */
  follow(replacements: Replacement[]): Promise<Outcome>;
}

export interface LobbyCalls {
  hear(game: Game): Promise<void>;
  forget(gone: Gone): Promise<void>;
  page(input: InputOf<"listLobbyGames">): Promise<Outcome>;
  match(input: InputOf<"findMatch">, key: string): Promise<Outcome>;
}

interface Namespace<Calls> {
  getByName(name: string): Calls & Listenable;
  idFromName(name: string): DurableObjectId;
}

export interface ObjectEnv extends Variables {
  GAMES: Namespace<GameCalls>;
  LOBBIES: Namespace<LobbyCalls>;
}

export async function callGame<Id extends GameOperation>(env: ObjectEnv, call: Call<Id>): Promise<Reply> {
  const safe = call.key !== undefined || isRead(call.op);
  return replyOf(await reach(safe, () => env.GAMES.getByName(call.gameId).call(call)));
}

export function listenToGame<Id extends GameOperation>(env: ObjectEnv, call: Call<Id>): Promise<WebSocket | Reply> {
  return listenTo(() => env.GAMES.getByName(call.gameId), call);
}
