import { toGame } from "../../../engine/document.js";
import { FINAL_VERSION, lobbyObjectName } from "../../calls.js";
import { listedUntil, SWEPT_WITHIN_MS } from "../../listing.js";
import type { Projection } from "./projection.js";

/** The lobby that lists the game, until it starts or ends. */
export const lobby: Projection = {
  targets({ table, meta }) {
    if (table.lobby === null || Date.now() >= listedUntil(table, meta.liveSearch) + SWEPT_WITHIN_MS) return [];
    return [
      {
        name: lobbyObjectName(table.app, table.lobby),
        upTo: table.status === "waiting" ? table.version : FINAL_VERSION,
      },
    ];
  },
  send: ({ id, table, meta, services }, name) =>
    services.env.LOBBIES.getByName(name).hear(toGame(id, table), meta.liveSearch, meta.restoredAt),
  tombstone: (_removed, _name, cursor) => (cursor === FINAL_VERSION ? null : {}),
  sendDeletion: (env, name, deleted) => env.LOBBIES.getByName(name).forget(deleted),
};
