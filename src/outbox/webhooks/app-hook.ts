import type { AppWebhook } from "../../platform/apps.js";
import { digest } from "../../platform/hashing.js";
import type { Hook } from "./hook.js";
import { newHook } from "./hook.js";

/** The id and the owner of the webhook that an app has on each of its games. */
export const APP_HOOK = "app";

/** Its progress alone is stored. Where it goes is read from the settings, so one change there reaches every game. */
export function storedForm(hook: Hook): Hook {
  return { ...hook, url: digest(hook.url, hook.secret), secret: "", metadata: {} };
}

/** A new address or secret gets a fresh start, from where the old one had come. */
export function appHook(settings: AppWebhook, metadata: Hook["metadata"], stored?: Hook): Hook {
  const events = settings.events?.filter((type) => type !== "game.deleted");
  const fresh = { ...newHook({ ...settings, events, metadata }, APP_HOOK, null), id: APP_HOOK };
  if (!stored) return fresh;
  if (stored.url !== storedForm(fresh).url) return { ...fresh, cursor: stored.cursor, catchUp: stored.catchUp };
  return { ...stored, url: fresh.url, secret: fresh.secret, events: fresh.events, text: fresh.text, metadata };
}

export function wantsDeletions({ events = [] }: AppWebhook): boolean {
  return events.includes("game.deleted") || events.includes("*");
}
