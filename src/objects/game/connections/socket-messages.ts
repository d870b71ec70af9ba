import { isObject } from "../../../contract/is-object.js";
import { LIMITS } from "../../../contract/limits.js";
import { ClientMessage, MessageId } from "../../../contract/socket.js";
import type { ServerMessage } from "../../../contract/types.js";
import { apiError, toFault } from "../../../platform/api-error.js";
import { isUserToken } from "../../../platform/claims.js";
import { parseMoveMessageFast } from "../../../platform/input/fast-move.js";
import { parseJsonBytes, parseJsonText, tooLarge } from "../../../platform/input/json.js";
import { validate } from "../../../platform/input/validate.js";
import { logFault } from "../../../platform/log.js";
import { verifyUser } from "../../../platform/principals.js";
import { settingsOf } from "../../../platform/settings.js";
import { send } from "../../../platform/sockets.js";
import type { Call } from "../../calls.js";
import { invalidToken } from "../auth/caller.js";
import { admit } from "../core/admit.js";
import type { GameRequest, LiveGame } from "../core/feature.js";
import { readCommit } from "../core/replies.js";
import { moveCommand } from "../features/turns.js";
import { helloJson, requireRoomForBacklog } from "./connect.js";
import type { Connections } from "./connections.js";
import { type Connection, replyToField, updateJson } from "./connections.js";

type SocketListener = Extract<Connection, { kind: "socket" }>;

/** Messages in the current second. Hibernation forgets them, but only after ten quiet seconds. */
const tallies = new WeakMap<WebSocket, { since: number; count: number }>();

/** A user token is checked asynchronously, and the messages behind it must wait their turn. */
const verifying = new WeakMap<WebSocket, Promise<void>>();

/** Answers one message. Whatever is wrong with it, the socket stays open until it has had too many such answers. */
export function receive(
  socket: WebSocket,
  connections: Connections,
  data: string | ArrayBuffer,
  open: () => LiveGame,
): void | Promise<void> {
  const earlier = verifying.get(socket);
  if (earlier) return earlier.then(() => receive(socket, connections, data, open));
  const connection = connections.get(socket);
  if (connection?.kind !== "socket") return;
  let body: unknown;
  let game: LiveGame | undefined;
  const refuseMessage = (error: unknown): void => {
    const problem = logFault(toFault(error), { during: "socket message", gameId: game?.id });
    const replyTo = isObject(body) ? MessageId.safeParse(body.id).data : undefined;
    connections.answer(socket, JSON.stringify({ type: "error", problem, replyTo } satisfies ServerMessage));
  };
  try {
    const tooFast = connection.limited && countMessage(socket) > LIMITS.socketMessagesPerSecond;
    // The platform answers an exact `ping` by itself, but a terminal client adds a newline.
    if (!tooFast && typeof data === "string" && data[0] === "p" && /^ping\s*$/.test(data))
      return connections.answer(socket, "pong");
    // The message is read even then, so that the refusal can carry its id.
    body = parse(data);
    if (tooFast)
      throw apiError(
        "rate_limited",
        `Send at most ${LIMITS.socketMessagesPerSecond} messages a second. Wait one second.`,
      );
    const message = parseMoveMessageFast(body) ?? validate(ClientMessage, body, "body");
    game = open();
    // Waking the game may have closed this socket.
    if (!connections.get(socket)) return;
    if (message.type === "move") return move(game, socket, connection, message);
    if (!isUserToken(message.token)) return greet(game, socket, { token: message.token });
    const verified = verifyUser(message.token, settingsOf(game.services.env), connection.origin)
      .then((principal) => greet(open(), socket, { principal }))
      .catch(refuseMessage)
      .finally(() => verifying.delete(socket));
    verifying.set(socket, verified);
    return verified;
  } catch (error) {
    refuseMessage(error);
  }
}

function greet(game: LiveGame, socket: WebSocket, shown: Pick<Call, "token" | "principal">): void {
  const { caller } = admit(game, {
    op: "openSocket",
    gameId: game.id,
    input: {},
    ...shown,
  }) as GameRequest<"openSocket">;
  const { connections } = game.services;
  const connection = connections.get(socket);
  if (connection?.kind !== "socket") return;
  const { unauthenticated, ...state } = connection;
  if (unauthenticated) {
    connections.requireRoom(caller);
    state.backlogEvents = requireRoomForBacklog(game, unauthenticated.after);
  }
  connections.set(socket, { ...state, caller, revoked: undefined });
  if (unauthenticated) send(socket, helloJson(game, caller, unauthenticated.after));
  connections.answer(socket, helloJson(game, caller));
}

function move(
  game: LiveGame,
  socket: WebSocket,
  { caller, lean, revoked }: SocketListener,
  { move, id, idempotencyKey }: Extract<ClientMessage, { type: "move" }>,
): void {
  if (revoked) throw invalidToken();
  const request = admit(game, { op: "playMove", gameId: game.id, input: move, key: idempotencyKey }, caller);
  if (!("repeatOf" in request))
    game.commit(moveCommand(request), { idempotency: request.idempotency, sender: { socket, replyTo: id } });
  else if ("base" in request.repeatOf) {
    game.services.connections.answer(
      socket,
      updateJson(game, readCommit(game, request.repeatOf), lean, `${replyToField(id)},"replayed":true`),
    );
  }
}

function parse(data: string | ArrayBuffer): unknown {
  if (typeof data !== "string") {
    if (data.byteLength > LIMITS.bodyBytes) throw tooLarge();
    return parseJsonBytes(new Uint8Array(data));
  }
  // A UTF-16 unit takes one to three bytes, so only lengths in between need counting.
  const { length } = data;
  if (length > LIMITS.bodyBytes) throw tooLarge();
  if (length * 3 > LIMITS.bodyBytes && new TextEncoder().encode(data).length > LIMITS.bodyBytes) throw tooLarge();
  return parseJsonText(data);
}

function countMessage(socket: WebSocket): number {
  const now = Date.now();
  let tally = tallies.get(socket);
  if (!tally || now - tally.since >= 1000) {
    tally = { since: now, count: 0 };
    tallies.set(socket, tally);
  }
  return ++tally.count;
}
