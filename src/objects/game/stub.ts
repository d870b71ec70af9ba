import { OPERATIONS } from "../../contract/operations/index.js";
import { Refusal, unavailable } from "../../platform/refusal.js";
import type { Variables } from "../../platform/settings.js";
import type { GameObject } from "./game-object.js";
import { CALL_HEADER, type Call, type GameOperation, type Outcome, type Reply } from "./protocol.js";

export interface GameEnv extends Variables {
  GAMES: DurableObjectNamespace<GameObject>;
}

const RETRY_DELAYS_MS = [50, 200];

/**
 * Calls an object, trying again only if that is `safe` and the platform says it may help.
 * `attempt` must take a new stub each time: one that has thrown stays broken.
 */
export async function reach<Result>(safe: boolean, attempt: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      const { retryable, overloaded } = Object(error) as { retryable?: boolean; overloaded?: boolean };
      const delay = RETRY_DELAYS_MS[tries];
      if (!safe || !retryable || overloaded || delay === undefined) throw unavailable(error);
      await scheduler.wait(delay * (0.5 + Math.random()));
    }
  }
}

export function replyOf(outcome: Outcome): Reply {
  if ("fault" in outcome) throw new Refusal(outcome.fault);
  return outcome;
}

export async function callGame<Id extends GameOperation>(env: GameEnv, call: Call<Id>): Promise<Reply> {
  const safe = OPERATIONS[call.op].route.startsWith("GET") || call.key !== undefined;
  return replyOf(await reach<Outcome>(safe, () => env.GAMES.getByName(call.gameId).call(call)));
}

/** Gives the answer if the game has one now, and otherwise a socket on which it will come. */
export async function listenToGame<Id extends GameOperation>(env: GameEnv, call: Call<Id>): Promise<WebSocket | Reply> {
  const headers = { upgrade: "websocket", [CALL_HEADER]: encodeURIComponent(JSON.stringify(call)) };
  const response = await reach(true, () => env.GAMES.getByName(call.gameId).fetch("https://game/", { headers }));
  return response.webSocket ?? replyOf(await response.json<Outcome>());
}
