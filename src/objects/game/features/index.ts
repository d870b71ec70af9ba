import type { GameOperation } from "../../calls.js";
import type { Feature } from "../core/feature.js";
import { chat } from "./chat.js";
import { idempotency } from "./idempotency.js";
import { joinCodes } from "./join-codes.js";
import { liveUpdates } from "./live-updates.js";
import { names } from "./names.js";
import { presence } from "./presence.js";
import { projections } from "./projections.js";
import { reading } from "./reading.js";
import { rematch } from "./rematch.js";
import { reminders } from "./reminders.js";
import { retention } from "./retention.js";
import { seats } from "./seats.js";
import { tokens } from "./tokens.js";
import { turns } from "./turns.js";
import { webhooks } from "./webhooks.js";

/**
 * Timers and `afterChange` run in this order. So open connections hear of a commit first, and a turn times out before
 * its player is marked away.
 */
export const FEATURES = [
  liveUpdates,
  reading,
  seats,
  turns,
  reminders,
  presence,
  tokens,
  joinCodes,
  names,
  chat,
  rematch,
  webhooks,
  projections,
  idempotency,
  retention,
] as const satisfies readonly Feature[];

type OperationsOf<Declared> = Declared extends { handlers: infer Handlers } ? keyof Handlers : never;

/** The game's object answers these itself, and the compiler holds it to that. */
export type OperationWithoutFeature = Exclude<GameOperation, OperationsOf<(typeof FEATURES)[number]>>;
