import { DurableObject } from "cloudflare:workers";
import { Backup } from "../../contract/operating.js";
import { isRead } from "../../contract/operations/index.js";
import { type CallSource, FROM_OUTSIDE } from "../../outbox/call-depth.js";
import { Outbox } from "../../outbox/outbox.js";
import { Alarm } from "../../platform/alarm.js";
import { acceptListener, type CallResult, NO_CONTENT, type Reply, toCallResult } from "../../platform/calls.js";
import { parseJsonBytes } from "../../platform/input/json.js";
import { validateExactly } from "../../platform/input/validate.js";
import type {
  Call,
  GameCalls,
  KnownGame,
  ObjectEnv,
  PendingAction,
  RematchRequest,
  SubjectReply,
  TokenReplacement,
  UserChange,
} from "../calls.js";
import { connect } from "./connections/connect.js";
import { type Connection, Connections } from "./connections/connections.js";
import { receive } from "./connections/socket-messages.js";
import { dispatch } from "./core/dispatch.js";
import type { Services } from "./core/services.js";
import type { OperationWithoutFeature } from "./features/index.js";
import { readByCode } from "./features/join-codes.js";
import { acceptRematch } from "./features/rematch.js";
import { followReplacements } from "./features/tokens.js";
import { changeUser, eraseUser, hadUserAt, namesUser } from "./features/user-changes.js";
import { Lifecycle } from "./lifecycle/lifecycle.js";
import { notificationFor } from "./projections/notification.js";
import { checkFlag } from "./projections/user.js";
import { retryAppWebhook } from "./projections/webhook-health.js";
import { instanceOf, Store } from "./storage/store.js";

/** The two that are left out come as upgrade requests, to `fetch`. */
type LifecycleOperation = Exclude<OperationWithoutFeature, "streamEvents" | "openSocket">;

const LIFECYCLE: { [Id in LifecycleOperation]: (lifecycle: Lifecycle, call: Call<Id>) => Reply | Promise<Reply> } = {
  createGame: (lifecycle, call) => lifecycle.create(call),
  deleteGame: (lifecycle, call) => lifecycle.delete(call),
  getBackup: (lifecycle, { gameId }) => lifecycle.backUp(gameId),
  restoreBackup: (lifecycle, { gameId, input }) => lifecycle.restore(gameId, input),
};

/** One game. This class is only the calls that it takes; `GameCalls` says what each is for. */
export class GameObject extends DurableObject<ObjectEnv> implements GameCalls {
  readonly #services: Services;
  readonly #lifecycle: Lifecycle;

  constructor(ctx: DurableObjectState, env: ObjectEnv) {
    super(ctx, env);
    const alarm = new Alarm(ctx);
    const outbox = new Outbox(alarm, ctx.id.name);
    this.#services = { env, alarm, outbox, store: new Store(ctx.storage), connections: new Connections(ctx, alarm) };
    this.#lifecycle = new Lifecycle(this.#services);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  call(call: Call): Promise<CallResult> {
    const fromLobby = call.listing !== undefined;
    this.#calledFrom(fromLobby ? { from: "lobby" } : FROM_OUTSIDE);
    const mustNotWait = fromLobby || call.op === "playMove" || isRead(call.op);
    return toCallResult(() => (mustNotWait ? this.#answer(call) : this.#answerAndFlush(call)));
  }

  restore(gameId: string, body: Uint8Array): Promise<CallResult> {
    this.#calledFrom(FROM_OUTSIDE);
    return toCallResult(() =>
      this.#answerAndFlush({ op: "restoreBackup", gameId, input: validateExactly(Backup, parseJsonBytes(body)) }),
    );
  }

  readByCode(code: string): Promise<CallResult> {
    this.#calledFrom(FROM_OUTSIDE);
    return toCallResult(() => readByCode(this.#lifecycle.wake(), code));
  }

  eraseUser(userId: string, known?: KnownGame): Promise<CallResult> {
    this.#calledFrom({ from: "user" });
    return toCallResult(() => {
      const game = this.#lifecycle.wake();
      if (game && (!known || hadUserAt(game, userId, known))) eraseUser(game, userId);
      return NO_CONTENT;
    });
  }

  changeUser(userId: string, change: UserChange, known: KnownGame): Promise<CallResult> {
    this.#calledFrom({ from: "user" });
    return toCallResult(() => {
      const game = this.#lifecycle.wake();
      if (!game) return NO_CONTENT;
      game.runDueTimers();
      if (hadUserAt(game, userId, known)) changeUser(game, userId, change);
      return namesUser(game, userId) ? NO_CONTENT : { ...NO_CONTENT, version: game.table.version };
    });
  }

  async waitsFor(userId: string): Promise<PendingAction | null> {
    this.#calledFrom({ from: "user" });
    const game = this.#lifecycle.wake();
    return game && checkFlag(game, userId);
  }

  async notificationFor(userId: string): Promise<SubjectReply | null> {
    this.#calledFrom({ from: "user" });
    const game = this.#lifecycle.wake();
    return game && notificationFor(game, userId);
  }

  async retryAppWebhook(instance: string): Promise<boolean> {
    this.#calledFrom({ from: "directory" });
    const game = this.#lifecycle.wake();
    return game !== null && instanceOf(game.meta) === instance && retryAppWebhook(game);
  }

  follow(replacements: TokenReplacement[], hops = 1): Promise<CallResult> {
    this.#calledFrom({ from: "game", hops });
    return toCallResult(async () => {
      const game = this.#lifecycle.wake();
      // Not an error, which a game of release 1.1 would retry for ever.
      if (!game) return { status: 404, body: null };
      followReplacements(game, replacements);
      await this.#services.outbox.flush("rematch:");
      return NO_CONTENT;
    });
  }

  inherit(request: RematchRequest): Promise<CallResult> {
    this.#calledFrom({ from: "game", hops: 1 });
    return toCallResult(() => acceptRematch(this.#lifecycle.createRematch(request), request.asker ?? null));
  }

  accept(seat: number | null, blocked?: string[]): Promise<CallResult> {
    this.#calledFrom({ from: "game", hops: 1 });
    return toCallResult(() => acceptRematch(this.#lifecycle.require(), seat, blocked));
  }

  override fetch(request: Request): Promise<Response> {
    this.#calledFrom(FROM_OUTSIDE);
    return acceptListener<Call>(request, (call) => connect(this.#lifecycle.require(), call));
  }

  override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): void | Promise<void> {
    this.#calledFrom(FROM_OUTSIDE);
    return receive(socket, this.#services.connections, data, () => this.#lifecycle.require());
  }

  override webSocketClose(socket: WebSocket): void {
    this.#calledFrom(FROM_OUTSIDE);
    this.#services.connections.closed(socket);
    if ((socket.deserializeAttachment() as Connection | null)?.watched) this.#lifecycle.wake();
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  override alarm(): Promise<void> {
    this.#calledFrom(FROM_OUTSIDE);
    const { alarm, outbox } = this.#services;
    return alarm.handle(() =>
      outbox.fetchBudget.duringAlarm(() => {
        const game = this.#lifecycle.wake();
        game?.runDueTimers();
        game?.reconcile();
        // A deleted game's tombstones are delivered too.
        outbox.deliverDue();
      }),
    );
  }

  #calledFrom(source: CallSource): void {
    this.#services.outbox.source = source;
  }

  #answer(call: Call): Reply | Promise<Reply> {
    if (!(call.op in LIFECYCLE)) return dispatch(this.#lifecycle.require(), call);
    return LIFECYCLE[call.op as LifecycleOperation](this.#lifecycle, call as never);
  }

  /** So that, as a rule, the lobby shows the change and the rematch takes a new token by the time of the reply. */
  async #answerAndFlush(call: Call): Promise<Reply> {
    const reply = await this.#answer(call);
    await this.#services.outbox.flush("lobby:", "rematch:", "tombstone:");
    return reply;
  }
}
