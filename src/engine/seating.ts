// The commands of a game that waits.

import { LIMITS } from "../contract/limits.js";
import type { Fault, NewPlayer } from "../contract/types.js";
import type { Draft } from "./draft.js";
import { startGame } from "./rounds.js";
import type { Table } from "./table.js";
import { activePlayers, openSeats, seatOfUser } from "./table.js";

export function seatFault(detail: string): Fault {
  return { code: "invalid_request", detail, errors: [{ parameter: "seat", detail }] };
}

export const NOT_ENOUGH_PLAYERS: Fault = {
  code: "not_enough_players",
  detail: "A game needs two players. Seat another person or a bot first.",
};

const STARTED: Fault = {
  code: "game_already_started",
  detail: "The game is already under way. Read it to see whose turn it is.",
};

export interface JoinCommand {
  type: "join";
  player: NewPlayer;
  /** It must be open. Without it the user's reserved seat is taken, or the lowest that is free. */
  seat?: number;
  /** Someone else seats this user. */
  unasked?: boolean;
}

/** Before the start the seat opens again; after it, the player resigns. */
export interface LeaveCommand {
  type: "leave";
  seat: number;
  byHost?: true;
  /** A user who opened the game. Before the start it is cancelled if they leave no other person seated. */
  isCreator?: boolean;
}

export function join(
  draft: Draft,
  { player: { name, bot, entropy, userId }, seat: wanted, unasked }: JoinCommand,
): Fault | null {
  const { table } = draft;
  if (table.status !== "waiting") {
    return { code: "game_already_started", detail: "No seat is open any more. Watch this game, or join another." };
  }
  if (table.joins >= LIMITS.joins) {
    return { code: "limit_reached", detail: `A game takes ${LIMITS.joins} joins. Start it, or create a new one.` };
  }
  const open = openSeats(table);
  const own = userId === undefined ? undefined : seatOfUser(table, userId);
  if (own && own.status !== "open") return seatFault(`This user has seat ${own.seat} already.`);
  const seat = wanted ?? (own ?? open.find(({ reservedFor }) => !reservedFor))?.seat;
  if (seat === undefined) {
    return {
      code: "seat_reserved",
      detail: "Every open seat is kept for someone else. Watch this game, or join another.",
    };
  }
  if (!open.some((player) => player.seat === seat)) return seatFault(`Seat ${seat} is not open. Choose another.`);

  const shownName = name ?? (bot ? `Bot ${seat + 1}` : `Player ${seat + 1}`);
  const player = { seat, name: shownName, bot: bot ?? null, entropy: entropy ?? null };
  const user = userId !== undefined && { userId, ...(unasked && { unasked }) };
  draft.emit({ type: "player.joined", ...player, ...user });
  if (open.length === 1) startGame(draft);
  return null;
}

export function start(draft: Draft): Fault | null {
  if (draft.table.status !== "waiting") return STARTED;
  if (activePlayers(draft.table).length < LIMITS.minSeats) return NOT_ENOUGH_PLAYERS;
  startGame(draft);
  return null;
}

export function decline(draft: Draft, seat: number): Fault | null {
  if (draft.table.status !== "waiting") return STARTED;
  if (!draft.table.players[seat]?.reservedFor) return seatFault(`Seat ${seat} is not reserved.`);
  closeSeat(draft, seat);
  return null;
}

/** A seat that was kept for its player is not handed to a stranger. */
export function leaveSeat(draft: Draft, { seat, byHost, isCreator }: LeaveCommand): void {
  draft.emit({ type: "player.left", seat, ...(byHost && { byHost }) });
  if (draft.table.reservations[seat]) closeSeat(draft, seat);
  else if (isCreator && activePlayers(draft.table).every(({ bot }) => bot))
    draft.emit({ type: "game.cancelled", seed: draft.seed });
}

/** When the seats that are still reserved are declined, or null if there are none. */
export function reservationDeadline({ status, players, createdAt, inviteExpiresIn }: Table): number | null {
  if (status !== "waiting" || !players.some(({ reservedFor }) => reservedFor)) return null;
  return Date.parse(createdAt) + inviteExpiresIn * 1000;
}

function closeSeat(draft: Draft, seat: number): void {
  draft.emit({ type: "seat.declined", seat });
  const possible = draft.table.players.filter(({ status }) => status !== "closed");
  if (possible.length < LIMITS.minSeats || possible.every(({ bot }) => bot)) {
    draft.emit({ type: "game.cancelled", seed: draft.seed });
  } else if (openSeats(draft.table).length === 0) startGame(draft);
}
