import type { AppWebhook } from "../../platform/apps.js";
import { digest } from "../../platform/hashing.js";
import type { StoredWebhook } from "./stored-webhook.js";
import { newWebhook } from "./stored-webhook.js";

/** The id and the owner of the webhook that an app has on each of its games. */
export const APP_WEBHOOK_ID = "app";

/** Changes with the address or a secret. */
export function receiverDigest({ url, secret }: Pick<StoredWebhook, "url" | "secret">): string {
  return digest(url, secret);
}

/** Its progress alone is stored. Where it goes is read from the settings, so one change there reaches every game. */
export function withoutSettings(hook: StoredWebhook): StoredWebhook {
  return { ...hook, url: receiverDigest(hook), secret: "", metadata: {} };
}

/** A new address or secret clears the failures, and keeps the cursor. */
export function appWebhook(
  settings: AppWebhook,
  metadata: StoredWebhook["metadata"],
  stored?: StoredWebhook,
): StoredWebhook {
  const events = settings.events?.filter((type) => type !== "game.deleted");
  const fresh = { ...newWebhook({ ...settings, events, metadata }, APP_WEBHOOK_ID, null), id: APP_WEBHOOK_ID };
  if (!stored) return fresh;
  const { cursor, catchUp, reminded, lastAttempt, healthVersion } = stored;
  if (stored.url !== receiverDigest(fresh)) return { ...fresh, cursor, catchUp, reminded, lastAttempt, healthVersion };
  return { ...stored, url: fresh.url, secret: fresh.secret, events: fresh.events, text: fresh.text, metadata };
}

export function wantsDeletions({ events = [] }: AppWebhook): boolean {
  return events.includes("game.deleted") || events.includes("*");
}
