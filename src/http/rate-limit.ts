import { LIMITS } from "../contract/limits.js";
import { apiError } from "../platform/api-error.js";
import { settingsOf } from "../platform/settings.js";
import type { Env } from "./env.js";

/** Counts a request against its address, unless a key lifts the limits. Returns whether they apply. */
export async function enforceRateLimit(
  request: Request,
  env: Env,
  keyed: boolean,
  what: "request" | "game" | "code",
): Promise<boolean> {
  if (keyed || !settingsOf(env).rateLimits) return false;
  const network = networkOf(env.LOCAL_CALLER?.() ?? request.headers.get("cf-connecting-ip") ?? "");
  if (what === "request") await spend(env.REQUEST_LIMIT, network, `${LIMITS.requestsPerMinute} requests`);
  // Under a key of their own in the same binding, as a Worker that mounts release 1.1 has no third.
  else if (what === "code")
    await spend(env.NEW_GAME_LIMIT, `code ${network}`, `${LIMITS.newGamesPerMinute} look-ups of join codes`);
  else await spend(env.NEW_GAME_LIMIT, network, `${LIMITS.newGamesPerMinute} new games`);
  return true;
}

async function spend(limiter: RateLimit, key: string, allowance: string): Promise<void> {
  if ((await limiter.limit({ key })).success) return;
  throw apiError("rate_limited", `An address gets ${allowance} a minute. Wait for Retry-After, or use an API key.`);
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
