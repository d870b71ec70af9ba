import { createHmac } from "node:crypto";
import { TrashError } from "../client/error.js";
import { TrashClient } from "../client/trash-client.js";
import { expandFeedEvents, FEED_EVENTS } from "../contract/feed.js";
import type { AppList, FeedEvent } from "../contract/types.js";
import { USUAL_WEBHOOK_EVENTS, WEBHOOK_SECRET } from "../contract/webhooks.js";
import { requireUrl } from "./admin.js";
import { CliError, EXIT, printable, usageError } from "./cli-error.js";
import { deliveryOf } from "./feed-delivery.js";
import { readFlags } from "./flags.js";
import { forward } from "./forward.js";

type EventType = FeedEvent["type"];

/** Posts the app's feed to a receiver as its webhook would, until a signal ends the process. */
export async function listen(args: string[]): Promise<number> {
  const { values } = readFlags(args, {
    url: { type: "string" },
    "forward-to": { type: "string" },
    app: { type: "string" },
    events: { type: "string", default: USUAL_WEBHOOK_EVENTS.join() },
    after: { type: "string", default: "now" },
  });
  const url = requireUrl(values.url, "--url");
  const receiverUrl = readReceiverUrl(values["forward-to"]);
  const types = readEventTypes(values.events);
  const givenSecret = readSecret();
  const apiKey = readKey(values.app);
  const trash = new TrashClient(url, { apiKey });
  const { id: app, feedEvents } = await findApp(trash, values.app);
  const receiver = { url: receiverUrl, secret: givenSecret ?? deriveSecret(apiKey, app) };
  let cursor = await firstCursor(trash, app, values.after);

  console.log(`Forwarding ${types.join(", ")} of the app "${printable(app)}" to ${receiver.url}`);
  const missing = types.filter((type) => !feedEvents.includes(type));
  if (missing.length > 0)
    console.error(`The feed lacks some of them. Add ${missing.join(", ")} to APPS.${printable(app)}.feed.events.`);
  console.log(`The signing secret is ${givenSecret ? "TRASH_WEBHOOK_SECRET" : receiver.secret}. Ctrl-C stops.`);

  for await (const event of trash.events({ app, after: cursor })) {
    if (types.includes(event.type)) {
      const report = (outcome: string): void =>
        console.log(printable(`${event.id}  ${event.type.padEnd(15)}  ${event.data.gameId}  ${outcome}`));
      const message = await deliveryOf(trash, event);
      if (!message) report("skipped: the game is deleted");
      else if (!(await forward(receiver, message, report))) report(`given up: --after ${cursor} sends it again`);
    }
    cursor = event.id;
  }
  return EXIT.ok;
}

function readReceiverUrl(text = ""): string {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
  if (!url || url.username || url.password)
    throw usageError("--forward-to takes a URL with no credentials, such as http://localhost:3000/hook.");
  return url.href;
}

function readEventTypes(text: string): EventType[] {
  const names = text.split(",").map((name) => name.trim());
  const unknown = names.find((name) => expandFeedEvents([name]).length === 0);
  if (unknown === undefined) return expandFeedEvents(names);
  throw usageError(`No feed has '${unknown}'. --events takes * or some of ${FEED_EVENTS.join(",")}.`);
}

function readSecret(): string | undefined {
  const secret = process.env.TRASH_WEBHOOK_SECRET?.trim() || undefined;
  if (secret === undefined || WEBHOOK_SECRET.test(secret)) return secret;
  throw usageError("TRASH_WEBHOOK_SECRET must be whsec_ followed by 24 to 64 random bytes in base64.");
}

/** It is the same in each run with nothing stored, and does not give the key away. */
function deriveSecret(apiKey: string, app: string): string {
  return `whsec_${createHmac("sha256", apiKey).update(`trash-api listen ${app}`).digest("base64")}`;
}

/** The key comes from the environment, as other users of a machine can read a command's arguments. */
function readKey(app: string | undefined): string {
  const [appKey, adminKey] = [process.env.TRASH_APP_KEY?.trim(), process.env.TRASH_ADMIN_KEY?.trim()];
  const key = app === undefined ? appKey : adminKey || appKey;
  if (!key) throw usageError("Set TRASH_APP_KEY to the app's key, or set TRASH_ADMIN_KEY and give --app.");
  if (!/^[\x21-\x7e]+$/.test(key)) throw usageError("A key has no spaces or accented letters.");
  return key;
}

async function findApp(trash: TrashClient, wanted: string | undefined): Promise<AppList["apps"][number]> {
  const { apps, admin } = await trash.listApps();
  const ids = apps.map(({ id }) => id);
  const app = apps.find(({ id }) => id === wanted || (wanted === undefined && !admin));
  if (app) return app;
  throw usageError(`--app takes one of this key's apps: ${ids.join(", ") || "it has none"}.`);
}

/** Asking once also shows, before anything is printed, that the feed is on and that `after` is good. */
async function firstCursor(trash: TrashClient, app: string, after: string): Promise<string> {
  try {
    const { cursor } = await trash.listAppEvents(app, { after, limit: 1 });
    return after === "now" ? cursor : after;
  } catch (error) {
    if (!(error instanceof TrashError)) throw error;
    if (error.code === "invalid_request") throw usageError("--after takes an id that this command printed, or now.");
    if (error.code === "cursor_expired")
      throw new CliError("The feed does not reach back to --after. Leave it out to start from now.");
    if (error.code === "feed_not_found")
      throw new CliError(`The app "${app}" keeps no feed. Add "feed": {"events": ["*"]} to its settings in APPS.`);
    throw error;
  }
}
