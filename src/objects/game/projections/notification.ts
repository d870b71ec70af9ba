import type { Player } from "../../../contract/types.js";
import { dueReminder } from "../../../engine/reminder.js";
import { seatedUsers, seatOfUser, type Table } from "../../../engine/table.js";
import type { NoticeReply, UserNotice } from "../../calls.js";
import { SILENCE_MS } from "../connections/connections.js";
import type { LiveGame } from "../core/feature.js";

/** Whether a user is connected to the game, by a socket that has not gone silent or by polling. */
export function isAtTable({ table, services: { connections } }: LiveGame, userId: string): boolean {
  const seat = seatOfUser(table, userId)?.seat;
  if (seat === undefined || !connections.online.includes(seat)) return false;
  return (connections.silentAt(seat, Date.parse(table.updatedAt)) ?? Number.POSITIVE_INFINITY) > Date.now();
}

export function noticeFor(game: LiveGame, userId: string): NoticeReply {
  game.runDueTimers();
  const { table } = game;
  const player = seatOfUser(table, userId);
  const subject = player && subjectFor(table, player);
  const notice = subject && {
    ...subject,
    deadline: table.turn?.deadline ?? null,
    names: table.players.flatMap(({ seat, name }) => (seat === player.seat ? [] : (name ?? []))),
    userIds: seatedUsers(table).filter((id) => id !== userId),
    winner: table.players.find(({ seat }) => seat === table.winner)?.name ?? null,
    rematchOf: table.rematchOf,
  };
  return {
    notice: notice ?? null,
    isAtTable: isAtTable(game, userId),
    askAgainAt: Date.parse(table.updatedAt) + SILENCE_MS,
  };
}

function subjectFor(table: Table, player: Player): Pick<UserNotice, "kind" | "at"> | null {
  const { status, turn, endedAt, createdAt, winner, rematchOf } = table;
  if (turn?.seat === player.seat) {
    const reminder = dueReminder(table, Date.now());
    return reminder ? { kind: "reminder", at: reminder.dueAt } : { kind: "turn", at: Date.parse(turn.startedAt) };
  }
  if (status === "waiting" && player.status === "open")
    return { kind: rematchOf ? "rematch" : "invitation", at: Date.parse(createdAt) };
  // One who was only invited has no game to hear the end of.
  if (endedAt === null || player.status === "open") return null;
  const kind = winner === null ? "cancelled" : winner === player.seat ? "won" : "lost";
  return { kind, at: Date.parse(endedAt) };
}
