import { directoryObjectName } from "../../calls.js";
import { type Projection, toGameUpdate } from "./projection.js";

/** The app's list of games, and its totals. */
export const directory: Projection = {
  targets: ({ id, table }) => [{ name: directoryObjectName(table.app, id), upTo: table.summaryVersion }],
  send: (game, name) => game.services.env.DIRECTORIES.getByName(name).hear(toGameUpdate(game)),
  tombstone: ({ isReplaced }) => ({ isReplaced }),
  sendDeletion: (env, name, deleted) => env.DIRECTORIES.getByName(name).forget(deleted),
};
