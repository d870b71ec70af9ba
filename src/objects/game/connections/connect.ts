import { LIMITS } from "../../../contract/limits.js";
import type { InputOf } from "../../../contract/operations/index.js";
import type { ServerMessage } from "../../../contract/types.js";
import { toGame } from "../../../engine/document.js";
import { isOver } from "../../../engine/table.js";
import { apiError } from "../../../platform/api-error.js";
import type { Reply } from "../../../platform/calls.js";
import { NO_CONTENT } from "../../../platform/calls.js";
import { CLOSE_NORMAL, send } from "../../../platform/sockets.js";
import type { Call, GameOperation } from "../../calls.js";
import type { Caller } from "../auth/caller.js";
import { ANYONE, isHost, seatOf } from "../auth/caller.js";
import { admit } from "../core/admit.js";
import type { GameRequest, LiveGame } from "../core/feature.js";
import { isTurnOrEnd, readEvents, readTurn, STREAM_PAGE, toSseFrames } from "../core/reads.js";
import type { Connection, SocketState } from "./connections.js";

/** Answers now, or gives a socket. The read and the start of the wait are one step, so no event falls between. */
export function connect(game: LiveGame, call: Call): WebSocket | Reply {
  const { connections } = game.services;
  const watched = game.table.awayAfter !== null;
  const { after, limit } = call.input as InputOf<"listEvents">;
  // A browser cannot set a socket's headers, so its token comes in the first message.
  if (call.op === "openSocket" && game.table.visibility === "private" && call.token === undefined && !call.principal)
    return connections.accept({ ...socketFor(call), caller: ANYONE, watched, unauthenticated: { after } }).client;

  // A read has no key, so it is never a repeat.
  const { caller } = admit(game, call) as GameRequest<GameOperation>;
  // Only now, as admitting runs the timers that are due.
  const { table } = game;
  const who = { caller, watched };

  switch (call.op) {
    case "getTurn":
      if (isTurnOrEnd(table, caller.seat as number)) return readTurn(game, caller.seat as number);
      return connections.accept({ kind: "turn", ...who }).client;
    case "listEvents":
      if (table.version > (after ?? 0)) return readEvents(game, { after, limit });
      return connections.accept({ kind: "events", ...who, after: after ?? 0, limit }).client;
    case "streamEvents":
      return openStream(game, who, after ?? 0, call.paged);
    default: {
      const backlogEvents = requireRoomForBacklog(game, after);
      const { client, socket } = connections.accept({ ...socketFor(call), ...who, backlogEvents });
      send(socket, helloJson(game, caller, after));
      return client;
    }
  }
}

function socketFor({ input, limited = false, origin, keyId }: Call): SocketState {
  return { kind: "socket", lean: (input as InputOf<"openSocket">).lean ?? false, limited, origin, keyId };
}

/** Gives the number of missed events, if they are enough to count against the game's limit. */
export function requireRoomForBacklog({ table, services }: LiveGame, after?: number): number | undefined {
  const missed = table.version - (after ?? table.version);
  if (missed <= LIMITS.backlogEvents) return undefined;
  if (services.connections.hasRoomForBacklog(missed)) return missed;
  throw apiError(
    "limit_reached",
    "Too many sockets are catching up. Read …/events, then connect with a later `after`.",
  );
}

export function helloJson(game: LiveGame, caller: Caller, after?: number): string {
  const hello: ServerMessage = {
    type: "hello",
    game: toGame(game.id, game.table),
    events: after === undefined ? [] : game.eventsBetween(after),
    seat: seatOf(caller),
    host: isHost(caller) || undefined,
    online: game.services.connections.online,
  };
  return JSON.stringify(hello);
}

function openStream(
  game: LiveGame,
  who: Pick<Connection, "caller" | "watched">,
  after: number,
  paged?: true,
): WebSocket | Reply {
  const { version } = game.table;
  const over = isOver(game.table);
  if (over && after >= version) return NO_CONTENT;
  if (paged && version - after > LIMITS.backlogEvents) {
    const { players, others } = game.services.connections.streamBacklogs;
    (who.caller.seat === null ? others : players).charge(STREAM_PAGE, Date.now());
  }
  if (paged && version - after > STREAM_PAGE)
    return { status: 200, body: toSseFrames(game.eventsBetween(after, after + STREAM_PAGE)) };
  const { client, socket } = game.services.connections.accept({ kind: "stream", ...who, after, paged });
  const missed = toSseFrames(game.eventsBetween(after));
  if (missed) send(socket, missed);
  if (over) game.services.connections.close(socket, CLOSE_NORMAL);
  return client;
}
