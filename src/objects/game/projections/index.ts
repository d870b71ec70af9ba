import { directory } from "./directory.js";
import { feed } from "./feed.js";
import { lobby } from "./lobby.js";
import type { Projection } from "./projection.js";
import { rematch } from "./rematch.js";
import { user } from "./user.js";
import { webhookHealth } from "./webhook-health.js";

/** These names are stored, so they never change. */
export const PROJECTIONS: Record<string, Projection> = { lobby, rematch, directory, user, feed, webhookHealth };

/** A subscription is named `<projection>:<object>`. */
export function parseSubscriptionName(subscription: string): [Projection | undefined, string] {
  const colon = subscription.indexOf(":");
  return [PROJECTIONS[subscription.slice(0, colon)], subscription.slice(colon + 1)];
}
