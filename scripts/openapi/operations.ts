// What the contract says of each operation beyond its route and its input schemas.
import * as z from "zod";
import { version } from "../../package.json";
import { Game } from "../../src/contract/game.js";
import { LIMITS } from "../../src/contract/limits.js";
import * as Reply from "../../src/contract/replies.js";
import type { OperationId } from "../../src/contract/routes.js";
import { ServerMessage } from "../../src/contract/socket.js";
import type { ErrorCode } from "../../src/contract/types.js";
import { AddedWebhook, Webhook, WebhookList } from "../../src/contract/webhooks.js";
import * as example from "./examples.js";

export const TAGS = {
  Games: "Create, read, end and erase games.",
  Players: "Seats and their tokens.",
  Moves: "Play.",
  Events: "Learn what happened and whose turn it is: polling, server-sent events and WebSockets.",
  Webhooks: "Have the game call your server, by the Standard Webhooks specification.",
  Lobbies: "Find an opponent.",
  Service: "Health and embedding.",
};

export interface Success {
  description: string;
  schema?: z.ZodType;
  example?: unknown;
  mediaType?: string;
  headers?: ("Location" | "ETag" | "Content-Disposition")[];
}

export interface Operation {
  tag: keyof typeof TAGS;
  summary: string;
  description: string;
  /** An example of the request's body. */
  body?: unknown;
  headers?: z.ZodRawShape;
  replies: Record<number, Success>;
  /** Beyond those that every route of its kind has. */
  failures?: ErrorCode[];
}

function reply<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
  value: z.infer<Schema>,
  ...headers: NonNullable<Success["headers"]>
): Success {
  return { description, schema, example: value, headers };
}

const { changeOf, gameOf, created } = example;
const changed = (step: typeof created): Operation["replies"] => ({
  200: reply("The game, and the events that led to it.", Reply.Change, changeOf(step)),
});
const rematch = { game: gameOf(example.rematched, example.REMATCH_ID) };
const secondSeat = { game: gameOf(example.joined), seat: 1, token: example.seatToken(1) };

export const OPERATIONS: Record<OperationId, Operation> = {
  createGame: {
    tag: "Games",
    summary: "Create a game",
    description:
      "Every field is optional. The game starts when its last seat is taken. Keep the tokens: " +
      "they are shown again only to a retry with the same `Idempotency-Key`.",
    body: example.NEW_GAME,
    replies: {
      201: reply(
        "The game, the host's token and a token for each person.",
        Reply.CreatedGame,
        { game: gameOf(created), hostToken: example.HOST_TOKEN, seats: [{ seat: 0, token: example.seatToken(0) }] },
        "Location",
      ),
    },
  },
  getGame: {
    tag: "Games",
    summary: "Read a game",
    description: "Every viewer gets the same document. To poll cheaply, send the last `ETag` as `If-None-Match`.",
    headers: { "If-None-Match": z.string().optional().describe("An `ETag`: weak, strong, or a list.") },
    replies: {
      200: reply("The game.", Game, gameOf(example.drawn), "ETag"),
      304: { description: "The game has not changed.", headers: ["ETag"] },
    },
  },
  deleteGame: {
    tag: "Games",
    summary: "Erase a game",
    description: "Erases the log, the webhooks and the tokens for good. Sockets close with code 4404.",
    replies: { 204: { description: "The game is gone." } },
  },
  startGame: {
    tag: "Games",
    summary: "Start early",
    description: "Starts with the two or more who are seated. Open seats close and keep their numbers.",
    replies: changed(example.started),
    failures: ["game_already_started", "game_over", "not_enough_players"],
  },
  cancelGame: {
    tag: "Games",
    summary: "Cancel a game",
    description: "Ends the game with no winner and reveals its seed. The log stays.",
    replies: changed(example.cancelled),
    failures: ["game_over"],
  },
  rematchGame: {
    tag: "Games",
    summary: "Play again",
    description:
      "Opens a game with the same seats, names, rules, timer, webhooks and tokens and a new seed, and starts it. " +
      "However many ask, there is one rematch. A game cancelled with fewer than two players has none.",
    replies: {
      201: reply("The new game.", Reply.Rematch, rematch, "Location"),
      200: reply("The rematch that there already was.", Reply.Rematch, rematch, "Location"),
    },
    failures: ["game_not_over", "not_enough_players"],
  },
  exportGame: {
    tag: "Games",
    summary: "Export the log",
    description:
      "The whole log as a file. Once the game has ended, `trash-api verify` proves its deal from this alone.",
    replies: {
      200: reply(
        "The export.",
        Reply.GameExport,
        { format: 1, id: example.GAME_ID, events: [...created.events, ...example.resigned.events] },
        "Content-Disposition",
      ),
    },
  },
  joinGame: {
    tag: "Players",
    summary: "Take a seat",
    description: `Takes the lowest open seat. Only the host may seat a bot. A game takes ${LIMITS.joins} joins.`,
    body: example.NEW_PLAYER,
    replies: { 201: reply("The seat and its token.", Reply.Joined, secondSeat) },
    failures: ["token_missing", "forbidden", "game_already_started", "game_over", "limit_reached"],
  },
  removePlayer: {
    tag: "Players",
    summary: "Leave or resign",
    description:
      "Before the start the seat opens again, and its token and webhooks die. After the start the player resigns; " +
      "resigning twice appends nothing. It takes that seat's token or the host's.",
    replies: changed(example.resigned),
    failures: ["game_over"],
  },
  replaceToken: {
    tag: "Players",
    summary: "Replace a seat's token",
    description:
      "The old token stops working at once, on open sockets too. It takes that seat's token or the host's. " +
      `A retry with the old token is answered if its key has ${LIMITS.passwordKeyLength} characters or more.`,
    replies: { 200: reply("The new token.", Reply.SeatToken, { seat: 0, token: example.seatToken(0, "new") }) },
  },
  playMove: {
    tag: "Moves",
    summary: "Make a move",
    description:
      "Send one of `turn.legalMoves`, or `auto`. Bots whose turns follow play them in the same request. " +
      "Every event is stored before the reply. The 409 codes are checked in the order listed.",
    body: example.MOVE,
    replies: changed(example.drawn),
    failures: ["stale_version", "game_not_started", "game_over", "not_your_turn", "illegal_move"],
  },
  listEvents: {
    tag: "Events",
    summary: "Read or wait for events",
    description: "A page of the log. With `wait`, the request is held until there is an event after `after`.",
    replies: {
      200: reply("The events, or none if `wait` ran out.", Reply.EventPage, {
        events: example.drawn.events,
        version: gameOf(example.drawn).version,
        hasMore: false,
      }),
    },
    failures: ["limit_reached"],
  },
  getTurn: {
    tag: "Events",
    summary: "Wait for my turn",
    description: "Answers once it is this seat's turn, or the game is over for it. Ask again after a 204.",
    replies: {
      200: reply("It is this seat's turn, or it has resigned, or the game has ended.", Game, gameOf(created)),
      204: { description: "Not yet." },
    },
    failures: ["limit_reached"],
  },
  streamEvents: {
    tag: "Events",
    summary: "Stream events",
    description:
      "Server-sent events: one unnamed message for each `GameEvent`, with its `seq` as `id`. " +
      "It starts after `Last-Event-ID`, else `after`, else 0. A comment every 15 seconds keeps it alive. " +
      "It ends once the game is over and every event is sent.",
    headers: { "Last-Event-ID": z.int().min(0).optional().describe("`EventSource` sends it when it reconnects.") },
    replies: {
      200: {
        ...reply("The stream.", z.string(), `id: 7\ndata: ${JSON.stringify(example.drawn.events[0])}\n\n`),
        mediaType: "text/event-stream",
      },
      204: { description: "The game is over and nothing is left to send. `EventSource` stops here." },
    },
    failures: ["limit_reached"],
  },
  openSocket: {
    tag: "Events",
    summary: "Open a WebSocket",
    description: [
      "JSON text messages. The server sends a `ServerMessage`:",
      "- `hello` first, with the events after `after` if it was given, and again in answer to `auth`;",
      "- `update` for every change;\n- `presence` when the seats with an open socket change;",
      "- `error` for a refused message, after which the socket stays open.\n",
      "The client sends a `ClientMessage`: `auth` (an `Authorization` header does the same) or `move`.",
      "The plain text `ping` is answered `pong`. Code 4404 closes the socket when the game is deleted.",
    ].join("\n"),
    replies: {
      101: reply("The socket is open. Each message from the server has this shape.", ServerMessage, {
        type: "hello",
        game: gameOf(created),
        events: [],
        seat: 0,
        online: [0],
      }),
    },
    failures: ["limit_reached", "upgrade_required"],
  },
  addWebhook: {
    tag: "Webhooks",
    summary: "Add a webhook",
    description:
      "In a running game it first gets the current turn's `turn.started`, if that matches. " +
      `Each token may have ${LIMITS.webhooksPerToken}.`,
    body: example.NEW_WEBHOOK,
    replies: {
      201: reply("The webhook, with its secret.", AddedWebhook, { ...example.WEBHOOK, secret: example.SECRET }),
    },
    failures: ["limit_reached"],
  },
  listWebhooks: {
    tag: "Webhooks",
    summary: "List webhooks",
    description: "A seat sees its own. The host sees all.",
    replies: { 200: reply("The webhooks, oldest first.", WebhookList, { webhooks: [example.WEBHOOK] }) },
  },
  getWebhook: {
    tag: "Webhooks",
    summary: "Read a webhook",
    description: "Shows what is pending, how the last try went and when the next is due.",
    replies: { 200: reply("The webhook.", Webhook, example.WEBHOOK) },
  },
  removeWebhook: {
    tag: "Webhooks",
    summary: "Remove a webhook",
    description: "Whatever is pending is dropped.",
    replies: { 204: { description: "The webhook is gone." } },
  },
  retryWebhook: {
    tag: "Webhooks",
    summary: "Retry or resend",
    description: "Tries now, and enables a disabled webhook again. With `after`, it resends from there.",
    body: { after: 0 },
    replies: { 200: reply("The webhook, before the new try.", Webhook, example.WEBHOOK) },
  },
  listLobbyGames: {
    tag: "Lobbies",
    summary: "List waiting games",
    description: `Oldest first. A game is listed until it starts, ends or has waited ${LIMITS.listedMinutes} minutes.`,
    replies: { 200: reply("A page of games.", Reply.GamePage, { games: [gameOf(example.waiting)], nextCursor: null }) },
  },
  findMatch: {
    tag: "Lobbies",
    summary: "Find a match",
    description:
      "Joins the oldest waiting game with these seats, rules and timer, or opens one. A game opened here has no " +
      `host. The key gives the same seat again for ${LIMITS.matchKeyHours} hours.`,
    body: { ...example.NEW_PLAYER, seats: 3, rules: example.NEW_GAME.rules },
    replies: { 201: reply("The seat and its token.", Reply.Matched, secondSeat) },
  },
  getHealth: {
    tag: "Service",
    summary: "Check health",
    description: "Says that the Worker runs, and which release it is. It touches no game.",
    replies: { 200: reply("The Worker runs.", Reply.Health, { status: "ok", version }) },
  },
  getOEmbed: {
    tag: "Service",
    summary: "Describe an embed",
    description: "The oEmbed endpoint for `/embed/{id}` pages. The frame it gives never holds a token.",
    replies: {
      200: reply("A frame that shows the game.", Reply.OEmbed, {
        version: "1.0",
        type: "rich",
        title: "A game of Trash",
        provider_name: "Trash API",
        provider_url: "https://example.com",
        html: `<iframe src="https://example.com/embed/${example.GAME_ID}" title="A game of Trash" width="720" height="640"></iframe>`,
        width: 720,
        height: 640,
      }),
    },
    failures: ["game_not_found", "not_implemented"],
  },
};
