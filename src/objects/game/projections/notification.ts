import type { Player } from "../../../contract/types.js";
import { dueReminder } from "../../../engine/reminder.js";
import { seatedUsers, seatOfUser } from "../../../engine/table.js";
import type { NotificationSubject, SubjectReply } from "../../calls.js";
import type { LiveGame } from "../core/feature.js";

/** Whether a user is connected to the game, by a socket that has not gone silent or by polling. */
export function isAtTable({ table, services: { connections } }: LiveGame, userId: string): boolean {
  const seat = seatOfUser(table, userId)?.seat;
  if (seat === undefined || !connections.online.includes(seat)) return false;
  return (connections.silentAt(seat, Date.parse(table.updatedAt)) ?? Number.POSITIVE_INFINITY) > Date.now();
}

export function notificationFor(game: LiveGame, userId: string): SubjectReply {
  game.runDueTimers();
  const { table, meta } = game;
  const player = seatOfUser(table, userId);
  const news = player && newsFor(game, player);
  // What happened before a restore or a merge has been told already.
  const since = Math.max(meta.restoredAt ?? 0, Date.parse((player && meta.usersSince?.[player.seat]) ?? "") || 0);
  if (!news || news.at < since) return { subject: null, isAtTable: isAtTable(game, userId) };
  const subject = {
    ...news,
    deadline: table.turn?.deadline ?? null,
    names: table.players.flatMap(({ seat, name }) =>
      seat === player.seat ? [] : (name ?? table.reservations[seat]?.name ?? []),
    ),
    userIds: seatedUsers(table).filter((id) => id !== userId),
    winner: table.players.find(({ seat }) => seat === table.winner)?.name ?? null,
    rematchOf: table.rematchOf,
  };
  return { subject, isAtTable: isAtTable(game, userId) };
}

function newsFor(game: LiveGame, player: Player): Pick<NotificationSubject, "kind" | "at"> | null {
  const { table } = game;
  const { status, turn, endedAt, createdAt, winner, rematchOf } = table;
  if (turn?.seat === player.seat) {
    const reminder = dueReminder(table, Date.now());
    return reminder ? { kind: "reminder", at: reminder.dueAt } : { kind: "turn", at: Date.parse(turn.startedAt) };
  }
  if (status === "waiting" && player.status === "open")
    return { kind: rematchOf ? "rematch" : "invitation", at: Date.parse(createdAt) };
  // One who was only invited has no game to hear the end of.
  if (endedAt === null || player.status === "open" || knowsOfEnd(game, player)) return null;
  const kind = winner === null ? "cancelled" : winner === player.seat ? "won" : "lost";
  return { kind, at: Date.parse(endedAt) };
}

/** Enough to reach back past the discard, the resignation and the end to a timeout, with a rematch or rename since. */
const LAST_EVENTS = 8;

/** They gave up their seat or called off their own game, or it ended in the reply that created it. */
function knowsOfEnd(game: LiveGame, { seat, status, userId }: Player): boolean {
  const { table, meta } = game;
  const last = game.eventsBetween(Math.max(0, table.version - LAST_EVENTS)).filter(({ at }) => at === table.endedAt);
  if (status === "resigned")
    return !last.some(
      (event) =>
        (event.type === "turn.timed_out" || (event.type === "player.resigned" && event.byHost)) && event.seat === seat,
    );
  if (table.round > 0 || meta.creator !== userId) return false;
  return table.endedAt === table.createdAt || !last.some(({ type }) => type === "seat.declined");
}
