import { DurableObject } from "cloudflare:workers";
import { Alarm } from "../../platform/alarm.js";
import { report } from "../../platform/log.js";
import { faultOf, GAME_NOT_FOUND, Refusal } from "../../platform/refusal.js";
import { readSettings } from "../../platform/settings.js";
import { CLOSE_DELETED, CLOSE_DONE, Listeners } from "./listeners.js";
import { LiveGame, type Surroundings } from "./live-game.js";
import { type Inheritance, openGame, openRematch, replayCreation } from "./opening.js";
import { type Powers, perform } from "./operations.js";
import { CALL_HEADER, type Call, NO_CONTENT, type Outcome, type Reply } from "./protocol.js";
import { readGame } from "./reads.js";
import { receive } from "./socket-messages.js";
import { Store } from "./store.js";
import type { GameEnv } from "./stub.js";
import { subscribe } from "./subscribe.js";

const ALARM_RETRY_MS = 10_000;

/** One game. Refusals leave it as values, so an exception at the caller always means the platform failed. */
export class GameObject extends DurableObject<GameEnv> {
  readonly #around: Surroundings;
  readonly #powers: Powers;
  #game: LiveGame | null = null;

  constructor(ctx: DurableObjectState, env: GameEnv) {
    super(ctx, env);
    const alarm = new Alarm(ctx.storage);
    this.#around = { alarm, store: new Store(ctx.storage), listeners: new Listeners(ctx), settings: readSettings(env) };
    this.#powers = { env, erase: () => this.#erase() };
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    void ctx.blockConcurrencyWhile(() => alarm.load());
  }

  async call(call: Call): Promise<Outcome> {
    try {
      if (call.op === "createGame") return this.#create(call as Call<"createGame">);
      return await perform(this.#require(), call, this.#powers);
    } catch (error) {
      return { fault: faultOf(error) };
    }
  }

  /** Becomes the rematch of another game, unless it already is, and gives its document. */
  inherit(from: Inheritance): Outcome {
    try {
      return readGame(this.#find() ?? this.#adopt(openRematch(this.#around, from)), {});
    } catch (error) {
      return { fault: faultOf(error) };
    }
  }

  override fetch(request: Request): Response {
    try {
      const game = this.#require();
      game.settleTimer();
      const answer = subscribe(game, JSON.parse(decodeURIComponent(request.headers.get(CALL_HEADER) ?? "")));
      return answer instanceof WebSocket
        ? new Response(null, { status: 101, webSocket: answer })
        : Response.json(answer);
    } catch (error) {
      return Response.json({ fault: faultOf(error) });
    }
  }

  override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): void {
    const listener = this.#around.listeners.get(socket);
    if (listener?.kind === "socket") receive(socket, listener, data, () => this.#require());
  }

  override webSocketClose(socket: WebSocket): void {
    this.#around.listeners.close(socket, CLOSE_DONE);
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  override alarm(): void {
    const { alarm } = this.#around;
    alarm.forget();
    try {
      const game = this.#find();
      game?.settleTimer();
      game?.planAhead();
    } catch (error) {
      // The platform gives up on a throwing alarm after six tries; this one never does.
      report(faultOf(error), { during: "alarm", gameId: this.#game?.id });
      alarm.ringBy(Date.now() + ALARM_RETRY_MS);
    }
  }

  #create(call: Call<"createGame">): Reply {
    if (this.#find()) return replayCreation(this.#around.store, call);
    const [game, reply] = openGame(this.#around, call);
    this.#adopt(game);
    return reply;
  }

  /** The game, woken from its log if need be, or null if there is none or its time is up. */
  #find(): LiveGame | null {
    const awake = this.#game;
    if (!awake) {
      const meta = this.#around.store.open();
      this.#game = meta && new LiveGame(meta, this.#around);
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

  async #erase(): Promise<Reply> {
    const game = this.#game as LiveGame;
    this.#game = null;
    game.erased = true;
    game.outbox.stop();
    this.#around.listeners.closeAll(CLOSE_DELETED, "The game was deleted.");
    this.#around.alarm.forget();
    // With this compatibility date, deleteAll takes the alarm too.
    await this.ctx.storage.deleteAll();
    return NO_CONTENT;
  }
}
