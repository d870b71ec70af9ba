import type * as z from "zod";
import { ACCESS_OPERATIONS } from "./access.js";
import { APP_WEBHOOK_OPERATIONS } from "./app-webhook.js";
import { APP_OPERATIONS } from "./apps.js";
import { BACKUP_OPERATIONS } from "./backups.js";
import { CHAT_OPERATIONS } from "./chat.js";
import { EVENT_OPERATIONS } from "./events.js";
import { GAME_OPERATIONS } from "./games.js";
import { LOBBY_OPERATIONS } from "./lobbies.js";
import { MODERATION_OPERATIONS } from "./moderation.js";
import { MOVE_OPERATIONS } from "./moves.js";
import type { Operation } from "./operation.js";
import { PLAYER_OPERATIONS } from "./players.js";
import { PUSH_OPERATIONS } from "./push.js";
import { SERVICE_OPERATIONS } from "./service.js";
import { USER_OPERATIONS } from "./users.js";
import { WEBHOOK_OPERATIONS } from "./webhooks.js";

/** Every operation. The router, the objects, the client's types and the OpenAPI document all read this table. */
const table = {
  ...GAME_OPERATIONS,
  ...PLAYER_OPERATIONS,
  ...ACCESS_OPERATIONS,
  ...MOVE_OPERATIONS,
  ...EVENT_OPERATIONS,
  ...CHAT_OPERATIONS,
  ...WEBHOOK_OPERATIONS,
  ...LOBBY_OPERATIONS,
  ...USER_OPERATIONS,
  ...PUSH_OPERATIONS,
  ...MODERATION_OPERATIONS,
  ...APP_OPERATIONS,
  ...APP_WEBHOOK_OPERATIONS,
  ...BACKUP_OPERATIONS,
  ...SERVICE_OPERATIONS,
};

type Table = typeof table;
export type OperationId = keyof Table;

export const OPERATIONS: Record<OperationId, Operation> = table;
export const OPERATION_IDS = Object.keys(table) as OperationId[];

export const TAGS: Record<string, { description: string; operations: Record<string, Operation> }> = {
  Games: { description: "Create, read, end and erase games.", operations: GAME_OPERATIONS },
  Players: { description: "Seats and their tokens.", operations: PLAYER_OPERATIONS },
  Access: { description: "Ways into a game for those who have no seat yet.", operations: ACCESS_OPERATIONS },
  Moves: { description: "Play.", operations: MOVE_OPERATIONS },
  Events: {
    description: "Learn what happened and whose turn it is: polling, server-sent events and WebSockets.",
    operations: EVENT_OPERATIONS,
  },
  Chat: { description: "Reactions and text between the players.", operations: CHAT_OPERATIONS },
  Webhooks: {
    description: "Have the game call your server, by the Standard Webhooks specification.",
    operations: WEBHOOK_OPERATIONS,
  },
  Lobbies: { description: "Find an opponent.", operations: LOBBY_OPERATIONS },
  Users: {
    description: "People across games: their tokens, games, turns and notifications.",
    operations: { ...USER_OPERATIONS, ...PUSH_OPERATIONS },
  },
  Moderation: { description: "Names, bans and blocks.", operations: MODERATION_OPERATIONS },
  Apps: {
    description: "A site on this deployment: its guests, games, leaderboard, feed and webhook.",
    operations: { ...APP_OPERATIONS, ...APP_WEBHOOK_OPERATIONS },
  },
  Backups: { description: "For whoever runs the deployment.", operations: BACKUP_OPERATIONS },
  Service: { description: "Health and embedding.", operations: SERVICE_OPERATIONS },
};

/** The operations that one kind of object answers. */
export type OperationFor<Target extends Operation["target"]> = {
  [Id in OperationId]: Table[Id]["target"] extends Target ? Id : never;
}[OperationId];

export type PartOf<Id extends OperationId, Part extends "path" | "query" | "body"> =
  Table[Id] extends Record<Part, infer Schema> ? z.infer<Schema> : unknown;

/** An operation's path, query and body as one validated object. */
export type InputOf<Id extends OperationId> = PartOf<Id, "path"> & PartOf<Id, "query"> & PartOf<Id, "body">;

/** A method and a path, such as `GET /v1/health`. */
export type Route = Table[OperationId]["route"];

type BodyOf<Replies> = {
  [Status in Exclude<keyof Replies, 304>]: Replies[Status] extends { schema: infer Schema } ? z.infer<Schema> : null;
}[Exclude<keyof Replies, 304>];

/** The body of a route's success, or null where it has none. */
export type ReplyTo<Given extends Route> = BodyOf<Extract<Table[OperationId], { route: Given }>["replies"]>;

export function isRead(op: OperationId): boolean {
  return OPERATIONS[op].route.startsWith("GET");
}
