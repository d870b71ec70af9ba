import { toGame } from "../../../engine/document.js";
import { invitedUsers, seatOfUser, type Table } from "../../../engine/table.js";
import type { PendingAction } from "../../calls.js";
import { userObjectName } from "../../user-object-name.js";
import { type LiveGame, perGame } from "../core/feature.js";
import { isAtTable } from "./notification.js";
import { type Projection, reminderStep, toGameUpdate } from "./projection.js";

/**
 * By user: whether their object has this game flagged as waiting for them. It clears a flag only after asking the game,
 * so until then a new turn needs no call. Without this, a live game makes 7 times the calls and writes 14% more rows.
 */
const flagsOf = perGame(() => new Map<string, "sending" | "flagged">());

/** Each user's list of games, and the games that wait for them. */
export const user: Projection = {
  targets(game) {
    const { app, players, formerUsers, summaryVersion, turn } = game.table;
    if (app === null) return [];
    const former = formerUsers.map(({ userId, seq }) => ({
      name: userObjectName(app, userId),
      // The invitations of a creator who has left still count against their limits.
      upTo: userId === game.meta.creator ? summaryVersion : seq,
    }));
    const present = players.flatMap(({ seat, userId, reservedFor }) => {
      const id = userId ?? reservedFor?.userId;
      if (!id) return [];
      const needsFlag = turn?.seat === seat && flagsOf(game).get(id) !== "flagged";
      const hint = needsFlag ? Math.max(turn.seq, summaryVersion) + reminderStep(game.table) : 0;
      return { name: userObjectName(app, id), upTo: summaryVersion, hint };
    });
    // Someone who left and came back is in both, and the later entry counts.
    return [...former, ...present];
  },

  async send(game, name) {
    const { app, users } = game.table;
    const userId = users.find((one) => userObjectName(app as string, one.userId) === name)?.userId;
    // They have been erased since.
    if (!userId) return;
    const waits = pendingActionOf(game, userId) !== null;
    const flags = flagsOf(game).set(userId, "sending");
    const invited = userId === game.meta.creator ? unansweredIn(game.table) : undefined;
    const update = { ...toGameUpdate(game), userId, since: userFirstSeenAt(game, userId), waits, invited };
    const wantsEveryTurn = await game.services.env.USERS.getByName(name).hear({
      ...update,
      isAtTable: isAtTable(game, userId),
    });
    // If their object asked meanwhile, the entry is gone, and the flag may be too.
    if (waits && !wantsEveryTurn && flags.has(userId)) flags.set(userId, "flagged");
  },

  tombstone: () => ({}),
  sendDeletion: (env, name, deleted) => env.USERS.getByName(name).forget(deleted),
};

/** Answers a user's object that asks whether the game waits for them. It may then clear its flag. */
export function checkFlag(game: LiveGame, userId: string): PendingAction | null {
  flagsOf(game).delete(userId);
  game.runDueTimers();
  const action = pendingActionOf(game, userId);
  return action?.kind === "invitation" ? { ...action, update: toGameUpdate(game) } : action;
}

/** When the game first named a user. A rematch copies their name and id, so it goes by the game that it copied. */
export function userFirstSeenAt({ table, meta }: LiveGame, userId: string): string | undefined {
  const seat = table.players.findIndex(
    (player) => (player.userId ?? table.reservations[player.seat]?.userId) === userId,
  );
  return meta.usersSince?.[seat] ?? table.users.find((one) => one.userId === userId)?.at;
}

function unansweredIn(table: Table): string[] {
  return table.status === "waiting" ? invitedUsers(table) : [];
}

function pendingActionOf({ id, table }: LiveGame, userId: string): PendingAction | null {
  const player = seatOfUser(table, userId);
  if (!player) return null;
  if (table.turn?.seat === player.seat) return { kind: "turn", since: table.turn.startedAt, game: toGame(id, table) };
  const invited = table.status === "waiting" && player.status === "open";
  return invited ? { kind: "invitation", since: table.createdAt, game: toGame(id, table) } : null;
}
