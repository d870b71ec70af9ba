import { LIMITS } from "../../../contract/limits.js";
import type { MessageId, ServerMessage } from "../../../contract/types.js";
import { isOver } from "../../../engine/table.js";
import type { Commit, GameView } from "../../../outbox/game-view.js";
import type { Alarm } from "../../../platform/alarm.js";
import { apiError } from "../../../platform/api-error.js";
import { userOf } from "../../../platform/principals.js";
import type { Settings } from "../../../platform/settings.js";
import { acceptSocket, CLOSE_NORMAL, closeSocket, openSockets, send } from "../../../platform/sockets.js";
import type { Caller } from "../auth/caller.js";
import { ANYONE, isHost, seatOf } from "../auth/caller.js";
import { isTurnOrEnd, readEvents, STREAM_PAGE, toSseFrames } from "../core/reads.js";
import { BacklogRate } from "./backlog-rate.js";
import { Online } from "./online.js";

/** Kept as the socket's attachment, so it outlasts hibernation. Streams and polls are held by the Worker. */
export type Connection = {
  caller: Caller;
  /** Its game has `awayAfter`, so it must wake when this closes. */
  watched?: boolean;
} & (
  | SocketState
  | { kind: "stream"; after: number; paged?: true }
  | { kind: "events"; after: number; limit?: number }
  | { kind: "turn" }
);

export interface SocketState {
  kind: "socket";
  lean: boolean;
  limited: boolean;
  revoked?: true;
  /** On a private game, until its `auth` succeeds. It is sent nothing, and its first `hello` waits. */
  unauthenticated?: { after?: number };
  /** For a user token that comes later, in `auth`. */
  origin?: string;
  /** The API key that it was opened with. */
  keyId?: string;
  /** The runtime buffers what a client does not read and does not report its size, so we limit what we send instead. */
  answerBytes?: number;
  backlogEvents?: number;
}

/** The socket that a move came on. */
export interface Sender {
  socket: WebSocket;
  replyTo?: MessageId;
}

export const CLOSE_DELETED = 4404;
const CLOSE_OVER_LIMIT = 4429;

/** A browser lets a hidden tab ping only once a minute. */
const SILENCE_MS = 90_000;

/** `fields` are added as they are, after the events. */
export function updateJson(game: GameView, { table, eventsJson }: Commit, lean: boolean, fields = ""): string {
  return `{"type":"update",${lean ? "" : `"game":${game.gameJson(table)},`}"events":${eventsJson}${fields}}`;
}

export function replyToField(replyTo: MessageId | undefined): string {
  return replyTo === undefined ? "" : `,"replyTo":${JSON.stringify(replyTo)}`;
}

function isUnauthenticated(connection: Connection): boolean {
  return connection.kind === "socket" && connection.unauthenticated !== undefined;
}

/** A game's sockets, streams and held polls. Each is a hibernating WebSocket here. */
export class Connections {
  /** Called when a seat has gained or lost a connection. */
  onPresence = (): void => {};
  /** Apart, so that onlookers cannot hold up the players. */
  readonly streamBacklogs = { players: new BacklogRate(), others: new BacklogRate() };
  private readonly all = new Map<WebSocket, Connection>();
  private readonly known = new WeakSet<WebSocket>();
  private readonly shown = new Online(
    () => this.present.keys(),
    (online, except) => this.broadcast({ type: "presence", online }, except),
  );

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly alarm: Alarm,
  ) {
    for (const socket of openSockets(ctx)) this.all.set(socket, socket.deserializeAttachment());
  }

  get(socket: WebSocket): Connection | undefined {
    return this.all.get(socket);
  }

  get online(): number[] {
    return this.shown.seats;
  }

  /** When a seat whose poll has ended goes offline. Null if there is none, or no socket to tell. */
  get nextOfflineAt(): number | null {
    return this.hasSockets ? this.shown.expiresAt : null;
  }

  markOffline(): void {
    this.shown.expire();
  }

  /** The seats that are connected, and how. */
  get present(): Map<number, "socket" | "poll"> {
    const seats = new Map<number, "socket" | "poll">();
    for (const { kind, caller } of this.all.values()) {
      const seat = seatOf(caller);
      if (seat !== null && seats.get(seat) !== "socket") seats.set(seat, kind === "socket" ? "socket" : "poll");
    }
    return seats;
  }

  /**
   * A network can drop a socket without closing it. This gives the time at which a seat's sockets count as dropped, or
   * null if one of them has never pinged. A client need not ping while events arrive.
   */
  silentAt(seat: number, lastEventAt: number): number | null {
    const pings = this.ofSeat(seat).map((socket) => this.ctx.getWebSocketAutoResponseTimestamp(socket)?.getTime());
    if (pings.length === 0 || pings.includes(undefined)) return null;
    return Math.max(lastEventAt, ...(pings as number[])) + SILENCE_MS;
  }

  dropSilent(seat: number): void {
    for (const socket of this.ofSeat(seat)) this.close(socket, CLOSE_NORMAL, "No ping came. Connect again.");
  }

  broadcast(message: ServerMessage, except?: WebSocket): void {
    const text = JSON.stringify(message);
    for (const [socket, connection] of this.all)
      if (connection.kind === "socket" && !connection.unauthenticated && socket !== except) send(socket, text);
  }

  /** For a socket that its client has closed. If that woke the object, it was never on the list. */
  closed(socket: WebSocket): void {
    const connection: Connection | null = socket.deserializeAttachment();
    if (connection && !this.known.has(socket)) this.all.set(socket, connection);
    this.close(socket, CLOSE_NORMAL);
  }

  /** Returns the two ends of a new socket. */
  accept(connection: Connection): { client: WebSocket; socket: WebSocket } {
    if (isUnauthenticated(connection)) this.makeRoomBeforeAuth();
    else this.requireRoom(connection.caller);
    const { client, socket } = acceptSocket(this.ctx);
    this.set(socket, connection);
    return { client, socket };
  }

  /** With `greeted`, it gets no `presence` message for this change, as its `hello` says who is online. */
  set(socket: WebSocket, connection: Connection, greeted = true): void {
    socket.serializeAttachment(connection);
    this.change(socket, connection, greeted);
  }

  close(socket: WebSocket, code: number, reason?: string): void {
    this.change(socket, undefined, false);
    closeSocket(socket, code, reason);
  }

  closeAll(code: number, reason: string): void {
    const sockets = [...this.all.keys()];
    this.onPresence = () => {};
    this.all.clear();
    for (const socket of sockets) this.close(socket, code, reason);
  }

  /** Sends an error, a `hello` or a repeated reply, and counts it against the socket's limit. */
  answer(socket: WebSocket, text: string): void {
    const connection = this.all.get(socket);
    if (connection?.kind !== "socket") return;
    send(socket, text);
    const answerBytes = (connection.answerBytes ?? 0) + text.length;
    if (answerBytes <= LIMITS.answerBytesPerSocket) this.set(socket, { ...connection, answerBytes });
    else this.close(socket, CLOSE_OVER_LIMIT, "Too many messages that changed nothing. Connect again.");
  }

  /** Whether one more socket may be sent this many events at once. */
  hasRoomForBacklog(events: number): boolean {
    let total = events;
    for (const connection of this.all.values())
      if (connection.kind === "socket") total += connection.backlogEvents ?? 0;
    return total <= LIMITS.backlogEventsPerGame;
  }

  /** A socket whose token has died goes on watching. A stream or poll is closed, and is refused when it asks again. */
  recheck(current: (caller: Caller) => Caller | null): void {
    for (const [socket, connection] of this.all) {
      const caller = current(connection.caller);
      if (caller && seatOf(caller) === seatOf(connection.caller)) continue;
      if (connection.kind !== "socket") this.close(socket, CLOSE_NORMAL);
      else
        this.set(socket, caller ? { ...connection, caller } : { ...connection, caller: ANYONE, revoked: true }, false);
    }
  }

  /** Closes the connections of callers who may no longer read the game. They are refused when they come again. */
  closeWhere(isShutOut: (caller: Caller) => boolean): void {
    for (const [socket, connection] of this.all)
      if (!isUnauthenticated(connection) && isShutOut(connection.caller))
        this.close(socket, CLOSE_NORMAL, "Connect again.");
  }

  /** Sockets outlast a deploy. One whose key has been removed is closed, so that its credentials are checked again. */
  closeWithoutKey({ keyIds }: Settings): void {
    for (const [socket, connection] of this.all) {
      if (connection.kind !== "socket") continue;
      const user = userOf(connection.caller.principal);
      const keyIsGone = connection.keyId !== undefined && !keyIds.has(connection.keyId);
      if (keyIsGone || (user && !keyIds.has(user.keyId ?? ""))) this.close(socket, CLOSE_NORMAL, "Connect again.");
    }
  }

  /** Each form of the message is serialised once, however many connections get it. */
  sendCommit(game: GameView, commit: Commit, sender?: Sender): void {
    const { table, events } = commit;
    let leanUpdate = "";
    let fullUpdate = "";
    let texts: Map<string, string> | undefined;
    const once = (form: string, make: () => string): string => {
      texts ??= new Map();
      const text = texts.get(form) ?? make();
      texts.set(form, text);
      return text;
    };

    for (const [socket, connection] of this.all) {
      if (connection.kind === "socket") {
        const { lean, unauthenticated } = connection;
        if (unauthenticated) continue;
        if (events.length > LIMITS.backlogEvents && !this.chargeBacklog(socket, connection, events.length)) continue;
        const replyTo = socket === sender?.socket ? sender.replyTo : undefined;
        if (lean) leanUpdate ||= updateJson(game, commit, true);
        else fullUpdate ||= updateJson(game, commit, false);
        const usual = lean ? leanUpdate : fullUpdate;
        send(socket, replyTo === undefined ? usual : updateJson(game, commit, lean, replyToField(replyTo)));
      } else if (connection.kind === "stream" && connection.paged && events.length > STREAM_PAGE) {
        // The Worker comes back for them at its reader's pace.
        this.close(socket, CLOSE_NORMAL);
      } else if (connection.kind === "stream") {
        const skipped = Math.max(0, connection.after - (table.version - events.length));
        const frames = once(`stream:${skipped}`, () => toSseFrames(events.slice(skipped)));
        if (frames) send(socket, frames);
        if (isOver(table)) this.close(socket, CLOSE_NORMAL);
      } else if (connection.kind === "turn") {
        if (isTurnOrEnd(table, connection.caller.seat as number)) this.release(socket, game.gameJson());
      } else if (table.version > connection.after) {
        const page = once(
          `events:${connection.after}:${connection.limit}`,
          () => readEvents(game, connection).body as string,
        );
        this.release(socket, page);
      }
    }
  }

  private chargeBacklog(socket: WebSocket, connection: Connection & SocketState, events: number): boolean {
    const fits = this.hasRoomForBacklog(events);
    if (fits) this.set(socket, { ...connection, backlogEvents: (connection.backlogEvents ?? 0) + events });
    else this.close(socket, CLOSE_OVER_LIMIT, "Too many events at once. Read them from …/events, then connect again.");
    return fits;
  }

  private release(socket: WebSocket, body: string): void {
    send(socket, body);
    this.close(socket, CLOSE_NORMAL);
  }

  /** A player's socket sends its `auth` at once, so strangers cannot keep it out by holding theirs open. */
  private makeRoomBeforeAuth(): void {
    const waiting = [...this.all].filter(([, connection]) => isUnauthenticated(connection));
    for (const [socket] of waiting.slice(0, 1 - LIMITS.socketsBeforeAuth))
      this.close(socket, CLOSE_OVER_LIMIT, "No auth came. Connect again.");
  }

  requireRoom(caller: Caller): void {
    if (this.all.size < LIMITS.listeners) return;
    const own = [...this.all.values()].filter((connection) => connection.caller.name === caller.name).length;
    if ((caller.seat !== null || isHost(caller)) && own < LIMITS.listenersPerSeat) return;
    throw apiError(
      "limit_reached",
      `This game has ${LIMITS.listeners} listeners. Poll without \`wait\`, or connect with a player's token.`,
    );
  }

  /** Only sockets are told who is online. */
  private get hasSockets(): boolean {
    for (const { kind } of this.all.values()) if (kind === "socket") return true;
    return false;
  }

  private ofSeat(seat: number): WebSocket[] {
    return [...this.all].flatMap(([socket, { caller }]) => (seatOf(caller) === seat ? [socket] : []));
  }

  private change(socket: WebSocket, next: Connection | undefined, greeted: boolean): void {
    this.known.add(socket);
    const before = this.all.get(socket);
    const [from, to] = [before ? seatOf(before.caller) : null, next ? seatOf(next.caller) : null];
    const apply = (): void => void (next ? this.all.set(socket, next) : this.all.delete(socket));
    // With no socket to tell, nothing has ended a seat's lingering on time.
    if (!before && next?.kind === "socket") this.shown.expire();
    if (from === to) apply();
    else {
      if (from !== null && before?.kind !== "socket") this.shown.linger(from);
      if (this.hasSockets) this.shown.watch(apply, greeted ? socket : undefined);
      else apply();
      if (to !== null && next?.kind !== "socket") this.shown.stopLingering(to);
      this.onPresence();
    }
    // A poll may end while the game is not loaded, so the alarm for the timer of `liveUpdates` is set here.
    const offlineAt = this.nextOfflineAt;
    if (offlineAt !== null) this.alarm.scheduleBy(offlineAt);
  }
}
