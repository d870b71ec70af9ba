export type * from "../contract/types.js";
export { normalMove } from "../engine/bots.js";
export { type Verdict, verifyGame } from "../engine/verify.js";
export { TrashError, type TrashErrorCode } from "./error.js";
export type { Connection, FollowOptions, Update } from "./follow.js";
export type { GameClient } from "./game-client.js";
export type { CallOptions, ClientOptions, Socket } from "./transport.js";
export { TrashClient } from "./trash-client.js";
export { type HeaderSource, verifyWebhook } from "./verify-webhook.js";
