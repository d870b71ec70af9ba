import { LIMITS } from "../../contract/limits.js";
import type { InputOf } from "../../contract/operations/index.js";
import type { EventPage, GameEvent, GameExport } from "../../contract/types.js";
import { toGame } from "../../engine/document.js";
import type { Table } from "../../engine/table.js";
import { isOver, seatOfUser } from "../../engine/table.js";
import type { GameView } from "../../outbox/game-view.js";
import type { Reply } from "../../platform/calls.js";
import { json, NO_CONTENT } from "../../platform/calls.js";
import { invalid } from "../../platform/refusal.js";
import type { Waiting } from "../calls.js";

export function readGame(game: GameView, { at: version = game.table.version }: InputOf<"getGame">): Reply {
  if (version > game.table.version) {
    throw invalid([{ parameter: "at", detail: `Use at most ${game.table.version}, the game's version.` }]);
  }
  return { status: 200, body: game.gameJson(game.tableAt(version)), version };
}

export function readEvents(game: GameView, { after = 0, limit = LIMITS.eventsPerPage }: InputOf<"listEvents">): Reply {
  const { version } = game.table;
  const events = game.eventsBetween(after, after + limit);
  return json<EventPage>(200, { events, version, hasMore: after + limit < version });
}

export function isTurnOrEnd(table: Table, seat: number): boolean {
  return table.turn?.seat === seat || isOver(table) || table.players[seat]?.status === "resigned";
}

export function readTurn(game: GameView, seat: number): Reply {
  return isTurnOrEnd(game.table, seat) ? { status: 200, body: game.gameJson() } : NO_CONTENT;
}

export function readExport(game: GameView): Reply {
  return json<GameExport>(200, { format: 1, id: game.id, events: game.eventsBetween(0) });
}

/** The most events that a stream is handed at once. */
export const STREAM_PAGE = 200;

/** Server-sent events, ready to be written to the client. */
export function toFrames(events: readonly GameEvent[]): string {
  return events.map((event) => `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

export function waitingFor({ id, table }: GameView, userId: string): Waiting | null {
  const player = seatOfUser(table, userId);
  if (!player) return null;
  if (table.turn?.seat === player.seat) return { kind: "turn", since: table.turn.startedAt, game: toGame(id, table) };
  const invited = table.status === "waiting" && player.status === "open";
  return invited ? { kind: "invitation", since: table.createdAt, game: toGame(id, table) } : null;
}
