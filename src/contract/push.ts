import * as z from "zod";
import { Count, GameUrl, type Language, Time, text } from "./basics.js";
import { LIMITS } from "./limits.js";

/** Browsers give base64url, and some libraries plain base64. */
function base64Of(bytes: number, name: string): z.ZodString {
  const pattern = new RegExp(`^[A-Za-z0-9_+/-]{${Math.ceil((bytes * 4) / 3)}}={0,2}$`);
  return z.string().regex(pattern, `Send the browser's \`${name}\` as it is: ${bytes} bytes in base64url.`);
}

export const NewPushSubscription = z
  .strictObject({
    endpoint: text(1, LIMITS.urlLength).describe("https, with a public host name and no credentials."),
    expirationTime: z.number().nullable().optional().describe("Ignored: the push service says when it has expired."),
    keys: z.strictObject({ p256dh: base64Of(65, "p256dh"), auth: base64Of(16, "auth") }),
    lang: text(0, LIMITS.languageTagLength).optional().describe("A language tag for the messages. Default English."),
    gameUrl: GameUrl.optional().describe("Where a tap leads, with `{gameId}`, if the app has no `gameUrl`."),
  })
  .meta({ id: "NewPushSubscription", description: "A browser's `PushSubscription` as JSON, and two fields of ours." });
export type NewPushSubscription = z.infer<typeof NewPushSubscription>;

export const AddedPushSubscription = z.object({ id: z.string() }).meta({ id: "AddedPushSubscription" });
export type AddedPushSubscription = z.infer<typeof AddedPushSubscription>;

export const PushSubscriptionList = z
  .object({ subscriptions: z.array(z.object({ id: z.string(), createdAt: Time })) })
  .meta({ id: "PushSubscriptionList" });
export type PushSubscriptionList = z.infer<typeof PushSubscriptionList>;

/** A user's subscriptions as they are stored and backed up. */
export const PushState = z.object({
  subscriptions: z
    .array(
      z.object({
        id: z.string(),
        endpoint: z.string(),
        keys: z.object({ p256dh: z.string(), auth: z.string() }),
        lang: z.string(),
        gameUrl: z.string(),
        createdAt: Count,
      }),
    )
    .max(LIMITS.pushSubscriptions),
  changedAt: Count,
});
export type PushState = z.infer<typeof PushState>;

/** What a browser is sent: a declarative push message. */
export interface PushMessage {
  web_push: 8030;
  notification: { title: string; body: string; navigate: string; tag: string; lang: z.infer<typeof Language> };
}
