import { toGame } from "../../../engine/document.js";
import type { GameView } from "../../../outbox/game-view.js";
import { replyOf } from "../../../platform/calls.js";
import type { Gone, ObjectEnv } from "../../calls.js";
import { listedUntil } from "../../listing.js";
import { lastSerial } from "../access/replacements.js";
import type { Meta } from "../storage/store.js";

/** A game as its subscribers' declarations see it. */
export interface Published extends GameView {
  readonly meta: Meta;
}

export interface Interest {
  /** Which object of its kind. */
  name: string;
  /** It is told whenever this number rises: as a rule, the version of the last event that it cares about. */
  upTo: number;
}

/** One kind of object that hears from games. */
interface Subscriber {
  interests(game: Published): Interest[];
  tell(env: ObjectEnv, name: string, game: Published): Promise<void>;
  /** Absent where a deletion is none of its business. */
  forget?(env: ObjectEnv, name: string, gone: Gone): Promise<void>;
}

/** Nothing that happens after this is of interest, not even a deletion. */
export const FINAL = Number.MAX_SAFE_INTEGER;

const lobby: Subscriber = {
  interests: ({ table }) =>
    table.lobby !== null && Date.now() < listedUntil(table)
      ? [{ name: table.lobby, upTo: table.status === "waiting" ? table.version : FINAL }]
      : [],
  tell: (env, name, { id, table }) => env.LOBBIES.getByName(name).hear(toGame(id, table)),
  forget: (env, name, gone) => env.LOBBIES.getByName(name).forget(gone),
};

/** A rematch has the same tokens, so it hears of those that are replaced after it was opened. */
const rematch: Subscriber = {
  interests: ({ table: { rematchId }, meta: { replacements } }) =>
    rematchId !== null && replacements ? [{ name: rematchId, upTo: lastSerial(replacements) }] : [],
  tell: async (env, name, { meta }) => void replyOf(await env.GAMES.getByName(name).follow(meta.replacements ?? [])),
};

export const SUBSCRIBERS: Record<string, Subscriber> = { lobby, rematch };

/** A subscription is named `<kind>:<object>`. */
export function splitName(subscription: string): [Subscriber | undefined, string] {
  const colon = subscription.indexOf(":");
  return [SUBSCRIBERS[subscription.slice(0, colon)], subscription.slice(colon + 1)];
}
