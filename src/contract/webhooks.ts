import * as z from "zod";
import { Count, Language, Metadata, NewMetadata, Seat, Time, text } from "./basics.js";
import { EVENT_TYPES, GameEvent } from "./events.js";
import { Game } from "./game.js";
import { LIMITS } from "./limits.js";

const EventFilter = z
  .enum([...EVENT_TYPES, "turn.expiring", "*"])
  .meta({ id: "EventFilter", description: "An event type, or all." });

export const USUAL_WEBHOOK_EVENTS = ["turn.started", "game.finished", "game.cancelled"] as const;

// Standard Webhooks asks for 24 to 64 bytes, which is 8 to 21 whole base64 groups and a padded rest.
export const WEBHOOK_SECRET = /^whsec_(?:[A-Za-z0-9+/]{4}){8,21}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

export const NewWebhook = z
  .strictObject({
    url: text(1, LIMITS.urlLength).describe("https, with a public host name and no credentials."),
    events: z
      .array(EventFilter)
      .min(1)
      .max(EventFilter.options.length)
      .optional()
      .describe("Default: `turn.started`, `game.finished` and `game.cancelled`."),
    seat: Seat.optional().describe("Send `turn.started` for this seat only. A seat token's default is its own."),
    secret: z
      .string()
      .regex(WEBHOOK_SECRET, "Use whsec_ followed by 24 to 64 random bytes in base64.")
      .optional()
      .describe("Give one to use it for all your games; otherwise one is made."),
    metadata: NewMetadata.meta({
      maxProperties: LIMITS.metadataPairs,
      description: "Comes back in each delivery.",
    }).optional(),
    text: Language.optional().describe("Adds `data.text` to each delivery, in this language."),
  })
  .meta({ id: "NewWebhook" });
export type NewWebhook = z.infer<typeof NewWebhook>;

export const WebhookRetry = z
  .strictObject({ after: Count.optional().describe("Send again every matching event after this `seq`.") })
  .meta({ id: "WebhookRetry" });
export type WebhookRetry = z.infer<typeof WebhookRetry>;

export const Webhook = z
  .object({
    id: z.string(),
    url: z.string(),
    events: z.array(EventFilter),
    seat: Seat.nullable(),
    metadata: Metadata,
    text: Language.optional(),
    status: z.enum(["active", "disabled"]),
    pending: Count.describe("Notifications not yet delivered."),
    lastAttempt: z
      .object({
        at: Time,
        status: z.int().nullable().describe("The receiver's HTTP status; null if it gave none."),
        error: z.string().nullable().describe("Null after a success."),
      })
      .nullable(),
    nextAttemptAt: Time.nullable().describe("When a failed delivery is tried again."),
  })
  .meta({ id: "Webhook" });
export type Webhook = z.infer<typeof Webhook>;

export const AddedWebhook = Webhook.extend({
  secret: z.string().describe("Signs the deliveries. Shown in this reply only."),
}).meta({ id: "AddedWebhook" });
export type AddedWebhook = z.infer<typeof AddedWebhook>;

export const WebhookList = z.object({ webhooks: z.array(Webhook) }).meta({ id: "WebhookList" });
export type WebhookList = z.infer<typeof WebhookList>;

export const Delivery = z
  .object({
    type: z.enum(EVENT_TYPES),
    timestamp: Time.describe("When the event happened."),
    data: z.object({
      gameId: z.string(),
      event: GameEvent,
      game: Game,
      metadata: Metadata,
      text: z.string().optional().describe("If asked for: the game as text, since that seat's last turn."),
    }),
  })
  .meta({ id: "Delivery", description: "A webhook's body. `data.game` is the game as of the event." });
export type Delivery = z.infer<typeof Delivery>;

export const Reminder = z
  .object({
    type: z.literal("turn.expiring"),
    timestamp: Time.describe("When it fell due."),
    data: Delivery.shape.data.extend({
      event: z.object({ type: z.literal("turn.expiring"), seat: Seat, deadline: Time }),
    }),
  })
  .meta({ id: "Reminder", description: "Says that a turn will soon run out. `data.game` is the game as it is now." });
export type Reminder = z.infer<typeof Reminder>;

export const Deletion = z
  .object({
    type: z.literal("game.deleted"),
    timestamp: Time,
    data: z.object({ gameId: z.string(), metadata: Metadata }),
  })
  .meta({ id: "Deletion", description: "Tells an app's webhook that a game was deleted, or erased by retention." });
export type Deletion = z.infer<typeof Deletion>;

export const FailingGame = z
  .object({
    gameId: z.string(),
    status: Webhook.shape.status.describe("A `disabled` one waits for a retry, or for a new address or secret."),
    pending: Count.describe("Notifications that were not yet delivered at the last attempt."),
    lastAttempt: Webhook.shape.lastAttempt.unwrap(),
  })
  .meta({ id: "FailingGame" });
export type FailingGame = z.infer<typeof FailingGame>;

export const WebhookHealth = z
  .object({
    url: z.string(),
    failing: Count.describe("How many games' deliveries are failing, on all pages."),
    games: z.array(FailingGame),
    nextCursor: z.string().nullable().describe("Null on the last page."),
  })
  .meta({ id: "WebhookHealth" });
export type WebhookHealth = z.infer<typeof WebhookHealth>;

export const WebhookTestResult = z
  .object({
    ok: z.boolean().describe("The receiver answered with a 2xx."),
    status: z.int().nullable().describe("The receiver's HTTP status; null if it gave none."),
    ms: Count.describe("How long it took."),
    error: z.string().nullable().describe("Null after a success."),
  })
  .meta({ id: "WebhookTestResult" });
export type WebhookTestResult = z.infer<typeof WebhookTestResult>;

export const TestDelivery = z
  .object({ type: z.literal("webhook.test"), timestamp: Time, data: z.object({ app: z.string() }) })
  .meta({ id: "TestDelivery", description: "What an app's webhook is sent when someone asks for a test." });
export type TestDelivery = z.infer<typeof TestDelivery>;
