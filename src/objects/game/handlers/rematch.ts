import { GAME_NOT_OVER } from "../../../engine/commands.js";
import { isOver } from "../../../engine/table.js";
import { APP_HOOK } from "../../../outbox/webhooks/app-hook.js";
import type { Outcome, Reply } from "../../../platform/calls.js";
import { reach, replyOf } from "../../../platform/calls.js";
import { faultOf, GAME_NOT_FOUND, Refusal, refuse } from "../../../platform/refusal.js";
import type { Inheritance } from "../../calls.js";
import { callGame } from "../../calls.js";
import type { GameRequest } from "../gate.js";
import type { LiveGame } from "../live-game.js";

/**
 * The new game's id follows from this one's secret key, and it is opened before it is linked.
 * So requests at the same moment, and retries after a crash at any point, all arrive at one game.
 */
export async function rematchGame({ game, stamp }: GameRequest<"rematchGame">): Promise<Reply> {
  if (!isOver(game.table)) throw new Refusal(GAME_NOT_OVER);
  const { env } = game.parts;
  const gameId = game.table.rematchId ?? game.tokens.derive(`rematch:${game.id}`);
  const { body } = game.table.rematchId
    ? await callGame(env, { op: "getGame", gameId, input: {} }).catch(explainDeletion)
    : replyOf(await reach<Outcome>(true, () => env.GAMES.getByName(gameId).inherit(inheritance(game, gameId))));

  // Anything may have happened here during the call.
  if (game.erased) throw new Refusal(GAME_NOT_FOUND);
  const receipt = stamp && game.receipts.find(stamp);
  if (receipt && "reply" in receipt) return { ...receipt.reply, replayed: true };
  const reply = { status: game.table.rematchId ? 200 : 201, body: `{"game":${body}}` };
  return game.receipts.keep([stamp], reply, () => game.write({ type: "rematch", gameId }));
}

function explainDeletion(error: unknown): never {
  if (faultOf(error).code !== "game_not_found") throw error;
  throw refuse("game_not_found", "This game's rematch was deleted, and it gets no other. Create a new game.");
}

function inheritance({ id: rematchOf, table, tokens, webhooks }: LiveGame, id: string): Inheritance {
  const { players, rules, timer, app } = table;
  const { tokenKey, trusted, metadata } = tokens.meta;
  const holders = players.flatMap(({ seat }) => {
    const holder = tokens.holderOf(table, seat);
    return holder && !holder.invited ? [{ ...holder, seat }] : [];
  });
  const hooks = webhooks.all.filter(({ owner }) => owner !== APP_HOOK);
  return { id, players, rules, timer, app, rematchOf, tokenKey, holders, hooks, trusted, metadata };
}
