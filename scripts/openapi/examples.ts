// Every example comes from one short game that the engine really plays.

import type * as z from "zod";
import { version } from "../../package.json";
import { FoundGame, JoinCode, Replacing, WatchToken } from "../../src/contract/access.js";
import { ChatMessage, ChatPage, NewChatMessage } from "../../src/contract/chat.js";
import { FeedPage } from "../../src/contract/feed.js";
import { Game } from "../../src/contract/game.js";
import { Move } from "../../src/contract/moves.js";
import {
  AppList,
  Backup,
  HostToken,
  Restored,
  Stats,
  UserBackup,
  UserBackupPage,
} from "../../src/contract/operating.js";
import type { OperationId } from "../../src/contract/operations/index.js";
import { AddedPushSubscription, NewPushSubscription, PushSubscriptionList } from "../../src/contract/push.js";
import {
  Change,
  CreatedGame,
  EventPage,
  GameExport,
  GamePage,
  Health,
  Joined,
  Matched,
  OEmbed,
  Rematch,
  SeatToken,
} from "../../src/contract/replies.js";
import {
  GuestMerge,
  MatchRequest,
  NewGame,
  NewGuest,
  NewName,
  NewPlayer,
  NewUserToken,
  UserName,
} from "../../src/contract/requests.js";
import { ServerMessage } from "../../src/contract/socket.js";
import type * as Api from "../../src/contract/types.js";
import {
  BlockPage,
  Guest,
  Leaderboard,
  SummaryPage,
  Turns,
  User,
  UserPage,
  UserToken,
} from "../../src/contract/users.js";
import {
  AddedWebhook,
  Deletion,
  NewWebhook,
  Reminder,
  TestDelivery,
  Webhook,
  WebhookHealth,
  WebhookList,
  WebhookRetry,
  WebhookTestResult,
} from "../../src/contract/webhooks.js";
import { toSummary } from "../../src/engine/document.js";
import { type Command, createGame, type Decision, decide, fold, toGame } from "../../src/engine/index.js";
import { createRematch } from "../../src/engine/rematch.js";
import { sha256Hex } from "../../src/engine/sha256.js";
import { gameText } from "../../src/words/game-text.js";
import { LANGUAGES } from "../../src/words/languages.js";

const NOW = Date.parse("2026-01-01T10:00:00Z");
const hex = (label: string): string => sha256Hex(label).slice(0, 32);

export const GAME_ID = hex("game");
const CODE = "K7QM-2XHD";
const CODE_URL = `https://trash.example.com/j/${CODE}`;
const HOST_TOKEN = `host_${hex("host")}`;
const seatToken = (seat: number, label = ""): string => `seat${seat}_${hex(`${seat}${label}`)}`;

type Step = Extract<Decision, { ok: true }>;

function accepted(decision: Decision): Step {
  if (!decision.ok) throw new Error(decision.fault.detail);
  return decision;
}

const after = ({ state }: Step, command: Command): Step =>
  accepted(decide(state, command, Date.parse(state.table.updatedAt) + 4000));

const gameOf = ({ state }: Step, id = GAME_ID): Api.Game => toGame(id, state.table);
const changeOf = (step: Step): Api.Change => ({ game: gameOf(step), events: step.events });

const rules = { rowSize: 3, rowsToWin: 1 };
const NEW_GAME: Api.NewGame = { players: [{ name: "Ana" }, { bot: "normal" }], rules };
const NEW_PLAYER = { name: "Bo", entropy: "any text I like" };
const MOVE: Api.Move = { type: "draw", from: "stock" };

const created = accepted(createGame(NEW_GAME, sha256Hex("seed"), NOW));
const timed = accepted(
  createGame({ ...NEW_GAME, timer: { seconds: 3600, remindBefore: 600 } }, sha256Hex("seed"), NOW),
);
const drawn = after(created, { type: "move", seat: 0, move: MOVE });
const resigned = after(created, { type: "leave", seat: 0 });
const cancelled = after(created, { type: "cancel" });
const rematched = accepted(
  createRematch({ ...resigned.state.table, rematchOf: GAME_ID }, sha256Hex("again"), NOW + 60_000),
);
const REMATCH_ID = hex("rematch");

const waiting = accepted(
  createGame({ players: [{ name: "Ana" }], seats: 3, rules, lobby: "my-site" }, sha256Hex("other"), NOW),
);
const joined = after(waiting, { type: "join", player: NEW_PLAYER });
const started = after(joined, { type: "start" });

const NEW_WEBHOOK = { url: "https://example.com/trash", metadata: { user: "42" } };
const WEBHOOK: Api.Webhook = {
  id: `wh_${hex("webhook")}`,
  ...NEW_WEBHOOK,
  events: ["turn.started", "game.finished", "game.cancelled"],
  seat: 0,
  status: "active",
  pending: 1,
  lastAttempt: null,
  nextAttemptAt: null,
};
export const PATH_EXAMPLES: Record<string, unknown> = {
  seat: 0,
  webhookId: WEBHOOK.id,
  messageId: 1,
  subscriptionId: `push_${hex("push")}`,
  code: CODE,
  lobby: "my-site",
  userId: "42",
  otherId: "43",
  key: hex("user"),
  app: "local",
};
const SECRET = `whsec_${btoa("an example, not a secret")}`;

const turnStarted = created.events.at(-1) as Api.GameEvent;
export const DELIVERY: Api.Delivery = {
  type: turnStarted.type,
  timestamp: turnStarted.at,
  data: {
    gameId: GAME_ID,
    event: turnStarted,
    game: toGame(GAME_ID, fold(created.events)),
    metadata: WEBHOOK.metadata,
  },
};

const USER_TOKEN = { token: "header.claims.signature", expiresAt: new Date(NOW + 3_600_000).toISOString() };
const USERS = [
  { name: "Ana", userId: "42" },
  { name: "Bo", userId: "43" },
];
const USER: Api.User = { id: "42", app: "my-site", name: "Ana", banned: false, played: 12, won: 7, rank: 1 };
const USER_BACKUP: Api.UserBackup = {
  format: 1,
  app: "local",
  key: hex("user"),
  moderation: { userId: null, name: null, banned: true, changedAt: NOW },
  blocks: [{ key: hex("other user"), userId: "43", createdAt: NOW }],
  blocksChangedAt: NOW,
  checksum: hex("checksum"),
};
const inApp = accepted(createGame({ players: USERS, rules, awayAfter: 60 }, sha256Hex("app"), NOW, "my-site"));
const invited = accepted(createGame({ players: USERS, invite: ["44"], rules }, sha256Hex("app"), NOW, "my-site"));
const SAID: Api.ChatMessage = {
  id: 1,
  at: turnStarted.at,
  seat: 0,
  name: "Ana",
  userId: null,
  reaction: "nice",
  text: null,
};
const away = after(inApp, { type: "away", seat: 0 });
const secondSeat = { game: gameOf(joined), seat: 1, token: seatToken(1) };

/** An example of each shape that is a request's or a reply's whole body. */
const BY_SHAPE = new Map<z.ZodType, unknown>([
  example(NewPlayer, NEW_PLAYER),
  example(NewWebhook, NEW_WEBHOOK),
  example(WebhookRetry, { after: 0 }),
  example(MatchRequest, { ...NEW_PLAYER, seats: 3, rules }),
  example(CreatedGame, { game: gameOf(created), hostToken: HOST_TOKEN, seats: [{ seat: 0, token: seatToken(0) }] }),
  example(Game, gameOf(created)),
  example(Change, changeOf(drawn)),
  example(Rematch, { game: gameOf(rematched, REMATCH_ID) }),
  example(GameExport, { format: 1, id: GAME_ID, events: [...created.events, ...resigned.events] }),
  example(Joined, secondSeat),
  example(Matched, secondSeat),
  example(SeatToken, { seat: 0, token: seatToken(0, "new") }),
  example(EventPage, { events: drawn.events, version: gameOf(drawn).version, hasMore: false }),
  example(ServerMessage, { type: "hello", game: gameOf(created), events: [], seat: 0, online: [0] }),
  example(AddedWebhook, { ...WEBHOOK, secret: SECRET }),
  example(WebhookList, { webhooks: [WEBHOOK] }),
  example(Webhook, WEBHOOK),
  example(WebhookHealth, {
    url: WEBHOOK.url,
    failing: 1,
    games: [
      {
        gameId: GAME_ID,
        status: "active",
        pending: 2,
        lastAttempt: { at: turnStarted.at, status: 500, error: "The receiver answered 500. Only a 2xx counts." },
      },
    ],
    nextCursor: null,
  }),
  example(WebhookTestResult, { ok: true, status: 200, ms: 48, error: null }),
  example(Reminder, {
    type: "turn.expiring",
    timestamp: new Date(NOW + 3_000_000).toISOString(),
    data: {
      ...DELIVERY.data,
      event: { type: "turn.expiring", seat: 0, deadline: new Date(NOW + 3_600_000).toISOString() },
      game: gameOf(timed),
    },
  }),
  example(TestDelivery, { type: "webhook.test", timestamp: turnStarted.at, data: { app: "my-site" } }),
  example(GamePage, { games: [gameOf(waiting)], nextCursor: null }),
  example(Health, { status: "ok", version, time: turnStarted.at, anonymousGames: true, pushKey: null }),
  example(NewChatMessage, { reaction: "nice" }),
  example(ChatMessage, SAID),
  example(ChatPage, { messages: [SAID] }),
  example(NewUserToken, { name: "Ana" }),
  example(NewName, { name: "Guest 7" }),
  example(Replacing, { replace: false }),
  example(WatchToken, { token: `watch_${hex("watch")}` }),
  example(JoinCode, { code: CODE, url: CODE_URL, expiresAt: new Date(NOW + 86_400_000).toISOString() }),
  example(FoundGame, { game: gameOf(waiting), url: CODE_URL }),
  example(HostToken, { token: HOST_TOKEN }),
  example(AppList, { apps: [{ id: "my-site", feedEvents: ["game.finished"], hasWebhook: true }], admin: false }),
  example(Backup, {
    format: 1,
    id: GAME_ID,
    log: [{ version: 6, events: "[…]", key: null, request: null, base: 0 }],
    records: [{ name: "meta", value: "{…}" }],
    checksum: sha256Hex("backup"),
  }),
  example(Stats, { waiting: 2, playing: 14, days: [{ date: "2026-01-01", created: 40, finished: 31, cancelled: 3 }] }),
  example(Restored, { id: GAME_ID, version: 6 }),
  example(NewGuest, { name: "Ana" }),
  example(UserToken, USER_TOKEN),
  example(Guest, { userId: `guest_${hex("guest")}`, ...USER_TOKEN }),
  example(User, USER),
  example(UserPage, { users: [USER], nextCursor: null }),
  example(NewPushSubscription, {
    endpoint: "https://push.example.com/send/5f0c8f0e",
    keys: {
      p256dh: "BMbXLBI6NLq7BQ5wiEB4aT9tmqjvz_unF5FHQirw97Hk8MbHWjZ4l2ZjSHJaw6vYMOxFrk9ItEI3MnpfwpYCrMM",
      auth: "YW4gZXhhbXBsZSBvbmx5Lg",
    },
    lang: "en",
  }),
  example(AddedPushSubscription, { id: `push_${hex("push")}` }),
  example(PushSubscriptionList, { subscriptions: [{ id: `push_${hex("push")}`, createdAt: turnStarted.at }] }),
  example(UserName, { name: "Player 7" }),
  example(GuestMerge, { guestToken: USER_TOKEN.token }),
  example(BlockPage, { blocks: [{ userId: "43", name: "Bo", createdAt: turnStarted.at }], nextCursor: null }),
  example(UserBackup, USER_BACKUP),
  example(UserBackupPage, { users: [USER_BACKUP], nextCursor: null }),
  example(SummaryPage, { games: [toSummary(GAME_ID, inApp.state.table)], nextCursor: null }),
  example(Turns, { games: [gameOf(inApp)], cursor: "t5f0c8f0e" }),
  example(Leaderboard, { entries: [{ rank: 1, userId: "42", name: "Ana", played: 12, won: 7 }], nextCursor: null }),
  example(FeedPage, {
    events: [
      {
        id: "5f0c8f0e6b1d-42",
        type: "turn.started",
        timestamp: turnStarted.at,
        data: { gameId: GAME_ID, seq: turnStarted.seq, seat: 0, userId: "42", metadata: { room: "7" } },
      },
    ],
    cursor: "5f0c8f0e6b1d-42",
    hasMore: false,
  }),
  example(Deletion, {
    type: "game.deleted",
    timestamp: turnStarted.at,
    data: { gameId: GAME_ID, metadata: { room: "7" } },
  }),
  example(OEmbed, {
    version: "1.0",
    type: "rich",
    title: "A game of Trash",
    provider_name: "Trash API",
    provider_url: "https://example.com",
    html: `<iframe src="https://example.com/embed/${GAME_ID}" title="A game of Trash" width="720" height="640"></iframe>`,
    width: 720,
    height: 640,
  }),
]);

/** Replies that their shape's example would not suit. */
const BY_OPERATION: Partial<Record<OperationId, unknown>> = {
  startGame: changeOf(started),
  declineSeat: changeOf(after(invited, { type: "decline", seat: 2 })),
  returnPlayer: changeOf(after(away, { type: "return", seat: 0 })),
  renamePlayer: changeOf(after(created, { type: "rename", seat: 0 })),
  cancelGame: changeOf(cancelled),
  removePlayer: changeOf(resigned),
  getText: gameText(gameOf(drawn), drawn.events, LANGUAGES.en),
  streamEvents: `id: 7\ndata: ${JSON.stringify(drawn.events[0])}\n\n`,
};

function example<Schema extends z.ZodType>(schema: Schema, value: z.infer<Schema>): [z.ZodType, unknown] {
  return [schema, value];
}

export function exampleOf(schema: z.ZodType, replyTo?: OperationId): unknown {
  return (replyTo && BY_OPERATION[replyTo]) ?? BY_SHAPE.get(schema);
}

/** For requests that come in kinds. The first is the one that a newcomer can send as it stands. */
const KINDS = new Map<z.ZodType, Record<string, Api.NewGame | Api.Move>>([
  [NewGame, { "Against a bot": NEW_GAME, "With open seats": { players: [{ name: "Ana" }], seats: 3, rules } }],
  [
    Move,
    {
      "Play my whole turn": { type: "auto" },
      Draw: MOVE,
      "Place the card in hand": { type: "place", slot: 1 },
      "Discard it": { type: "discard" },
    },
  ],
]);

export function examplesOf(
  request: z.ZodType,
): { example: unknown } | { examples: Record<string, { value: unknown }> } {
  const kinds = KINDS.get(request);
  if (!kinds) return { example: exampleOf(request) };
  return { examples: Object.fromEntries(Object.entries(kinds).map(([name, value]) => [name, { value }])) };
}
