// The two ways in which a game comes to be: a request, or the rematch of another game.

import { LIMITS } from "../../../contract/limits.js";
import type { CreatedByAnyone, GameEvent, Webhook } from "../../../contract/types.js";
import { createGame, type Decision } from "../../../engine/decide.js";
import { toGame } from "../../../engine/document.js";
import { createRematch } from "../../../engine/rematch.js";
import type { GameState } from "../../../engine/state.js";
import { newWebhook, toWebhook } from "../../../outbox/webhooks/stored-webhook.js";
import { ApiError, apiError } from "../../../platform/api-error.js";
import { json, type Reply } from "../../../platform/calls.js";
import { digest } from "../../../platform/hashing.js";
import { requireSameRequest } from "../../../platform/idempotency.js";
import { userOf } from "../../../platform/principals.js";
import { randomHex } from "../../../platform/random-hex.js";
import type { Call, RematchRequest } from "../../calls.js";
import { type Caller, HOST, holderNameAt } from "../auth/caller.js";
import { holderOf, tokenFor } from "../auth/tokens.js";
import type { Feature, LiveGame } from "../core/feature.js";
import type { Services } from "../core/services.js";
import type { Creation } from "../features/idempotency.js";
import { storeFirstWebhooks } from "../features/webhook-list.js";
import { feedOf } from "../projections/feed.js";
import type { Meta } from "../storage/store.js";
import type { PreparedGame } from "./prepare.js";

export interface StoredGame {
  meta: Meta;
  state: GameState;
}

export function storeNewGame(
  services: Services,
  call: Call<"createGame">,
  { request, declined }: PreparedGame,
): StoredGame & { reply: Creation["reply"] } {
  const { gameId: id, input, key, trusted, principal } = call;
  const app = principal?.app;
  const creator = userOf(principal)?.id;
  const { events, state } = accepted(createGame(request, randomHex(32), Date.now(), app, declined));
  const { table, seed } = state;
  const meta: Meta = {
    id,
    seed,
    tokenKey: randomHex(32),
    labels: {},
    trusted,
    app,
    creator,
    metadata: input.metadata,
    liveSearch: call.search && true,
  };

  const owner = creator === undefined ? HOST : (holderOf({ meta, table }, 0) as Caller);
  const hooks = (input.webhooks ?? []).map((webhook) => newWebhook(webhook, owner.name, owner.seat));
  const webhooks = hooks.map((hook) => ({ ...toWebhook(hook, events, table), secret: hook.secret }));
  if (!trusted) requireFewDeliveries(webhooks);
  const reply: Creation["reply"] = {
    type: "created",
    version: table.version,
    withHostToken: creator === undefined,
    webhooks: input.webhooks && webhooks,
  };

  storeGame(services, meta, events, () => {
    storeFirstWebhooks(services, meta, hooks);
    if (key !== undefined) services.store.records.put<Creation>("creation", { request: digest(input), reply });
  });
  return { meta, state, reply };
}

export function storeRematch(services: Services, features: readonly Feature[], from: RematchRequest): StoredGame {
  const { events, state } = accepted(createRematch(from, randomHex(32), Date.now()));
  const { id, tokenKey, trusted, app, metadata } = from;
  const meta: Meta = { id, seed: state.seed, tokenKey, labels: {}, trusted, app: app ?? undefined, metadata };
  storeGame(services, meta, events, () => {
    for (const { rematch } of features) rematch?.receive({ services, table: state.table, meta }, from);
  });
  return { meta, state };
}

/** It holds the first tokens, and none that has replaced them since. */
export function creationReply(game: LiveGame, { version, withHostToken, webhooks }: Creation["reply"]): Reply {
  const table = game.tableAt(version);
  const people = table.players.filter(({ name, bot }) => name !== null && !bot);
  return json<CreatedByAnyone>(201, {
    game: toGame(game.id, table),
    hostToken: withHostToken ? tokenFor(game.meta, HOST) : null,
    seats: people.map(({ seat }) => ({ seat, token: tokenFor(game.meta, { seat, label: holderNameAt(table, seat) }) })),
    webhooks,
  });
}

/** A game's id is made from its idempotency key, so a create that finds a game there is a retry. */
export function replayCreation(game: LiveGame, { input }: Call<"createGame">): Reply {
  const first = game.services.store.records.get<Creation>("creation");
  requireSameRequest(first?.request ?? "", digest(input));
  return { ...creationReply(game, (first as Creation).reply), replayed: true };
}

function requireFewDeliveries(webhooks: Webhook[]): void {
  const pending = webhooks.reduce((sum, webhook) => sum + webhook.pending, 0);
  if (pending <= LIMITS.deliveriesPerRequest) return;
  throw apiError(
    "limit_reached",
    `These bots' moves make ${pending} deliveries, and a request without an API key may cause ${LIMITS.deliveriesPerRequest}. Ask for fewer events, or read the log.`,
  );
}

function accepted(decision: Decision): { events: GameEvent[]; state: GameState } {
  if (!decision.ok) throw new ApiError(decision.fault);
  return decision;
}

function storeGame({ env, store }: Services, meta: Meta, events: GameEvent[], storeRecords: () => void): void {
  if (feedOf(env, meta.app)) meta.createdWithFeed = true;
  store.database.transaction(() => {
    store.database.create();
    store.log.append(0, events, null);
    storeRecords();
    store.setMeta(meta);
  });
}
