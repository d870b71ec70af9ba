import type { App, Provider } from "./apps.js";
import { keyPattern, readApps } from "./apps.js";
import { digest } from "./hashing.js";
import { readVapid, type Vapid } from "./vapid.js";

export const VARIABLES = [
  "API_KEYS",
  "APPS",
  "ADMIN_KEY",
  "ANONYMOUS_GAMES",
  "RETENTION_DAYS",
  "WEBHOOK_ALLOW_LOOPBACK",
  "RATE_LIMITS",
  "PUBLIC_URL",
  "VAPID_KEY",
  "VAPID_SUBJECT",
] as const;

/** Wrangler passes a TOML number or boolean on as it is, so a variable is not always text. */
export type Variables = Partial<Record<(typeof VARIABLES)[number], unknown>>;

/** How a deployment is set up. */
export interface Settings {
  apiKeys: string[];
  adminKey: string | null;
  apps: Map<string, App>;
  /** `keyIdOf` each key of any kind, and of each sign-in provider. */
  keyIds: Set<string>;
  anonymousGames: boolean;
  retentionMs: number | null;
  allowLoopback: boolean;
  rateLimits: boolean;
  /** Where the outside world finds this server. `path` is empty, or has a slash at its start only. */
  publicUrl: { origin: string; path: string } | null;
  /** Null where Web Push is off. */
  vapid: Vapid | null;
}

const DAY_MS = 86_400_000;
const MAX_RETENTION_DAYS = 36_500;

/** Throws on a value it cannot read: a guess could open a locked deployment or erase games. */
export function readSettings(variables: Variables): Settings {
  const given = (name: keyof Variables): string => String(variables[name] ?? "").trim();

  const choice = (name: keyof Variables, usual: string, other: string): string => {
    const value = given(name).toLowerCase() || usual;
    if (value !== usual && value !== other) throw new Error(`${name} must be ${usual} or ${other}.`);
    return value;
  };

  const apiKeys = given("API_KEYS")
    .split(",")
    .map((key) => key.trim())
    .filter(Boolean);
  if (given("API_KEYS") && apiKeys.length === 0) throw new Error("API_KEYS must hold at least one key.");

  const adminKey = given("ADMIN_KEY") || null;
  if (adminKey !== null && !keyPattern("admin").test(adminKey)) {
    throw new Error("ADMIN_KEY must be admin_ and 32 to 250 more characters, none a space.");
  }

  const days = given("RETENTION_DAYS") ? Number(given("RETENTION_DAYS")) : null;
  if (days !== null && !(days > 0 && days <= MAX_RETENTION_DAYS)) {
    throw new Error(`RETENTION_DAYS must be a number above 0 and at most ${MAX_RETENTION_DAYS}.`);
  }

  const allowLoopback = choice("WEBHOOK_ALLOW_LOOPBACK", "false", "true") === "true";
  const [usually, otherwise] = apiKeys.length > 0 ? ["off", "on"] : ["on", "off"];
  const apps = readApps(variables.APPS, allowLoopback);
  const keys = [...apiKeys, ...(adminKey ? [adminKey] : []), ...[...apps.values()].flatMap((app) => app.keys)];
  return {
    apiKeys,
    adminKey,
    apps,
    keyIds: new Set([...keys, ...[...apps.values()].flatMap(({ auth }) => auth ?? [])].map(keyIdOf)),
    anonymousGames: choice("ANONYMOUS_GAMES", usually, otherwise) === "on",
    retentionMs: days === null ? null : Math.ceil(days * DAY_MS),
    allowLoopback,
    rateLimits: choice("RATE_LIMITS", "on", "off") === "on",
    publicUrl: given("PUBLIC_URL") ? readPublicUrl(given("PUBLIC_URL")) : null,
    vapid: given("VAPID_KEY") ? readVapid(given("VAPID_KEY"), given("VAPID_SUBJECT")) : null,
  };
}

/** An id that can be stored in place of a key. A socket keeps one, as it outlasts a deploy that removes the key. */
export function keyIdOf(key: string | Provider): string {
  return digest("key", key);
}

function readPublicUrl(text: string): Settings["publicUrl"] {
  if (!/^https?:\/\/[^/?#@\s]+(\/[\w.~%/-]*)?$/i.test(text) || !URL.canParse(text)) {
    throw new Error("PUBLIC_URL must be a scheme, a host and at most a path, such as https://example.com/trash.");
  }
  const { origin, pathname } = new URL(text);
  return { origin, path: pathname.replace(/\/+$/, "") };
}

let last: { given: Variables; settings: Settings } | null = null;

/** Cached, so an object can call it at each use and need not read settings in its constructor. */
export function settingsOf(variables: Variables): Settings {
  if (last && isSame(last.given, variables)) return last.settings;
  const given = Object.fromEntries(VARIABLES.map((name) => [name, variables[name]]));
  last = { settings: readSettings(variables), given };
  return last.settings;
}

/** Spelt out, as a loop over the names showed in the profile of a move. */
function isSame(one: Variables, other: Variables): boolean {
  return (
    one.API_KEYS === other.API_KEYS &&
    one.APPS === other.APPS &&
    one.ADMIN_KEY === other.ADMIN_KEY &&
    one.ANONYMOUS_GAMES === other.ANONYMOUS_GAMES &&
    one.RETENTION_DAYS === other.RETENTION_DAYS &&
    one.WEBHOOK_ALLOW_LOOPBACK === other.WEBHOOK_ALLOW_LOOPBACK &&
    one.RATE_LIMITS === other.RATE_LIMITS &&
    one.PUBLIC_URL === other.PUBLIC_URL &&
    one.VAPID_KEY === other.VAPID_KEY &&
    one.VAPID_SUBJECT === other.VAPID_SUBJECT
  );
}
