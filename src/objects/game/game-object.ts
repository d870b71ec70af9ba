import { DurableObject } from "cloudflare:workers";
import { Alarm } from "../../platform/alarm.js";
import type { Outcome, Reply } from "../../platform/calls.js";
import { answerListener, NO_CONTENT, outcomeOf } from "../../platform/calls.js";
import { GAME_NOT_FOUND, Refusal } from "../../platform/refusal.js";
import { CLOSE_DONE } from "../../platform/sockets.js";
import type { Call, GameCalls, Inheritance, ObjectEnv } from "../calls.js";
import { Tokens } from "./access/tokens.js";
import { enter } from "./gate.js";
import { perform } from "./handlers/index.js";
import { CLOSE_DELETED, Listeners } from "./listening/listeners.js";
import { receive } from "./listening/socket-messages.js";
import { subscribe } from "./listening/subscribe.js";
import type { ObjectParts } from "./live-game.js";
import { LiveGame } from "./live-game.js";
import { openGame, openRematch, replayCreation } from "./opening.js";
import { readGame } from "./reads.js";
import { Store } from "./storage/store.js";

/** One game. */
export class GameObject extends DurableObject<ObjectEnv> implements GameCalls {
  readonly #parts: ObjectParts;
  #game: LiveGame | null = null;

  constructor(ctx: DurableObjectState, env: ObjectEnv) {
    super(ctx, env);
    this.#parts = { env, alarm: new Alarm(ctx), store: new Store(ctx.storage), listeners: new Listeners(ctx) };
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  call(call: Call): Promise<Outcome> {
    return outcomeOf(() => {
      if (call.op === "createGame") return this.#create(call as Call<"createGame">);
      return call.op === "deleteGame" ? this.#delete(call) : perform(this.#require(), call);
    });
  }

  inherit(from: Inheritance): Promise<Outcome> {
    return outcomeOf(() => readGame(this.#find() ?? this.#adopt(openRematch(this.#parts, from)), {}));
  }

  override fetch(request: Request): Promise<Response> {
    return answerListener<Call>(request, (call) => subscribe(this.#require(), call));
  }

  override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): void {
    const listener = this.#parts.listeners.get(socket);
    if (listener?.kind === "socket") receive(socket, listener, data, () => this.#require());
  }

  override webSocketClose(socket: WebSocket): void {
    this.#parts.listeners.close(socket, CLOSE_DONE);
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  override alarm(): Promise<void> {
    return this.#parts.alarm.ring(() => {
      const game = this.#find();
      game?.settleTimer();
      game?.planAhead();
    });
  }

  #create(call: Call<"createGame">): Reply {
    const earlier = this.#find();
    if (earlier) return replayCreation(earlier, call);
    const [game, reply] = openGame(this.#parts, call);
    this.#adopt(game);
    return reply;
  }

  /** The host's token follows from `meta` alone, so a game whose log does not replay can still be deleted. */
  async #delete(call: Call): Promise<Reply> {
    const meta = this.#parts.store.meta();
    if (!meta) throw new Refusal(GAME_NOT_FOUND);
    if (!new Tokens(meta, this.#parts.store).isHost(call.token)) enter(this.#require(), call);
    await this.#erase();
    return NO_CONTENT;
  }

  /** The game, woken from its log if need be, or null if there is none or its time is up. */
  #find(): LiveGame | null {
    const awake = this.#game;
    if (!awake) {
      const meta = this.#parts.store.meta();
      this.#game = meta && new LiveGame(meta, this.#parts);
    }
    const expiry = this.#game?.expiry ?? null;
    if (expiry !== null && expiry <= Date.now()) void this.#erase();
    // The deployment's settings may have changed while it slept.
    if (!awake) this.#game?.planAhead();
    return this.#game;
  }

  #require(): LiveGame {
    const game = this.#find();
    if (!game) throw new Refusal(GAME_NOT_FOUND);
    return game;
  }

  #adopt(game: LiveGame): LiveGame {
    this.#game = game;
    game.planAhead();
    return game;
  }

  #erase(): Promise<void> {
    if (this.#game) this.#game.erased = true;
    this.#game?.outbox.stop();
    this.#game = null;
    this.#parts.listeners.closeAll(CLOSE_DELETED, "The game was deleted.");
    this.#parts.alarm.forget();
    return this.#parts.store.database.erase();
  }
}
