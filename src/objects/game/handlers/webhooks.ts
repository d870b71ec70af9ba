import { LIMITS } from "../../../contract/limits.js";
import type { AddedWebhook, Webhook, WebhookList } from "../../../contract/types.js";
import type { Hook } from "../../../outbox/webhooks/hook.js";
import { hookErrors, newHook, settledUpTo, toWebhook, UNTROUBLED, wantsTurn } from "../../../outbox/webhooks/hook.js";
import type { Reply } from "../../../platform/calls.js";
import { json, NO_CONTENT } from "../../../platform/calls.js";
import type { Records } from "../../../platform/records.js";
import { invalid, refuse } from "../../../platform/refusal.js";
import type { Stamp } from "../../../platform/stamps.js";
import type { Caller } from "../access/caller.js";
import { HOST } from "../access/caller.js";
import type { GameRequest } from "../gate.js";
import type { LiveGame } from "../live-game.js";

export function addWebhook({ game, caller, input, stamp }: GameRequest<"addWebhook">): Reply {
  const { table } = game;
  const errors = hookErrors(input, table.players.length, game.allowLoopback);
  if (errors.length > 0) throw invalid(errors);
  if (game.webhooks.all.filter(({ owner }) => owner === caller.name).length >= LIMITS.webhooksPerToken) {
    throw refuse("limit_reached", `A token may have ${LIMITS.webhooksPerToken} webhooks. Remove one first.`);
  }
  const hook = { ...newHook(input, caller.name, caller.seat), cursor: table.version };
  if (table.turn && wantsTurn(hook, table.turn.seat, table)) hook.catchUp = table.turn.seq;
  return start(game, hook, stamp, json<AddedWebhook>(201, { ...describe(game, hook), secret: hook.secret }));
}

export function listWebhooks({ game, caller }: GameRequest<"listWebhooks">): Reply {
  const hooks = visibleTo(caller, game);
  const events = game.eventsBetween(Math.min(game.table.version, ...hooks.map(settledUpTo)));
  return json<WebhookList>(200, { webhooks: hooks.map((hook) => toWebhook(hook, events, game.table)) });
}

export function getWebhook(request: GameRequest<"getWebhook">): Reply {
  return json(200, describe(request.game, find(request)));
}

export function removeWebhook(request: GameRequest<"removeWebhook">): Reply {
  request.game.webhooks.remove(find(request).id);
  return NO_CONTENT;
}

export function retryWebhook(request: GameRequest<"retryWebhook">): Reply {
  const { game, input, stamp } = request;
  const hook: Hook = { ...find(request), ...UNTROUBLED, status: "active" };
  if (input.after !== undefined) {
    if (input.after > game.table.version) {
      throw invalid([{ pointer: "/after", detail: `Use at most ${game.table.version}, the game's version.` }]);
    }
    if (!request.call.trusted && !game.meta.trusted) countResend(game.parts.store.records);
    Object.assign(hook, { cursor: input.after, catchUp: null });
  }
  return start(game, hook, stamp, json(200, describe(game, hook)));
}

function countResend(records: Records): void {
  const now = Date.now();
  const recent = (records.get<number[]>("resends") ?? []).filter((at) => now - at < 3_600_000);
  if (recent.length >= LIMITS.resendsPerHour) {
    throw refuse(
      "limit_reached",
      `A game resends ${LIMITS.resendsPerHour} times an hour. Read …/events, or use an API key.`,
    );
  }
  records.put("resends", [...recent, now]);
}

function start(game: LiveGame, hook: Hook, stamp: Stamp | null, reply: Reply): Reply {
  game.receipts.keep([stamp], reply, () => game.webhooks.put(hook));
  game.planAhead();
  return reply;
}

function describe(game: LiveGame, hook: Hook): Webhook {
  return toWebhook(hook, game.eventsBetween(settledUpTo(hook)), game.table);
}

function visibleTo({ name }: Caller, game: LiveGame): Hook[] {
  return game.webhooks.all.filter(({ owner }) => name === HOST.name || name === owner);
}

/** Another player's webhook is not found, so that even its existence stays private. */
function find({ game, caller, input }: GameRequest<"getWebhook" | "removeWebhook" | "retryWebhook">): Hook {
  const hook = visibleTo(caller, game).find(({ id }) => id === input.webhookId);
  if (!hook) throw refuse("webhook_not_found", "This token has no such webhook. List them with GET …/webhooks.");
  return hook;
}
