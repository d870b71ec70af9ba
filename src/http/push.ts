import type { AddedPushSubscription, PushSubscriptionList } from "../contract/types.js";
import { callUser } from "../objects/user-calls.js";
import { canEncryptFor } from "../outbox/web-push.js";
import { apiError, validationError } from "../platform/api-error.js";
import { json, NO_CONTENT, unwrapReply } from "../platform/calls.js";
import { digest } from "../platform/hashing.js";
import { settingsOf } from "../platform/settings.js";
import { checkWebhookUrl } from "../platform/url-policy.js";
import { toBase64Url } from "../platform/vapid.js";
import { baseUrl } from "./address.js";
import type { Env, Handler } from "./env.js";
import { respond } from "./responses.js";
import { targetUser } from "./users.js";

export const addPushSubscription: Handler<"addPushSubscription"> = async (call, context) => {
  const { app, userId } = targetUser(call);
  const { vapid, allowLoopback } = settingsOf(context.env);
  if (!vapid)
    throw apiError("push_not_configured", "This deployment sends no Web Push. Set VAPID_SUBJECT and VAPID_KEY.");
  const { endpoint, lang = "en", gameUrl = `${baseUrl(context)}/embed/{gameId}` } = call.input;
  const detail = checkWebhookUrl(endpoint, allowLoopback);
  if (detail) throw validationError([{ pointer: "/endpoint", detail }]);
  const keys = { p256dh: toBase64Url(call.input.keys.p256dh), auth: toBase64Url(call.input.keys.auth) };
  if (!(await canEncryptFor({ endpoint, keys })))
    throw validationError([
      { pointer: "/keys/p256dh", detail: "This is no P-256 public key. Send the browser's own." },
    ]);

  const id = `push_${digest(endpoint)}`;
  const subscription = { id, endpoint, keys, lang: lang.trim(), gameUrl, createdAt: Date.now() };
  unwrapReply(
    await callUser(context.env, app, userId, (user) =>
      user.addPushSubscriptions(app, userId, [subscription], "refuse"),
    ),
  );
  return respond(json<AddedPushSubscription>(201, { id }));
};

export const listPushSubscriptions: Handler<"listPushSubscriptions"> = async (call, { env }) => {
  const { app, userId } = targetUser(call);
  const stored = await callUser(env, app, userId, (user) => user.pushSubscriptions());
  const subscriptions = stored.map(({ id, createdAt }) => ({ id, createdAt: new Date(createdAt).toISOString() }));
  return respond(json<PushSubscriptionList>(200, { subscriptions }));
};

export const removePushSubscription: Handler<"removePushSubscription"> = async (call, { env }) => {
  const { app, userId } = targetUser(call);
  await callUser(env, app, userId, (user) => user.removePushSubscriptions([call.input.subscriptionId]));
  return respond(NO_CONTENT);
};

/** For a merge. They count as new, or the user would be told again of the games that come with them. */
export async function movePushSubscriptions(env: Env, app: string, guestId: string, userId: string): Promise<void> {
  const stored = await callUser(env, app, guestId, (guest) => guest.pushSubscriptions());
  if (stored.length === 0) return;
  const moved = stored.map((one) => ({ ...one, createdAt: Date.now() }));
  unwrapReply(await callUser(env, app, userId, (user) => user.addPushSubscriptions(app, userId, moved, "skip")));
  await callUser(env, app, guestId, (guest) => guest.removePushSubscriptions(stored.map(({ id }) => id)));
}
