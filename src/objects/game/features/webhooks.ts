import { LIMITS } from "../../../contract/limits.js";
import type { AddedWebhook, Webhook, WebhookList } from "../../../contract/types.js";
import { APP_WEBHOOK_ID } from "../../../outbox/webhooks/app-webhook.js";
import {
  deliveredUpTo,
  NO_FAILURES,
  newWebhook,
  type StoredWebhook,
  startAtCurrentTurn,
  toWebhook,
  webhookErrors,
} from "../../../outbox/webhooks/stored-webhook.js";
import { apiError, validationError } from "../../../platform/api-error.js";
import { json, NO_CONTENT, type Reply } from "../../../platform/calls.js";
import type { Records } from "../../../platform/records.js";
import { settingsOf } from "../../../platform/settings.js";
import type { RematchRequest } from "../../calls.js";
import { type Caller, HOST, holderNameAt, requireAccess } from "../auth/caller.js";
import { holderOf } from "../auth/tokens.js";
import {
  type ErasedUser,
  type Feature,
  type GameCommit,
  type GameRequest,
  isOnlyPlay,
  type LiveGame,
  type NewRematch,
  type ReplyType,
} from "../core/feature.js";
import { storeAndReply } from "../core/replies.js";
import { noteRevision } from "../storage/revisions.js";
import { storeFirstWebhooks, webhooksOf } from "./webhook-list.js";

/** `owner` is null in a reply from release 1.1 whose webhook had been removed. */
const WEBHOOK: ReplyType<{ status: number; webhook: Webhook | AddedWebhook; owner: string | null }> = {
  type: "webhook",
  render: (_game, { status, webhook }) => json(status, webhook),
  belongsTo: ({ holders }, { owner }) => owner === null || holders.includes(owner),
};

type CarriedOver = { hooks: StoredWebhook[] };

/** The routes that manage webhooks. `outbox/webhooks/` delivers them. */
export const webhooks = {
  handlers: { addWebhook, listWebhooks, getWebhook, removeWebhook, retryWebhook },
  records: { webhook: "backed up", resends: "backed up" },
  replyTypes: [WEBHOOK],
  timer: null,
  afterChange,
  afterRewrite: (game) => webhooksOf(game).reload(),
  erase,
  rematch: {
    carryOver: (game) => ({ hooks: webhooksOf(game).all.filter(({ id }) => id !== APP_WEBHOOK_ID) }),
    receive,
  },
} satisfies Feature<CarriedOver>;

function addWebhook({ game, caller, input, idempotency }: GameRequest<"addWebhook">): Reply | Promise<Reply> {
  const { table, services } = game;
  if (caller.creator) requireAccess(caller, ["seat"]);
  const errors = webhookErrors(input, table.players.length, settingsOf(services.env).allowLoopback);
  if (errors.length > 0) throw validationError(errors);
  if (webhooksOf(game).all.filter(({ owner }) => owner === caller.name).length >= LIMITS.webhooksPerToken) {
    throw apiError("limit_reached", `A token may have ${LIMITS.webhooksPerToken} webhooks. Remove one first.`);
  }
  const hook = startAtCurrentTurn(newWebhook(input, caller.name, caller.seat), table);
  const reply = { status: 201, webhook: { ...describe(game, caller, hook), secret: hook.secret }, owner: hook.owner };
  return storeAndReply(game, [idempotency], WEBHOOK, reply, () => webhooksOf(game).put(hook));
}

function listWebhooks({ game, caller }: GameRequest<"listWebhooks">): Reply {
  const hooks = visibleTo(caller, game);
  const events = game.eventsBetween(Math.min(game.table.version, ...hooks.map(deliveredUpTo)));
  return json<WebhookList>(200, {
    webhooks: hooks.map((hook) => toWebhook(shownTo(caller, hook), events, game.table)),
  });
}

function getWebhook(request: GameRequest<"getWebhook">): Reply {
  return json(200, describe(request.game, request.caller, find(request)));
}

function removeWebhook(request: GameRequest<"removeWebhook">): Reply {
  const { game } = request;
  const { id } = find(request);
  if (id === APP_WEBHOOK_ID) throw apiError("forbidden", "This is the app's webhook. Change it in APPS.");
  game.writeRecords(() => {
    noteRevision(game.services.store.records, game.meta.restored);
    return webhooksOf(game).remove(id);
  });
  return NO_CONTENT;
}

function retryWebhook(request: GameRequest<"retryWebhook">): Reply | Promise<Reply> {
  const { game, caller, call, input, idempotency } = request;
  const hook: StoredWebhook = { ...find(request), ...NO_FAILURES, status: "active" };
  if (input.after !== undefined) {
    if (input.after > game.table.version) {
      throw validationError([{ pointer: "/after", detail: `Use at most ${game.table.version}, the game's version.` }]);
    }
    if (!call.trusted && !game.meta.trusted) countResend(game.services.store.records);
    Object.assign(hook, { cursor: input.after, catchUp: null });
  }
  const reply = { status: 200, webhook: describe(game, caller, hook), owner: hook.owner };
  return storeAndReply(game, [idempotency], WEBHOOK, reply, () => webhooksOf(game).put(hook));
}

function afterChange(game: LiveGame, commit: GameCommit | null): void {
  const list = webhooksOf(game);
  if (commit?.tookSnapshot) list.checkpointSkipped();
  list.syncAppWebhook();
  const { status, visibility } = game.table;
  if (status !== "waiting" && (visibility !== "private" || isOnlyPlay(commit))) return;
  // A player who leaves before the start takes their webhooks along. So does one whom a private game starts without.
  const owners = [HOST.name, APP_WEBHOOK_ID, ...game.table.players.map(({ seat }) => holderOf(game, seat)?.name)];
  for (const { id, owner } of list.all) if (!owners.includes(owner)) list.remove(id)();
}

/** `afterRewrite` follows, and reads the list again. */
function erase(game: LiveGame, { holders }: ErasedUser): void {
  for (const { id, owner } of webhooksOf(game).all) if (holders.includes(owner)) webhooksOf(game).remove(id);
}

function receive({ services, table, meta }: NewRematch, { hooks, holders }: RematchRequest & CarriedOver): void {
  const newOwners = new Map(holders.map(({ name, seat }) => [name, holderNameAt(table, seat)])).set(
    HOST.name,
    HOST.name,
  );
  const inherited = hooks.flatMap((hook): StoredWebhook[] => {
    const owner = newOwners.get(hook.owner);
    // A disabled webhook stays so, and its last attempt says why.
    const lastAttempt = hook.status === "disabled" ? hook.lastAttempt : null;
    return owner
      ? [{ ...hook, ...NO_FAILURES, owner, cursor: 0, catchUp: null, reminded: undefined, lastAttempt }]
      : [];
  });
  storeFirstWebhooks(services, meta, inherited);
}

function countResend(records: Records): void {
  const now = Date.now();
  const recent = (records.get<number[]>("resends") ?? []).filter((at) => now - at < 3_600_000);
  if (recent.length >= LIMITS.resendsPerHour) {
    throw apiError(
      "limit_reached",
      `A game resends ${LIMITS.resendsPerHour} times an hour. Read …/events, or use an API key.`,
    );
  }
  records.put("resends", [...recent, now]);
}

function describe(game: LiveGame, caller: Caller, hook: StoredWebhook): Webhook {
  return toWebhook(shownTo(caller, hook), game.eventsBetween(deliveredUpTo(hook)), game.table);
}

/** A host token may be in a player's hands, and the game's metadata is for the app alone. */
function shownTo({ principal }: Caller, hook: StoredWebhook): StoredWebhook {
  return hook.id === APP_WEBHOOK_ID && !principal ? { ...hook, metadata: {} } : hook;
}

function visibleTo({ name }: Caller, game: LiveGame): StoredWebhook[] {
  return webhooksOf(game).all.filter(({ owner }) => name === HOST.name || name === owner);
}

/** Another player's webhook is not found, so that even its existence stays private. */
function find({ game, caller, input }: GameRequest<"getWebhook" | "removeWebhook" | "retryWebhook">): StoredWebhook {
  const hook = visibleTo(caller, game).find(({ id }) => id === input.webhookId);
  if (!hook) throw apiError("webhook_not_found", "This token has no such webhook. List them with GET …/webhooks.");
  return hook;
}
