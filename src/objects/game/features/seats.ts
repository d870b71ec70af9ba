import { LIMITS } from "../../../contract/limits.js";
import type { EventOf, Joined, NewPlayer } from "../../../contract/types.js";
import { toGame } from "../../../engine/document.js";
import { NOT_ENOUGH_PLAYERS, reservationDeadline } from "../../../engine/seating.js";
import { activePlayers, invitedUsers, isOver, seatedUsers, seatOfUser } from "../../../engine/table.js";
import { ApiError, apiError } from "../../../platform/api-error.js";
import { json, type Reply } from "../../../platform/calls.js";
import { userOf } from "../../../platform/principals.js";
import { validateNewPlayer } from "../../new-game.js";
import type { UserChecks } from "../../user-checks.js";
import { requireAccess, requireSeatOrHost } from "../auth/caller.js";
import { holderOf, tokenFor } from "../auth/tokens.js";
import { checkingUsers, type UsersToCheck } from "../core/check-users.js";
import type { Feature, GameRequest, LiveGame, ReplyType } from "../core/feature.js";
import { commitAndReply, commitReply, storeAndReply } from "../core/replies.js";
import { presenceOf } from "./presence.js";

/** For a user who joins a game in which they have a seat already. */
const SEAT: ReplyType<{ version: number; seat: number; token: string }> = {
  type: "seat",
  render: (game, { version, seat, token }) =>
    json<Joined>(200, { game: toGame(game.id, game.tableAt(version)), seat, token }),
  belongsTo: null,
};

/** Joining, leaving, starting and cancelling, and invitations that run out. */
export const seats = {
  handlers: {
    joinGame: checkingUsers(validateJoin, joinGame),
    declineSeat,
    removePlayer,
    startGame,
    cancelGame: (request) => commitAndReply(request, { type: "cancel" }),
  },
  records: {},
  replyTypes: [SEAT],
  timer: { dueAt: ({ table }) => reservationDeadline(table), run: declineFirstReservation },
  afterChange: null,
  afterRewrite: null,
  erase: ({ meta, services }, user) => {
    if (meta.creator === user.id) services.store.updateMeta({ creator: undefined });
  },
  rematch: null,
} satisfies Feature;

/** Who joins, and the seat that is reserved for them if there is one. */
function joinerOf({ game, caller, input }: GameRequest<"joinGame">): { player: NewPlayer; seat?: number } {
  const { table, meta } = game;
  if (input.bot) requireAccess(caller, ["host"]);
  const reserved = !input.bot && caller.seat !== null ? table.players[caller.seat]?.reservedFor : null;
  const isRematch = table.rematchOf !== null;
  const ownName = isRematch ? undefined : userOf(caller.principal)?.name;
  // A name that another user chose would become this one's on the leaderboard.
  const reservedName = isRematch || meta.creator === undefined ? reserved?.name : undefined;
  const name = input.name ?? ownName ?? reservedName ?? undefined;
  const named = validateNewPlayer({ ...input, name }, caller.principal);
  return {
    player: { ...named, userId: reserved?.userId ?? named.userId },
    seat: reserved ? (caller.seat as number) : undefined,
  };
}

/** An app's key may seat users who block each other. */
function validateJoin(request: GameRequest<"joinGame">): UsersToCheck {
  const { game, caller } = request;
  const { userId } = joinerOf(request).player;
  if (userId === undefined) return { userIds: [] };
  const blocksApply = game.table.status === "waiting" && caller.principal?.kind !== "app";
  return { userIds: [userId], others: blocksApply ? [...seatedUsers(game.table), ...invitedUsers(game.table)] : [] };
}

function joinGame(request: GameRequest<"joinGame">, users: UserChecks): Reply | Promise<Reply> {
  const { game, caller, call, input, idempotency } = request;
  const { table, meta } = game;
  const { player, seat } = joinerOf(request);
  if (player.userId !== undefined) {
    users.requireNotBanned(player.userId);
    player.name = users.fixedName(player.userId) ?? player.name;
    if (seat !== undefined) player.name ??= users.currentName(player.userId);
  }

  const own = player.userId === undefined ? undefined : seatOfUser(table, player.userId);
  const holder = own?.userId ? holderOf(game, own.seat) : null;
  if (own && holder) {
    const reply = { version: table.version, seat: own.seat, token: tokenFor(meta, holder) };
    return storeAndReply(game, [idempotency], SEAT, reply);
  }

  // Whoever joins a live search is a seeker too, with or without the lobby.
  const search = call.search ?? (meta.liveSearch && !input.bot ? {} : undefined);
  const departed = search ? presenceOf(game).departedSeats() : [];
  const players = game.table.players.filter((one) => !departed.includes(one.seat));
  const blocked = player.userId === undefined ? [] : users.blockedWith(player.userId);
  // A stranger gives way to the invited too. It does not say why, as a block is not announced.
  const company = [...seatedUsers({ players }), ...(own ? [] : invitedUsers(game.table))];
  if (blocked.some((userId) => company.includes(userId)))
    throw apiError("forbidden", "This user cannot join this game. Join another.");
  removeSeekers(game, departed);
  const commit = game.commit(
    { type: "join", player, seat, unasked: caller.principal?.kind === "app" },
    { idempotency },
  );
  if (search) presenceOf(game).addSeeker((commit.events[0] as EventOf<"player.joined">).seat, search.botAfter);
  const reply = commitReply(game, "joinGame", commit);
  for (const userId of blocked) declineFor(game, userId);
  return reply;
}

/** Declines a user's invitation, if it is still unanswered. */
export function declineFor(game: LiveGame, userId: string): void {
  const player = seatOfUser(game.table, userId);
  if (player?.reservedFor && !isOver(game.table)) game.commit({ type: "decline", seat: player.seat });
}

function startGame(request: GameRequest<"startGame">): Reply | Promise<Reply> {
  const { game, caller } = request;
  const departed = (game.meta.liveSearch ? presenceOf(game).departedSeats() : []).filter(
    (seat) => seat !== caller.seat,
  );
  if (departed.length > 0 && activePlayers(game.table).length - departed.length < LIMITS.minSeats)
    throw new ApiError(NOT_ENOUGH_PLAYERS);
  removeSeekers(game, departed);
  return commitAndReply(request, { type: "start" });
}

/** Call it after a request's own checks, as a refusal must change nothing. */
function removeSeekers(game: LiveGame, seats: number[]): void {
  for (const seat of seats) game.commit({ type: "leave", seat });
}

function declineSeat(request: GameRequest<"declineSeat">): Reply | Promise<Reply> {
  const idempotency = request.idempotencyByToken ?? request.idempotency;
  return commitAndReply({ ...request, idempotency }, { type: "decline", seat: request.caller.seat as number });
}

function removePlayer(request: GameRequest<"removePlayer">): Reply | Promise<Reply> {
  const { game, caller, input, idempotencyByToken } = request;
  requireSeatOrHost(caller, input.seat);
  const losesToken = caller.seat !== null && game.table.status === "waiting";
  const idempotency = (losesToken && idempotencyByToken) || request.idempotency;
  const byHost = caller.seat !== input.seat || undefined;
  const isCreator = game.table.players[input.seat]?.userId === game.meta.creator;
  return commitAndReply({ ...request, idempotency }, { type: "leave", seat: input.seat, byHost, isCreator });
}

/** Gives up a user's seat or invitation. If they opened the game, the invitations that they sent close too. */
export function withdraw(game: LiveGame, seat: number | undefined, isCreator: boolean): void {
  if (seat !== undefined && !isOver(game.table)) game.commit({ type: "leave", seat, isCreator });
  while (isCreator && reservationDeadline(game.table) !== null) declineFirstReservation(game);
}

function declineFirstReservation(game: LiveGame): void {
  game.commit({ type: "decline", seat: game.table.players.findIndex(({ reservedFor }) => reservedFor) });
}
