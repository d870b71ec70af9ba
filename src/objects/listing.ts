// What a game and its lobby must agree on.
import { LIMITS } from "../contract/limits.js";
import type { Setup } from "../engine/setup.js";
import { digest } from "../platform/hashing.js";

export function listedUntil({ createdAt }: { createdAt: string }): number {
  return Date.parse(createdAt) + LIMITS.listedMinutes * 60_000;
}

/** Games with equal settings are matched. */
export function matchSettings(seats: number, { rules, timer }: Pick<Setup, "rules" | "timer">): string {
  return digest(seats, rules, timer);
}

export function listingOf(lobby: string | null, settings: string): string {
  return `${lobby} ${settings}`;
}
