// The calls between the Worker and the objects, and between objects. Old and new code call each other during a deploy,
// so these method and field names never change. In every object, `hear` is "upsert this game" and `forget` is "this
// game was deleted". Both are idempotent, and may arrive in any order.

import type { InputOf, OperationFor, OperationId, PartOf } from "../contract/operations/index.js";
import { isRead } from "../contract/operations/index.js";
import type { PushState } from "../contract/push.js";
import type {
  FailingGame,
  FeedEvent,
  Game,
  JoinCode,
  Stats,
  Summary,
  User,
  UserBackup,
  WebhookHealth,
} from "../contract/types.js";
import type { RematchSource } from "../engine/rematch.js";
import type { CallResult, Fetchable, Namespace, Reply } from "../platform/calls.js";
import { callWithRetry, openListener, unwrapReply } from "../platform/calls.js";
import type { Principal } from "../platform/principals.js";
import type { Variables } from "../platform/settings.js";
import type { NotificationKind } from "../words/notification.js";

export type GameOperation = OperationFor<"game">;

export interface Call<Id extends OperationId = GameOperation> {
  op: Id;
  /** Empty on a route that names no game. */
  gameId: string;
  input: InputOf<Id>;
  token?: string;
  principal?: Principal;
  /** The page that it came from, unless that is the API's own. */
  origin?: string;
  key?: string;
  /** Rate limits apply to this caller. */
  limited?: boolean;
  /** It came with a valid API key, which lifts the limits on deliveries. */
  trusted?: boolean;
  /** For a socket: names that key. */
  keyId?: string;
  /** From `If-Match`: the versions at which a move may be played. */
  ifMatch?: number[];
  /** The same header's tags, which also tell apart two games that had one id. */
  etags?: string[];
  /** For a stream: the caller takes a long backlog in pages. */
  paged?: true;
  /** Set by a lobby: the `listingKey` that it has for the game. A game with another answers 404. */
  listing?: string;
  /** With `listing`, on a join: a live search, and the seconds after which it takes bots. */
  search?: { botAfter?: number };
}

/** Opens a rematch. Each feature of a game may add fields of its own. */
export interface RematchRequest extends RematchSource {
  id: string;
  tokenKey: string;
  /** Who holds each seat's token in the game before. */
  holders: { seat: number; name: string; label: string }[];
  trusted?: boolean;
  metadata?: Record<string, string>;
}

/** The latest replacement of one token. A token is an HMAC of its label. */
export interface TokenReplacement {
  /** -1 for the host token, and -2 for the watch token. */
  seat: number;
  /** Rises with each replacement in the game. */
  serial: number;
  /** The serial of the host's last replacement for this seat, or 0. It stands for `hostAt` in release 1.1. */
  hostSerial: number;
  /** When it was made, in whichever game that was. Release 1.1 leaves out this and the next two. */
  at?: number;
  /** When the host last replaced this token, or 0. */
  hostAt?: number;
  /** The label of the host token that did so, unless it was a key. */
  hostLabel?: string;
  label: string;
  /** The last few labels before it. */
  earlier: string[];
}

/** A game that was deleted. */
export interface DeletedGame {
  id: string;
  instance: string;
  commitment: string;
  /** A restore has put another copy in its place. */
  isReplaced?: boolean;
  /** For its rematch, if a replaced token has not reached that yet. */
  handover?: PendingReplacements;
  /** For its app's feed: the events that have not reached that yet, and the deletion. */
  feed?: FeedBatch;
}

/** A game's events for its app's feed. A batch may repeat events of earlier ones, and never skips one. */
export interface FeedBatch {
  gameId: string;
  instance: string;
  metadata: Record<string, string>;
  /** The game's version when the batch was made. */
  version: number;
  /** How long to keep them. */
  days: number;
  entries: FeedEntry[];
}

export type FeedEntry = Pick<FeedEvent, "type" | "timestamp"> &
  Pick<FeedEvent["data"], "seq" | "seat" | "userId"> & {
    /** When the game first named that user. */
    since?: string;
  };

/** How a game's deliveries to its app's webhook go. */
export interface HealthUpdate {
  app: string;
  instance: string;
  version: number;
  /** The `receiverDigest` of the webhook as the game has it. */
  receiver: string;
  /** Null once they succeed. */
  failing: FailingGame | null;
}

export type FeedQuery = Omit<PartOf<"listAppEvents", "query">, "wait">;

export interface PendingReplacements {
  /** The rematch, and the ids that its own rematches have if there are any. */
  rematchIds: string[];
  replacements: TokenReplacement[];
}

/** A game's latest state, for the lists. */
export interface GameUpdate {
  /** Tells apart games that had the same id one after another. */
  instance: string;
  /** Of the last event that changed the summary. */
  version: number;
  summary: Summary;
  /** It adds to the totals and the leaderboard. */
  counts: boolean;
}

export interface UserGameUpdate extends GameUpdate {
  userId: string;
  /** When the game, or one that it is a rematch of, first named them. Release 1.1 leaves it out. */
  since?: string;
  /** The game waits for this user's move or answer. */
  waits: boolean;
  /** For the user who opened the game: whose answers it still waits for. */
  invited?: string[];
  /** They are connected to the game. */
  isAtTable?: boolean;
}

/** What a game has to tell a user now, by Web Push. */
export interface NotificationSubject {
  kind: NotificationKind;
  /** When it happened. */
  at: number;
  /** When the turn runs out. */
  deadline: string | null;
  /** The other players. */
  names: string[];
  userIds: string[];
  winner: string | null;
  rematchOf: string | null;
}

export interface SubjectReply {
  subject: NotificationSubject | null;
  isAtTable: boolean;
}

export type StoredPushSubscription = PushState["subscriptions"][number];

/** Why and since when a game waits for a user. */
export interface PendingAction {
  kind: "turn" | "invitation";
  since: string;
  game: Game;
  /** With an invitation: the game's latest update. */
  update?: GameUpdate;
}

/** A row of a list, with its sort keys. `news` is a `GameUpdate` as JSON. */
export type ListEntry = { instance: string; created: number; news: string };

export type SummaryQuery = Omit<PartOf<"listGames", "query">, "userId">;

export type InvitationQuery = PartOf<"listUserInvitations", "query">;

export interface TurnsQuery {
  userId: string;
  cursor?: string;
}

/** What an app has decided about a user. `userId` is kept only beside a name, so an erased user's ban holds no id. */
export type Moderation = UserBackup["moderation"];

export interface Profile {
  name: string | null;
  erasing: boolean;
  /** Left out for a user who was never renamed or banned. */
  moderation?: Moderation;
}

/** The user who takes over a guest's games, with the name in their token, and when they asked. */
export interface Merge {
  userId: string;
  name: string | null;
  at: string;
}

/** What a user's object asks of one of their games. */
export interface UserChange {
  name?: string;
  /** Give up their seat or invitation, and the invitations that they sent. */
  withdraw?: true;
  /** Decline their invitation, if it is still unanswered. */
  decline?: true;
  mergeInto?: Merge;
}

/** A game's reply with its join code. The Worker, which knows our address, puts `url` in place of `app`. */
export type GameCode = Omit<JoinCode, "url"> & Pick<Game, "app">;

export type KnownGame = Pick<GameUpdate, "instance" | "version">;

export type MatchCaller = Pick<Call, "principal" | "trusted">;

export interface GameCalls {
  /**
   * Takes every trace of a user out of the game. Doing it again changes nothing. With `known`, it leaves a seat that
   * they have taken since that version, so a late call cannot undo a fresh start.
   */
  eraseUser(userId: string, known?: KnownGame): Promise<CallResult>;
  /** Doing it again changes nothing. The reply has a `version` if the game does not name the user any more. */
  changeUser(userId: string, change: UserChange, known: KnownGame): Promise<CallResult>;
  /** Asked by a user's object about each game that it has flagged. */
  waitsFor(userId: string): Promise<PendingAction | null>;
  /** Asked by a user's object just before it sends a push message. Null if there is no such game. */
  notificationFor(userId: string): Promise<SubjectReply | null>;
  /** Asked by the app's directory. False if this instance of the game has nothing to retry. */
  retryAppWebhook(instance: string): Promise<boolean>;
  /** Any operation of the API whose target is a game. */
  call(call: Call): Promise<CallResult>;
  /** The document, if this is the game's join code and still works. */
  readByCode(code: string): Promise<CallResult>;
  /** `body` is a backup as it was sent. */
  restore(gameId: string, body: Uint8Array): Promise<CallResult>;
  /** Becomes the rematch of another game, unless it already is, and gives its document. */
  inherit(from: RematchRequest): Promise<CallResult>;
  /**
   * Seats the player for whom a seat of this rematch is still reserved, and gives its document. If one of `blocked`
   * sits there, the seat is declined.
   */
  accept(seat: number | null, blocked?: string[]): Promise<CallResult>;
  /** Applies tokens that were replaced in a game before this one. The reply is a 404 if this game was deleted. */
  follow(replacements: TokenReplacement[], hops?: number): Promise<CallResult>;
}

export interface LobbyCalls {
  /** A `live` search stays listed for as long as it waits. A game that was restored after it closed is listed again. */
  hear(game: Game, live?: boolean, restoredAt?: number): Promise<void>;
  forget(deleted: DeletedGame): Promise<void>;
  page(input: InputOf<"listLobbyGames">): Promise<CallResult>;
  match(input: InputOf<"findMatch">, key: string, caller?: MatchCaller): Promise<CallResult>;
}

export interface UserCalls {
  /** True if the user has push subscriptions, and so must hear of every turn. */
  hear(update: UserGameUpdate): Promise<boolean>;
  forget(deleted: DeletedGame): Promise<void>;
  page(query: SummaryQuery, withMetadata: boolean): Promise<CallResult>;
  invitations(userId: string, query: InvitationQuery, withMetadata: boolean): Promise<CallResult>;
  /** Counts a new game's invitations against this user's limits, or refuses them. */
  addInvitations(gameId: string, invitees: string[]): Promise<CallResult>;
  turns(query: TurnsQuery): Promise<CallResult>;
  profile(userId: string): Promise<Profile>;
  /** Stores the decision, and a job for each game that it changes. */
  moderate(app: string, userId: string, decision: Partial<Pick<Moderation, "name" | "banned">>): Promise<void>;
  /** Takes a backup's decision if that is the later. */
  restoreModeration(app: string, key: string, moderation: Moderation): Promise<void>;
  pushSubscriptions(): Promise<StoredPushSubscription[]>;
  addPushSubscriptions(
    app: string,
    userId: string,
    added: StoredPushSubscription[],
    overLimit: "refuse" | "skip",
  ): Promise<CallResult>;
  removePushSubscriptions(ids: string[]): Promise<void>;
  /** Takes a backup's subscriptions if those are the later. */
  restorePush(app: string, key: string, push: PushState): Promise<void>;
  /** Declines the user's invitations to games in which the other sits. */
  declineFrom(userId: string, otherId: string): Promise<void>;
  /** On a guest's object. It stores the job, which goes on by itself. */
  merge(guestId: string, into: Merge): Promise<void>;
  /** Stores the job, which goes on by itself. */
  erase(userId: string): Promise<void>;
}

export interface DirectoryCalls {
  hear(update: GameUpdate): Promise<void>;
  forget(deleted: DeletedGame): Promise<void>;
  /** A page's worth and one more. */
  entries(query: SummaryQuery): Promise<ListEntry[]>;
  leaderboard(query: PartOf<"getLeaderboard", "query">): Promise<CallResult>;
  totals(userId: string): Promise<Pick<User, "played" | "won" | "rank">>;
  users(input: InputOf<"listUsers">): Promise<CallResult>;
  /** `key` is the digest of the user's id. The later decision wins. */
  noteModeration(key: string, moderation: Moderation): Promise<void>;
  /** A copy for backups. The later one wins. */
  notePush(key: string, push: PushState): Promise<void>;
  block(userId: string, otherId: string): Promise<CallResult>;
  unblock(userId: string, otherId: string): Promise<void>;
  blocks(userId: string, query: PartOf<"listBlocks", "query">): Promise<CallResult>;
  /** Each block between two of these users. */
  blocksAmong(userIds: string[]): Promise<[string, string][]>;
  mergeBlocks(guestId: string, userId: string): Promise<CallResult>;
  eraseBlocks(userId: string): Promise<void>;
  noteWebhookHealth(update: HealthUpdate): Promise<void>;
  failingGames(query: PartOf<"getAppWebhook", "query">): Promise<Omit<WebhookHealth, "url">>;
  /** Stores the job, which goes on by itself. */
  retryFailingGames(): Promise<void>;
  stats(days?: number): Promise<Stats>;
  appendToFeed(batch: FeedBatch): Promise<void>;
  feedPage(query: FeedQuery): Promise<CallResult>;
  /** Gives a user's events in the feed to the user whom they were merged into, or with null to nobody. */
  replaceInFeed(app: string, userId: string, mergedInto: string | null): Promise<void>;
  /** False if another game has the code, or lately had it. */
  claimCode(code: string, gameId: string, expiresAt: number): Promise<boolean>;
  gameOfCode(code: string): Promise<string | null>;
  userBackups(input: InputOf<"listUserBackups">): Promise<CallResult>;
  /** `body` is a user's backup as it was sent. It restores the blocks, and replies with the `Moderation` and any `push`. */
  restoreUser(app: string, key: string, body: Uint8Array): Promise<CallResult>;
}

export interface ObjectEnv extends Variables {
  GAMES: Namespace<GameCalls & Fetchable>;
  LOBBIES: Namespace<LobbyCalls>;
  USERS: Namespace<UserCalls & Fetchable>;
  DIRECTORIES: Namespace<DirectoryCalls & Fetchable>;
}

/** Games with no app are spread by their id's first digit, so that no one object sees every create. No app's id has a dot. */
export const APPLESS_DIRECTORIES = [..."0123456789abcdef"].map((digit) => `.${digit}`);
export const directoryObjectName = (app: string | null | undefined, gameId: string): string => app ?? `.${gameId[0]}`;

/** Join codes are spread by their first character. They use directories, so a Worker that mounts us needs no new class. */
export const codeDirectoryName = (code: string): string => `.codes.${code[0]}`;

/** No app's id and no lobby's name holds a slash, so apps share no lobby. */
export const lobbyObjectName = (app: string | null | undefined, lobby: string): string =>
  app ? `${app}/${lobby}` : lobby;

export async function callGame<Id extends GameOperation>(env: ObjectEnv, call: Call<Id>): Promise<Reply> {
  const idempotent = call.key !== undefined || isRead(call.op);
  return unwrapReply(await callWithRetry(env.GAMES, call.gameId, (game) => game.call(call), idempotent));
}

export function listenToGame<Id extends GameOperation>(env: ObjectEnv, call: Call<Id>): Promise<WebSocket | Reply> {
  return openListener(env.GAMES, call.gameId, call);
}

/** Higher than any real version, so that nothing later can override it. */
export const FINAL_VERSION = Number.MAX_SAFE_INTEGER;
