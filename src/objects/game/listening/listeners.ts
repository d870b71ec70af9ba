import { LIMITS } from "../../../contract/limits.js";
import type { MessageId, ServerMessage } from "../../../contract/types.js";
import { isOver } from "../../../engine/table.js";
import type { Commit, GameView } from "../../../outbox/game-view.js";
import { refuse } from "../../../platform/refusal.js";
import { acceptSocket, CLOSE_DONE, hangUp, openSockets, send } from "../../../platform/sockets.js";
import type { Caller } from "../access/caller.js";
import { ANYONE, isHost, seatOf } from "../access/caller.js";
import { isTurnOrEnd, readEvents, STREAM_PAGE, toFrames } from "../reads.js";

/** Kept as the socket's attachment, so it outlasts hibernation. Streams and polls are held by the Worker. */
export type Listener = { caller: Caller } & (
  | SocketState
  | { kind: "stream"; after: number; paged?: true }
  | { kind: "events"; after: number; limit?: number }
  | { kind: "turn" }
);

interface SocketState {
  kind: "socket";
  lean: boolean;
  limited: boolean;
  revoked?: true;
  /** For a user token that comes later, in `auth`. */
  origin?: string;
  /** The runtime does not say what a client has yet to read, so what it could pile up is counted instead. */
  answerBytes?: number;
  backlogEvents?: number;
}

/** The socket that a move came on. */
export interface Sender {
  socket: WebSocket;
  replyTo?: MessageId;
}

export const CLOSE_DELETED = 4404;
const CLOSE_OVERDRAWN = 4429;

/** `fields` are added as they are, after the events. */
export function updateJson(game: GameView, { table, eventsJson }: Commit, lean: boolean, fields = ""): string {
  return `{"type":"update",${lean ? "" : `"game":${game.gameJson(table)},`}"events":${eventsJson}${fields}}`;
}

export function replyToField(replyTo: MessageId | undefined): string {
  return replyTo === undefined ? "" : `,"replyTo":${JSON.stringify(replyTo)}`;
}

/** Everyone who is waiting to hear of a game, each on a hibernating socket. */
export class Listeners {
  private rechecking = false;
  private readonly all = new Map<WebSocket, Listener>();

  constructor(private readonly ctx: DurableObjectState) {
    for (const socket of openSockets(ctx)) this.all.set(socket, socket.deserializeAttachment());
  }

  get(socket: WebSocket): Listener | undefined {
    return this.all.get(socket);
  }

  get online(): number[] {
    const seats = new Set<number>();
    for (const { kind, caller } of this.all.values()) {
      const seat = seatOf(caller);
      if (kind === "socket" && seat !== null) seats.add(seat);
    }
    return [...seats].sort((one, other) => one - other);
  }

  /** Returns the two ends of a new socket. */
  accept(listener: Listener): { client: WebSocket; socket: WebSocket } {
    this.requireRoom(listener.caller);
    const { client, socket } = acceptSocket(this.ctx);
    this.set(socket, listener);
    return { client, socket };
  }

  set(socket: WebSocket, listener: Listener): void {
    socket.serializeAttachment(listener);
    this.changePresence(socket, listener, () => this.all.set(socket, listener));
  }

  close(socket: WebSocket, code: number, reason?: string): void {
    this.changePresence(socket, undefined, () => this.all.delete(socket));
    hangUp(socket, code, reason);
  }

  closeAll(code: number, reason: string): void {
    const sockets = [...this.all.keys()];
    this.all.clear();
    for (const socket of sockets) this.close(socket, code, reason);
  }

  /** Sends what a client asked for that is no news: an error, a greeting or a repeat. */
  answer(socket: WebSocket, text: string): void {
    const listener = this.all.get(socket);
    if (listener?.kind !== "socket") return;
    send(socket, text);
    const answerBytes = (listener.answerBytes ?? 0) + text.length;
    if (answerBytes <= LIMITS.answerBytesPerSocket) this.set(socket, { ...listener, answerBytes });
    else this.close(socket, CLOSE_OVERDRAWN, "Too many messages that changed nothing. Connect again.");
  }

  /** Whether one more socket may be sent this many events at once. */
  hasRoomForBacklog(events: number): boolean {
    let total = events;
    for (const listener of this.all.values()) if (listener.kind === "socket") total += listener.backlogEvents ?? 0;
    return total <= LIMITS.backlogEventsPerGame;
  }

  /** A socket whose token has died goes on watching. A held request is let go, to be judged when it asks again. */
  recheck(current: (caller: Caller) => Caller | null): void {
    this.rechecking = true;
    for (const [socket, listener] of this.all) {
      const caller = current(listener.caller);
      if (caller && seatOf(caller) === seatOf(listener.caller)) continue;
      if (listener.kind !== "socket") this.close(socket, CLOSE_DONE);
      else this.set(socket, caller ? { ...listener, caller } : { ...listener, caller: ANYONE, revoked: true });
    }
    this.rechecking = false;
  }

  /** Each form of the news is serialised once, however many hear it. */
  announce(game: GameView, commit: Commit, sender?: Sender): void {
    const { table, events } = commit;
    const texts = new Map<string | boolean, string>();
    const once = (form: string | boolean, make: () => string): string => {
      const text = texts.get(form) ?? make();
      texts.set(form, text);
      return text;
    };

    for (const [socket, listener] of this.all) {
      if (listener.kind === "socket") {
        const { lean } = listener;
        if (events.length > LIMITS.backlogEvents && !this.chargeBacklog(socket, listener, events.length)) continue;
        if (socket === sender?.socket) send(socket, updateJson(game, commit, lean, replyToField(sender.replyTo)));
        else
          send(
            socket,
            once(lean, () => updateJson(game, commit, lean)),
          );
      } else if (listener.kind === "stream" && listener.paged && events.length > STREAM_PAGE) {
        // The Worker comes back for them at its reader's pace.
        this.close(socket, CLOSE_DONE);
      } else if (listener.kind === "stream") {
        const skipped = Math.max(0, listener.after - (table.version - events.length));
        const frames = once(`stream:${skipped}`, () => toFrames(events.slice(skipped)));
        if (frames) send(socket, frames);
        if (isOver(table)) this.close(socket, CLOSE_DONE);
      } else if (listener.kind === "turn") {
        if (isTurnOrEnd(table, listener.caller.seat as number)) this.release(socket, game.gameJson());
      } else if (table.version > listener.after) {
        const page = once(
          `events:${listener.after}:${listener.limit}`,
          () => readEvents(game, listener).body as string,
        );
        this.release(socket, page);
      }
    }
  }

  private chargeBacklog(socket: WebSocket, listener: Listener & SocketState, events: number): boolean {
    const fits = this.hasRoomForBacklog(events);
    if (fits) this.set(socket, { ...listener, backlogEvents: (listener.backlogEvents ?? 0) + events });
    else this.close(socket, CLOSE_OVERDRAWN, "Too many events at once. Read them from …/events, then connect again.");
    return fits;
  }

  private release(socket: WebSocket, body: string): void {
    send(socket, body);
    this.close(socket, CLOSE_DONE);
  }

  private requireRoom(caller: Caller): void {
    if (this.all.size < LIMITS.listeners) return;
    const own = [...this.all.values()].filter((listener) => listener.caller.name === caller.name).length;
    if ((caller.seat !== null || isHost(caller)) && own < LIMITS.listenersPerSeat) return;
    throw refuse(
      "limit_reached",
      `This game has ${LIMITS.listeners} listeners. Poll without \`wait\`, or connect with a player's token.`,
    );
  }

  /** Tells the other sockets if `change` alters who is online. */
  private changePresence(socket: WebSocket, next: Listener | undefined, change: () => void): void {
    const seated = [this.all.get(socket), next].some((one) => one?.kind === "socket" && one.caller.seat !== null);
    const before = seated && this.online.join();
    change();
    if (!seated) return;
    const { online } = this;
    if (online.join() === before) return;
    const text = JSON.stringify({ type: "presence", online } satisfies ServerMessage);
    // A socket that has just proved its seat learns who is online from its `hello`.
    const greeted = this.rechecking || next?.caller.seat === null ? null : socket;
    for (const [other, { kind }] of this.all) {
      if (kind === "socket" && other !== greeted) send(other, text);
    }
  }
}
