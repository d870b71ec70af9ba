// The contract's types without its schemas, for the package's public entries.
export type { FoundGame, JoinCode, Replacing, WatchToken } from "./access.js";
export type { Bot } from "./basics.js";
export type { ChatMessage, ChatPage, NewChatMessage, Reaction } from "./chat.js";
export type { ErrorCode } from "./errors.js";
export type { EventOf, EventType, GameEvent } from "./events.js";
export type { Fault } from "./faults.js";
export type { FeedEvent, FeedPage } from "./feed.js";
export type { Game, Player, Reservation, Turn } from "./game.js";
export type { LegalMove, Move, Pile } from "./moves.js";
export type { AppList, Backup, HostToken, Restored, Stats, UserBackup, UserBackupPage } from "./operating.js";
export type { FieldError, Problem } from "./problem.js";
export type { AddedPushSubscription, NewPushSubscription, PushMessage, PushSubscriptionList } from "./push.js";
export type {
  Change,
  CreatedByAnyone,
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
} from "./replies.js";
export type {
  GuestMerge,
  Invitee,
  MatchRequest,
  NewGame,
  NewGuest,
  NewName,
  NewPlayer,
  NewUserToken,
  UserName,
} from "./requests.js";
export type { HouseRules, NewTimer, Rules, Sandbox, Timer } from "./rules.js";
export type { ClientMessage, MessageId, ServerMessage } from "./socket.js";
export type { BlockPage, Guest, Leaderboard, Summary, SummaryPage, Turns, User, UserPage, UserToken } from "./users.js";
export type { Card, Rank, Suit } from "./vocabulary.js";
export type {
  AddedWebhook,
  Deletion,
  Delivery,
  FailingGame,
  NewWebhook,
  Reminder,
  TestDelivery,
  Webhook,
  WebhookHealth,
  WebhookList,
  WebhookRetry,
  WebhookTestResult,
} from "./webhooks.js";
