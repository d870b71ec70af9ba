import { LIMITS } from "../../contract/limits.js";
import { type Attempt, delayAskedFor } from "../post.js";
import { isFailing, NO_FAILURES, type StoredWebhook } from "./stored-webhook.js";

const DELAYS_SECONDS = [1, 5, 30, 120, 600, 3600];
const LAST_DELAY_SECONDS = 6 * 3600;
const JITTER = 0.2;
const GIVE_UP_MS = 3 * 86_400_000;

/** The webhook after an attempt to deliver the event `seq`. `chance` is a random number from 0 to 1. */
export function afterAttempt(
  hook: StoredWebhook,
  seq: number,
  attempt: Attempt,
  now: number,
  chance: number,
): StoredWebhook {
  const { status, error } = attempt;
  const tried = { ...hook, lastAttempt: { at: new Date(now).toISOString(), status, error } };
  // A time, so that it rises even past that of a webhook which was removed and added again.
  if (error !== null || isFailing(hook)) tried.healthVersion = Math.max(now, (hook.healthVersion ?? 0) + 1);
  if (error === null) return { ...tried, ...NO_FAILURES, cursor: Math.max(hook.cursor, seq), catchUp: null };

  const failingSince = hook.failingSince ?? now;
  const failed = { ...tried, failures: hook.failures + 1, failingSince };
  if (status === 410 || now - failingSince >= GIVE_UP_MS) return { ...failed, status: "disabled", nextAttemptAt: null };

  const scheduled = (DELAYS_SECONDS[hook.failures] ?? LAST_DELAY_SECONDS) * 1000 * (1 + JITTER * (2 * chance - 1));
  const asked = Math.min(delayAskedFor(attempt, now), GIVE_UP_MS);
  return { ...failed, nextAttemptAt: new Date(now + Math.max(scheduled, asked)).toISOString() };
}

export function disabledOverLimit(hook: StoredWebhook, now: number): StoredWebhook {
  const error = `The game has sent ${LIMITS.deliveriesPerRequest} deliveries since its last request. POST …/retry to go on.`;
  return {
    ...hook,
    status: "disabled",
    nextAttemptAt: null,
    lastAttempt: { at: new Date(now).toISOString(), status: null, error },
  };
}
