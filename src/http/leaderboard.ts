// One object holds an app's scores, and every open start screen reads them. So each isolate caches first pages.

import { waitUntil } from "cloudflare:workers";
import type { InputOf, OperationId } from "../contract/operations/index.js";
import { callWithRetry, type Reply, unwrapReply, withTimeout } from "../platform/calls.js";
import { type Settings, settingsOf } from "../platform/settings.js";
import type { Env, Handler } from "./env.js";
import { respond } from "./responses.js";

/** Half of the two seconds within which lists follow their games. */
const MAX_AGE_MS = 1000;
const TIMEOUT_MS = 10_000;

/** For each deployment, by app, period and limit. Those are few, unlike cursors, so no entry need be evicted. */
const caches = new WeakMap<Settings, Map<string, { askedAt: number; reply: Promise<Reply> }>>();

export const getLeaderboard: Handler<"getLeaderboard"> = async ({ input }, { env }) =>
  respond(await (input.cursor === undefined ? firstPage(env, input) : readPage(env, input)));

/** For a change to a user, so that whoever made it sees it at once. Other isolates follow within `MAX_AGE_MS`. */
export function clearingLeaderboardCache<Id extends OperationId>(handler: Handler<Id>): Handler<Id> {
  return async (call, context, credentials) => {
    const response = await handler(call, context, credentials);
    caches.delete(settingsOf(context.env));
    return response;
  };
}

function firstPage(env: Env, input: InputOf<"getLeaderboard">): Promise<Reply> {
  const cache = caches.get(settingsOf(env)) ?? new Map();
  const key = [input.app, input.period, input.limit].join();
  const cached = cache.get(key);
  // The runtime ends a request that only awaits another's work, unless it has a timer of its own.
  if (cached && Math.abs(Date.now() - cached.askedAt) < MAX_AGE_MS) return withTimeout(TIMEOUT_MS, cached.reply);

  const reply = readPage(env, input);
  caches.set(settingsOf(env), cache.set(key, { askedAt: Date.now(), reply }));
  // Others wait for it, so it goes on if this request is cancelled.
  waitUntil(reply.catch(() => cache.delete(key)));
  return reply;
}

async function readPage(env: Env, input: InputOf<"getLeaderboard">): Promise<Reply> {
  return unwrapReply(await callWithRetry(env.DIRECTORIES, input.app, (directory) => directory.leaderboard(input)));
}
