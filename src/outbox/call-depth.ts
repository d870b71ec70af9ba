// Cloudflare ends a chain of calls at 16 hops, and counts an object's outgoing call as part of its newest incoming
// one. Two objects that call each other under load would deepen one chain without end. So a game never calls back:
// such a delivery waits for the next request from outside, or for an alarm, which starts a new chain.

import { DEFAULT_WATCHDOG_MS } from "./subscription.js";

/** Who made the newest call to a game. `hops` counts the games that a call has passed down a line of rematches. */
export type CallSource = { from: "outside" | "lobby" | "user" | "directory" } | { from: "game"; hops: number };

export const FROM_OUTSIDE: CallSource = { from: "outside" };

const MAX_REMATCH_HOPS = 4;

/** How long this subscription may wait for an alarm, or null if it may be delivered now. */
export function deferralOf(subscription: string, source: CallSource): number | null {
  switch (source.from) {
    case "outside":
      return null;
    case "lobby":
      // The lobby reads the game from the reply, so this delivery matters only if that is lost.
      return subscription.startsWith("lobby:") ? DEFAULT_WATCHDOG_MS : null;
    case "user":
    case "directory":
      return 0;
    case "game":
      return source.hops >= MAX_REMATCH_HOPS ? 0 : null;
  }
}
