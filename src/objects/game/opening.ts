// The two ways a game comes to be: a request, or the rematch of another game.

import type { CreatedGame, GameEvent } from "../../contract/types.js";
import type { Decision } from "../../engine/decide.js";
import { createGame, createRematch } from "../../engine/decide.js";
import { toGame } from "../../engine/document.js";
import type { GameState } from "../../engine/state.js";
import type { Table } from "../../engine/table.js";
import type { Hook } from "../../outbox/webhooks/hook.js";
import { hookErrors, newHook, toWebhook, UNTROUBLED } from "../../outbox/webhooks/hook.js";
import { digest, randomHex } from "../../platform/hashing.js";
import { invalid, Refusal } from "../../platform/refusal.js";
import { LiveGame, type Surroundings } from "./live-game.js";
import { storeHook } from "./outbox.js";
import { type Call, json, type Reply } from "./protocol.js";
import { requireSameRequest } from "./receipts.js";
import { FORMAT, type Meta, type Store } from "./store.js";
import { HOST, holderName, Tokens } from "./tokens.js";

/** What a game hands on to its rematch. */
export interface Inheritance extends Pick<Table, "players" | "rules" | "timer"> {
  id: string;
  tokenKey: string;
  holders: { seat: number; name: string; label: string }[];
  hooks: Hook[];
}

interface Creation {
  request: string;
  reply: Reply;
}

export function openGame(around: Surroundings, { gameId, input, key }: Call<"createGame">): [LiveGame, Reply] {
  const { events, state } = accepted(createGame(input, randomHex(32), Date.now()));
  const { table } = state;
  const { webhooks = [] } = input;
  const { allowLoopback } = around.settings;
  const errors = webhooks.flatMap((webhook, index) => hookErrors(webhook, table, allowLoopback, `/webhooks/${index}`));
  if (errors.length > 0) throw invalid(errors);

  const meta: Meta = { format: FORMAT, id: gameId, seed: state.seed, tokenKey: randomHex(32), labels: {} };
  const tokens = new Tokens(meta, around.store);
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

  around.store.transaction(() => {
    writeGame(around.store, meta, events, hooks);
    if (key !== undefined) around.store.put<Creation>("creation", { request: digest(input), reply });
  });
  return [new LiveGame(meta, around, state), reply];
}

/** A create finds its game already there only when its key, which the id is made from, was used before. */
export function replayCreation(store: Store, { input }: Call<"createGame">): Reply {
  const first = store.get<Creation>("creation");
  requireSameRequest(first?.request ?? "", digest(input));
  return { ...(first as Creation).reply, replayed: true };
}

export function openRematch(around: Surroundings, from: Inheritance): LiveGame {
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
    return owner ? [{ ...hook, ...UNTROUBLED, owner, cursor: 0, catchUp: null, lastAttempt: null }] : [];
  });

  const meta: Meta = { format: FORMAT, id: from.id, seed: state.seed, tokenKey: from.tokenKey, labels };
  around.store.transaction(() => writeGame(around.store, meta, events, hooks));
  return new LiveGame(meta, around, state);
}

function accepted(decision: Decision): { events: GameEvent[]; state: GameState } {
  if (!decision.ok) throw new Refusal(decision.fault);
  return decision;
}

function writeGame(store: Store, meta: Meta, events: GameEvent[], hooks: Hook[]): void {
  store.create(meta);
  store.append(0, events, null);
  for (const [order, hook] of hooks.entries()) storeHook(store, hook, order);
}
