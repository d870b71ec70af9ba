import { LIMITS } from "../contract/limits.js";
import type { Operation } from "../contract/operations/operation.js";
import { sameSecret } from "../platform/hashing.js";
import { refuse } from "../platform/refusal.js";
import { settingsOf } from "../platform/settings.js";
import type { Env } from "./env.js";

/** The request's API key, if it is one of the deployment's. */
export function apiKeyOf(request: Request, env: Env): string | undefined {
  const { apiKeys } = settingsOf(env);
  const given = apiKeys.length > 0 ? request.headers.get("x-api-key") : null;
  return given === null ? undefined : apiKeys.find((key) => sameSecret(given, key));
}

/** Applies the rate limits and the API keys. Returns whether this caller is rate limited. */
export async function admit(request: Request, env: Env, operation: Operation): Promise<boolean> {
  const { apiKeys, rateLimits } = settingsOf(env);
  if (apiKeyOf(request, env) !== undefined) return false;
  const key = rateLimits ? networkOf(request.headers.get("cf-connecting-ip") ?? "") : null;
  if (key !== null) await spend(env.REQUEST_LIMIT, key, `${LIMITS.requestsPerMinute} requests`);
  if (operation.access.includes("opener") && apiKeys.length > 0) {
    throw refuse("api_key_invalid", "This deployment opens games only with one of its keys. Send it as X-API-Key.");
  }
  if (key !== null && operation.makesGame)
    await spend(env.NEW_GAME_LIMIT, key, `${LIMITS.newGamesPerMinute} new games`);
  return rateLimits;
}

async function spend(limiter: RateLimit, key: string, allowance: string): Promise<void> {
  if ((await limiter.limit({ key })).success) return;
  throw refuse("rate_limited", `An address gets ${allowance} a minute. Wait for Retry-After, or use an API key.`);
}

/** One IPv6 customer has a whole /64 to choose addresses from, so that counts as one. */
export function networkOf(address: string): string {
  if (!address.includes(":") || address.includes(".")) return address;
  const [head = [], tail = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(Math.max(0, 8 - head.length - tail.length)).fill("0"), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(":");
}
