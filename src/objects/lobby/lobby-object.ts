import { DurableObject } from "cloudflare:workers";
import { LIMITS } from "../../contract/limits.js";
import type { InputOf } from "../../contract/operations/index.js";
import type { ErrorCode, Game, GamePage, Matched } from "../../contract/types.js";
import type { Setup } from "../../engine/setup.js";
import { resolveSetup } from "../../engine/setup.js";
import { Alarm } from "../../platform/alarm.js";
import type { Outcome, Reply } from "../../platform/calls.js";
import { json } from "../../platform/calls.js";
import { digest, randomHex } from "../../platform/hashing.js";
import { faultOf, Refusal, unavailable } from "../../platform/refusal.js";
import { requireSameRequest } from "../../platform/stamps.js";
import type { LobbyCalls, ObjectEnv } from "../calls.js";
import { callGame } from "../calls.js";
import { Listings } from "./listings.js";

/** The most games that one request asks. Each stale one it meets is dropped, so the next gets further. */
const MOST_GAMES_ASKED = 200;

const NO_SEAT: ErrorCode[] = ["game_not_found", "game_already_started", "game_over", "limit_reached"];

function settingsOf({ seats, rules, timer }: Pick<Setup, "seats" | "rules" | "timer">): string {
  return digest(seats, rules, timer);
}

/** One lobby name. It calls games; no game ever calls it. */
export class LobbyObject extends DurableObject<ObjectEnv> implements LobbyCalls {
  readonly #alarm = new Alarm(this.ctx);
  readonly #listings = new Listings(this.ctx.storage, this.#alarm);
  #queue: Promise<unknown> = Promise.resolve();

  add(game: Game): void {
    this.#listings.add(game.id, settingsOf({ ...game, seats: game.players.length }), Date.parse(game.createdAt));
  }

  page(input: InputOf<"listLobbyGames">): Promise<Outcome> {
    return this.#page(input).catch((error) => ({ fault: faultOf(error) }));
  }

  /** One at a time, or two players who arrive together would each open a game. */
  match(input: InputOf<"findMatch">, key: string): Promise<Outcome> {
    const outcome = this.#queue.then(() => this.#match(input, key)).catch((error) => ({ fault: faultOf(error) }));
    this.#queue = outcome;
    return outcome;
  }

  override alarm(): Promise<void> {
    return this.#alarm.ring(() => this.#listings.sweep());
  }

  async #page({ cursor, limit = LIMITS.usualPage }: InputOf<"listLobbyGames">): Promise<Reply> {
    const games: Game[] = [];
    let place = Number(cursor ?? 0);
    for (let asked = 0; games.length < limit && asked < MOST_GAMES_ASKED; ) {
      const batch = this.#listings.after(place, limit - games.length);
      if (batch.length === 0) break;
      for (const game of await Promise.all(batch.map(({ gameId }) => this.#waitingGame(gameId)))) {
        if (game) games.push(game);
      }
      place = batch.at(-1)?.place ?? place;
      asked += batch.length;
    }
    return json<GamePage>(200, { games, nextCursor: this.#listings.after(place, 1).length > 0 ? String(place) : null });
  }

  async #waitingGame(gameId: string): Promise<Game | null> {
    const reply = await unlessNoSeat(callGame(this.env, { op: "getGame", gameId, input: {} }));
    const game: Game | null = reply && JSON.parse(reply.body as string);
    if (game?.status === "waiting") return game;
    this.#listings.remove(gameId);
    return null;
  }

  /** The choice of game is stored before the join, so a retry after a crash asks the same game first. */
  async #match(input: InputOf<"findMatch">, key: string): Promise<Reply> {
    const { name, entropy, ...wanted } = input;
    const request = digest(input);
    const settings = settingsOf(resolveSetup(wanted, ""));
    const earlier = this.#listings.matchFor(key);
    if (earlier) requireSameRequest(earlier.request, request);

    let gameId = earlier?.gameId;
    for (let asked = 0; asked < MOST_GAMES_ASKED; asked++) {
      if (!gameId) {
        gameId = this.#listings.oldest(settings) ?? (await this.#open(wanted, settings));
        this.#listings.noteMatch(key, { request, gameId });
      }
      const reply = await unlessNoSeat(callGame(this.env, { op: "joinGame", gameId, key, input: { name, entropy } }));
      const matched: Matched | null = reply && JSON.parse(reply.body as string);
      if (matched?.game.status !== "waiting") this.#listings.remove(gameId);
      if (reply) return reply;
      gameId = undefined;
    }
    throw unavailable("The lobby held too many stale listings.");
  }

  /** The game opens empty, so that even its first player sends entropy after the commitment is fixed. */
  async #open(input: InputOf<"createGame">, settings: string): Promise<string> {
    const gameId = randomHex(16);
    await callGame(this.env, { op: "createGame", gameId, key: gameId, input });
    this.#listings.add(gameId, settings, Date.now());
    return gameId;
  }
}

async function unlessNoSeat(reply: Promise<Reply>): Promise<Reply | null> {
  try {
    return await reply;
  } catch (error) {
    if (error instanceof Refusal && NO_SEAT.includes(error.fault.code)) return null;
    throw error;
  }
}
