import type { FeedPage } from "../contract/types.js";
import { apiError } from "../platform/api-error.js";
import { callWithRetry, openListener, unwrapReply } from "../platform/calls.js";
import { requireApp } from "./apps.js";
import type { Handler } from "./env.js";
import { longPoll } from "./polls.js";
import { respond } from "./responses.js";

export const listAppEvents: Handler<"listAppEvents"> = async ({ input: { app, wait, ...query } }, { env, req }) => {
  if (!requireApp(env, app).feed)
    throw apiError("feed_not_found", `This app keeps no feed. Set APPS.${app}.feed, at its simplest to {}.`);
  const read = async (): Promise<string> =>
    unwrapReply(await callWithRetry(env.DIRECTORIES, app, (directory) => directory.feedPage(query))).body as string;
  // A long poll may ask more than once, and `now` must mean the same place each time.
  if (wait && query.after === "now") query.after = (JSON.parse(await read()) as FeedPage).cursor;
  const held = await longPoll(wait ?? 0, req.raw.signal, () => openListener(env.DIRECTORIES, app, query));
  return respond(held ?? { status: 200, body: await read() });
};
