// The two ways a game comes to be: a request, or the rematch of another game.

import type { CreatedGame, GameEvent } from "../../contract/types.js";
import type { Decision } from "../../engine/decide.js";
import { createGame, createRematch } from "../../engine/decide.js";
import { toGame } from "../../engine/document.js";
import type { GameState } from "../../engine/state.js";
import type { Hook } from "../../outbox/webhooks/hook.js";
import { hookErrors, newHook, toWebhook, UNTROUBLED } from "../../outbox/webhooks/hook.js";
import type { Reply } from "../../platform/calls.js";
import { json } from "../../platform/calls.js";
import { digest, randomHex } from "../../platform/hashing.js";
import { invalid, Refusal } from "../../platform/refusal.js";
import { settingsOf } from "../../platform/settings.js";
import { requireSameRequest } from "../../platform/stamps.js";
import type { Call, Inheritance } from "../calls.js";
import { HOST, holderName } from "./access/caller.js";
import { Tokens } from "./access/tokens.js";
import { LiveGame } from "./live-game.js";
import type { ObjectParts } from "./parts.js";
import { storeHook } from "./publishing/webhooks.js";
import type { Creation, Meta, Store } from "./storage/store.js";
import { toggleTokens } from "./storage/token-key.js";

export function openGame(parts: ObjectParts, { gameId, input, key }: Call<"createGame">): [LiveGame, Reply] {
  const { events, state } = accepted(createGame(input, randomHex(32), Date.now()));
  const { table } = state;
  const { webhooks = [] } = input;
  const { allowLoopback } = settingsOf(parts.env);
  const errors = webhooks.flatMap((webhook, index) => hookErrors(webhook, table, allowLoopback, `/webhooks/${index}`));
  if (errors.length > 0) throw invalid(errors);

  const meta: Meta = { id: gameId, seed: state.seed, tokenKey: randomHex(32), labels: {} };
  const tokens = new Tokens(meta, parts.store);
  const hooks = webhooks.map((webhook) => newHook(webhook, HOST.name, null));
  const reply = json<CreatedGame>(201, {
    game: toGame(gameId, table),
    hostToken: tokens.tokenFor(HOST),
    seats: table.players.flatMap(({ seat }) => {
      const holder = tokens.holderOf(table, seat);
      return holder ? [{ seat, token: tokens.tokenFor(holder) }] : [];
    }),
    webhooks: input.webhooks && hooks.map((hook) => ({ ...toWebhook(hook, events, table), secret: hook.secret })),
  });

  parts.store.database.transaction(() => {
    writeGame(parts.store, meta, events, hooks);
    if (key === undefined) return;
    const masked = toggleTokens(reply, meta.tokenKey, "creation");
    parts.store.records.put<Creation>("creation", { request: digest(input), reply: masked });
  });
  return [new LiveGame(meta, parts, state), reply];
}

/** A create finds its game already there only when its key, which the id is made from, was used before. */
export function replayCreation({ parts, tokens }: LiveGame, { input }: Call<"createGame">): Reply {
  const first = parts.store.records.get<Creation>("creation");
  requireSameRequest(first?.request ?? "", digest(input));
  return { ...toggleTokens((first as Creation).reply, tokens.key, "creation"), replayed: true };
}

export function openRematch(parts: ObjectParts, from: Inheritance): LiveGame {
  const { events, state } = accepted(createRematch(from, randomHex(32), Date.now()));
  const labels: Meta["labels"] = {};
  const newNames = new Map([[HOST.name, HOST.name]]);
  for (const { seat, name, label } of from.holders) {
    const newName = holderName(seat, state.table.seatings[seat]?.seq as number);
    labels[newName] = label;
    newNames.set(name, newName);
  }
  const hooks = from.hooks.flatMap((hook): Hook[] => {
    const owner = newNames.get(hook.owner);
    // A disabled webhook stays so, and its last try says why.
    const lastAttempt = hook.status === "disabled" ? hook.lastAttempt : null;
    return owner ? [{ ...hook, ...UNTROUBLED, owner, cursor: 0, catchUp: null, lastAttempt }] : [];
  });

  const meta: Meta = { id: from.id, seed: state.seed, tokenKey: from.tokenKey, labels };
  parts.store.database.transaction(() => writeGame(parts.store, meta, events, hooks));
  return new LiveGame(meta, parts, state);
}

function accepted(decision: Decision): { events: GameEvent[]; state: GameState } {
  if (!decision.ok) throw new Refusal(decision.fault);
  return decision;
}

function writeGame(store: Store, meta: Meta, events: GameEvent[], hooks: Hook[]): void {
  store.database.create();
  store.setMeta(meta);
  store.log.append(0, events, null);
  for (const [order, hook] of hooks.entries()) storeHook(store.records, hook, order);
}
