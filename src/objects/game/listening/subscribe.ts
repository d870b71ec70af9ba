import type { InputOf } from "../../../contract/operations/index.js";
import type { ServerMessage } from "../../../contract/types.js";
import { toGame } from "../../../engine/document.js";
import { isOver } from "../../../engine/table.js";
import type { Reply } from "../../../platform/calls.js";
import { NO_CONTENT } from "../../../platform/calls.js";
import { CLOSE_DONE, send } from "../../../platform/sockets.js";
import type { Call, GameOperation } from "../../calls.js";
import type { Caller } from "../access/caller.js";
import type { GameRequest } from "../gate.js";
import { enter } from "../gate.js";
import type { LiveGame } from "../live-game.js";
import { isTurnOrEnd, readEvents, readTurn, toFrames } from "../reads.js";

/** Answers now, or gives a socket. The read and the start of the wait are one step, so no event falls between. */
export function subscribe(game: LiveGame, call: Call): WebSocket | Reply {
  // A read has no key, so it has no receipt.
  const { caller } = enter(game, call) as GameRequest<GameOperation>;
  const { listeners, table } = game;
  const { after, limit, lean = false } = call.input as InputOf<"listEvents"> & InputOf<"openSocket">;

  switch (call.op) {
    case "getTurn":
      if (isTurnOrEnd(table, caller.seat as number)) return readTurn(game, caller.seat as number);
      return listeners.accept({ kind: "turn", caller }).client;
    case "listEvents":
      if (table.version > (after ?? 0)) return readEvents(game, { after, limit });
      return listeners.accept({ kind: "events", caller, after: after ?? 0, limit }).client;
    case "streamEvents":
      return openStream(game, caller, after ?? 0);
    default: {
      const { client, socket } = listeners.accept({ kind: "socket", caller, lean, limited: call.limited ?? false });
      sayHello(game, socket, caller, after);
      return client;
    }
  }
}

export function sayHello(game: LiveGame, socket: WebSocket, { seat }: Caller, after?: number): void {
  const hello: ServerMessage = {
    type: "hello",
    game: toGame(game.id, game.table),
    events: after === undefined ? [] : game.eventsBetween(after),
    seat,
    online: game.listeners.online,
  };
  send(socket, JSON.stringify(hello));
}

function openStream(game: LiveGame, caller: Caller, after: number): WebSocket | Reply {
  const over = isOver(game.table);
  if (over && after >= game.table.version) return NO_CONTENT;
  const { client, socket } = game.listeners.accept({ kind: "stream", caller, after });
  const missed = toFrames(game.eventsBetween(after));
  if (missed) send(socket, missed);
  if (over) game.listeners.close(socket, CLOSE_DONE);
  return client;
}
