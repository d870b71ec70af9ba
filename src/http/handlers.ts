import { version } from "../../package.json";
import type { OperationId } from "../contract/operations/index.js";
import { OPERATIONS } from "../contract/operations/index.js";
import { namesGame, type Operation } from "../contract/operations/operation.js";
import type { Health } from "../contract/types.js";
import { GAME_ID } from "../contract/vocabulary.js";
import type { GameOperation } from "../objects/calls.js";
import { ApiError, GAME_NOT_FOUND } from "../platform/api-error.js";
import { json } from "../platform/calls.js";
import { settingsOf } from "../platform/settings.js";
import { principalForApp, requireMayCreate, requireRole } from "./access.js";
import { getAppWebhook, retryAppWebhook, testAppWebhook } from "./app-webhook.js";
import { createGuest, getStats, listApps, listGames, listUsers } from "./apps.js";
import { findKey, readCredentials } from "./credentials.js";
import type { Context, Handler } from "./env.js";
import { listAppEvents } from "./feed.js";
import { createGame, exportGame, forward, getGame, getText, playMove, rematchGame, restoreBackup } from "./games.js";
import { findByCode, getJoinCode } from "./join-codes.js";
import { clearingLeaderboardCache, getLeaderboard } from "./leaderboard.js";
import { findMatch, listLobbyGames } from "./lobbies.js";
import { mergeGuest } from "./merge.js";
import { banUser, blockUser, listBlocks, renameUser, unbanUser, unblockUser } from "./moderation.js";
import { getOEmbed } from "./oembed.js";
import { openSocket, poll } from "./polls.js";
import { addPushSubscription, listPushSubscriptions, removePushSubscription } from "./push.js";
import { enforceRateLimit } from "./rate-limit.js";
import { readInput, readKey } from "./read-request.js";
import { respond } from "./responses.js";
import { mayExist } from "./stored.js";
import { streamEvents } from "./stream.js";
import { listUserBackups, restoreUserBackup } from "./user-backups.js";
import { createUserToken, eraseUser, getUser, listUserGames, listUserInvitations, listUserTurns } from "./users.js";

type Handlers<Ids extends OperationId> = { [Id in Ids]: Handler<Id> };

/** An operation on a game needs an entry only if the Worker does more than pass it on. */
const HANDLERS: Handlers<Exclude<OperationId, GameOperation>> & Partial<Handlers<GameOperation>> = {
  createGame,
  getGame,
  getText,
  rematchGame,
  restoreBackup,
  exportGame,
  playMove,
  listEvents: poll,
  getTurn: poll,
  streamEvents,
  openSocket,
  getJoinCode,
  findByCode,
  listLobbyGames,
  findMatch,
  createUserToken,
  getUser,
  eraseUser: clearingLeaderboardCache(eraseUser),
  listApps,
  listUserGames,
  listUserInvitations,
  listUserTurns,
  addPushSubscription,
  listPushSubscriptions,
  removePushSubscription,
  mergeGuest: clearingLeaderboardCache(mergeGuest),
  renameUser: clearingLeaderboardCache(renameUser),
  banUser: clearingLeaderboardCache(banUser),
  unbanUser: clearingLeaderboardCache(unbanUser),
  blockUser,
  unblockUser,
  listBlocks,
  listUsers,
  listUserBackups,
  restoreUserBackup,
  createGuest,
  listGames,
  listAppEvents,
  getStats,
  getAppWebhook,
  retryAppWebhook,
  testAppWebhook,
  getLeaderboard,
  getHealth: async (_call, { env }) =>
    respond(
      json<Health>(200, {
        status: "ok",
        version,
        time: new Date(Date.now()).toISOString(),
        anonymousGames: settingsOf(env).anonymousGames,
        pushKey: (await settingsOf(env).vapid?.publicKey()) ?? null,
      }),
    ),
  getOEmbed,
};

/** What every operation goes through before its handler. */
export async function handle<Id extends OperationId>(op: Id, context: Context): Promise<Response> {
  const operation = OPERATIONS[op];
  const { env, req } = context;
  const settings = settingsOf(env);
  const onGame = namesGame(operation);

  const known = findKey(req.raw, settings);
  const trusted = known !== undefined;
  const limited = settings.rateLimits && (await enforceRateLimit(req.raw, env, trusted, "request"));
  const credentials = await readCredentials(req.raw, settings, known, onGame);
  if (operation.access.includes("opener")) requireMayCreate(credentials, req.raw, settings);
  else if (workerChecksAccess(operation)) requireRole(operation.access, credentials, req.param());
  if (operation.makesGame) await enforceRateLimit(req.raw, env, trusted, "game");

  const input = await readInput(op, context);
  const key = readKey(req.raw, operation);
  const gameId = onGame ? (req.param("id") as string) : "";
  // A restore may bring a game that was never here.
  if (onGame && !(op === "restoreBackup" ? GAME_ID.test(gameId) : await mayExist(env, gameId)))
    throw new ApiError(GAME_NOT_FOUND);

  const { token, origin } = credentials;
  const namedApp = operation.query && "app" in operation.query.shape ? (input as { app?: string }).app : undefined;
  const principal = principalForApp(namedApp, credentials.principal);
  const handler = (operation.target === "game" ? (HANDLERS[op] ?? forward) : HANDLERS[op]) as Handler<Id>;
  return handler({ op, gameId, input, token, principal, origin, key, limited, trusted }, context, credentials);
}

/** Only a game knows its seats and its host, so it checks every role but the admin's. */
function workerChecksAccess({ target, access }: Operation): boolean {
  return target === "game" ? access.includes("admin") : !access.includes("anyone");
}
