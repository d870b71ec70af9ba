import * as z from "zod";
import { GameUrl } from "../contract/basics.js";
import { EVENT_TYPES } from "../contract/events.js";
import { expandFeedEvents, FEED_EVENTS, USUAL_FEED_EVENTS } from "../contract/feed.js";
import { isObject } from "../contract/is-object.js";
import { LIMITS } from "../contract/limits.js";
import { Visibility } from "../contract/rules.js";
import { LANGUAGE_CODES, LOBBY_NAME } from "../contract/vocabulary.js";
import { WEBHOOK_SECRET } from "../contract/webhooks.js";
import { apiError } from "./api-error.js";
import { issueMessage, isUnknownField } from "./input/validate.js";
import { checkWebhookUrl } from "./url-policy.js";

/** Long enough to sign with. */
export const keyPattern = (prefix: string): RegExp => new RegExp(`^${prefix}_[\\x21-\\x7e]{32,250}$`);

const Secret = z.string().regex(WEBHOOK_SECRET, "Use whsec_ followed by 24 to 64 random bytes in base64.");

const AppWebhook = z.strictObject({
  url: z.string().max(LIMITS.urlLength),
  secret: z
    .union([Secret, z.array(Secret).min(1).max(LIMITS.webhookSecrets)], { error: "Give a secret, or a list of them." })
    .transform((given) => [given].flat().join(" ")),
  events: z
    .array(z.enum([...EVENT_TYPES, "turn.expiring", "game.deleted", "*"]))
    .min(1)
    .optional(),
  text: z.enum(LANGUAGE_CODES).optional(),
});
export type AppWebhook = z.infer<typeof AppWebhook>;

const AppFeed = z.strictObject({
  events: z
    .array(z.enum([...FEED_EVENTS, "*"]))
    .min(1)
    .default([...USUAL_FEED_EVENTS])
    .transform(expandFeedEvents),
  days: z.int().min(1).max(LIMITS.feedDays).default(LIMITS.usualFeedDays),
});
export type AppFeed = z.infer<typeof AppFeed>;

const Origin = z
  .string()
  .refine(
    (text) => /^[a-z][a-z0-9+.-]*:\/\/[^/?#*\s]+\/?$/i.test(text) && URL.canParse(text),
    "Give a scheme and a host, such as https://example.com.",
  );

const Provider = z.strictObject({
  issuer: z.string().trim().max(LIMITS.urlLength),
  audience: z.string().trim().min(1),
  jwksUrl: z.string().trim().max(LIMITS.urlLength).optional(),
  nameClaim: z.string().trim().min(1).optional(),
});

/** A sign-in provider whose tokens an app accepts. */
export type Provider = z.infer<typeof Provider>;

const AppSettings = z.strictObject({
  keys: z.array(z.string().regex(keyPattern("app"), "Use app_ and 32 to 250 more characters, none a space.")).min(1),
  origins: z.array(Origin).optional(),
  guests: z.boolean().optional(),
  visibility: Visibility.optional(),
  gameUrl: GameUrl.optional(),
  webhook: AppWebhook.optional(),
  feed: AppFeed.optional(),
  auth: Provider.optional(),
});

/** One site or service on a deployment. */
export type App = z.infer<typeof AppSettings> & { id: string };

/** What it throws names a field and never quotes a value, which could be a secret. */
export function readApps(variable: unknown, allowLoopback: boolean): Map<string, App> {
  const apps = new Map<string, App>();
  const seenKeys = new Set<string>();
  for (const [index, [id, given]] of Object.entries(parseApps(variable)).entries()) {
    if (!LOBBY_NAME.test(id))
      throw new Error(`APPS: the id of app ${index + 1} must be 1 to 64 of a-z, 0-9 and the hyphen.`);
    const fail = (path: PropertyKey[], advice: string): Error =>
      new Error(`${["APPS", id, ...path].join(".")}: ${advice}`);
    const { data, error } = AppSettings.safeParse(given, { error: issueMessage });
    if (!data) {
      const issue = error.issues.find(isUnknownField) ?? (error.issues[0] as z.core.$ZodIssue);
      const typo = isUnknownField(issue) ? issue.keys.filter((name) => /^[a-z]{1,12}$/i.test(name)).slice(0, 1) : [];
      throw fail([...issue.path, ...typo], issue.message);
    }
    const { webhook, auth } = data;
    const urls = { "webhook.url": webhook?.url, "auth.issuer": auth?.issuer, "auth.jwksUrl": auth?.jwksUrl };
    for (const [field, url] of Object.entries(urls)) {
      const advice = url !== undefined && checkWebhookUrl(url, allowLoopback);
      if (advice) throw fail([field], advice);
    }
    const isTaken = ({ auth: other }: App): boolean =>
      other?.issuer === auth?.issuer && other?.audience === auth?.audience;
    if (auth && [...apps.values()].some(isTaken))
      throw fail(["auth", "audience"], "Another app has this issuer and audience. Give each its own audience.");
    const shared = data.keys.findIndex((key) => seenKeys.has(key));
    if (shared >= 0) throw fail(["keys", shared], "Another app has this key. Give each its own.");
    for (const key of data.keys) seenKeys.add(key);
    apps.set(id, { ...data, id, origins: data.origins?.map(asBrowsersSend) });
  }
  return apps;
}

function parseApps(variable: unknown): Record<string, unknown> {
  let value = variable ?? {};
  try {
    if (typeof value === "string") value = JSON.parse(value.trim() || "{}");
  } catch {
    throw new Error("APPS is not valid JSON. Check its quotes, commas and brackets.");
  }
  if (!isObject(value))
    throw new Error('APPS must be an object of apps by id, such as {"my-site":{"keys":["app_…"]}}.');
  return value;
}

function asBrowsersSend(origin: string): string {
  const { protocol, host } = new URL(origin);
  return `${protocol}//${host}`;
}

/** `origin` is that of a page other than the API's own, if the request came from one. */
export function requireOrigin({ id, origins }: App, origin: string | undefined): void {
  if (origin === undefined || !origins || origins.includes(origin)) return;
  throw apiError("forbidden", `This page is not one of the app's. Add its origin to APPS.${id}.origins.`);
}
