import * as z from "zod";
import { Count } from "../basics.js";
import { Game } from "../game.js";
import { LIMITS } from "../limits.js";
import { EventPage } from "../replies.js";
import { ServerMessage } from "../socket.js";
import type { Operation } from "./operation.js";
import { Positive, Wait } from "./operation.js";

const after = Count.optional().describe("Give the events after this `seq`.");

export const EVENT_OPERATIONS = {
  listEvents: {
    route: "GET /v1/games/{id}/events",
    target: "game",
    access: ["anyone"],
    summary: "Read or wait for events",
    description: "A page of the log. With `wait`, the request is held until there is an event after `after`.",
    query: z.strictObject({
      after,
      limit: Positive.max(LIMITS.eventsPerPage).optional().describe("Events a page. Default 1000."),
      wait: Wait,
    }),
    replies: { 200: { description: "The events, or none if `wait` ran out.", schema: EventPage } },
    failures: ["limit_reached"],
  },
  getTurn: {
    route: "GET /v1/games/{id}/turn",
    target: "game",
    access: ["seat"],
    summary: "Wait for my turn",
    description: "Answers once it is this seat's turn, or the game is over for it. Ask again after a 204.",
    query: z.strictObject({ wait: Wait }),
    replies: {
      200: { description: "It is this seat's turn, or it has resigned, or the game has ended.", schema: Game },
      204: { description: "Not yet." },
    },
    failures: ["limit_reached"],
  },
  streamEvents: {
    route: "GET /v1/games/{id}/stream",
    target: "game",
    access: ["anyone"],
    summary: "Stream events",
    description:
      "Server-sent events: one unnamed message for each `GameEvent`, with its `seq` as `id`. " +
      "It starts after `Last-Event-ID`, else `after`, else 0. A comment every 15 seconds keeps it alive. " +
      "It ends once the game is over and every event is sent.",
    query: z.strictObject({ after }),
    headers: { "Last-Event-ID": z.int().min(0).optional().describe("`EventSource` sends it when it reconnects.") },
    replies: {
      200: { description: "The stream.", schema: z.string(), mediaType: "text/event-stream" },
      204: { description: "The game is over and nothing is left to send. `EventSource` stops here." },
    },
    failures: ["limit_reached"],
  },
  openSocket: {
    route: "GET /v1/games/{id}/socket",
    target: "game",
    access: ["anyone"],
    summary: "Open a WebSocket",
    description: [
      "JSON text messages. The server sends a `ServerMessage`:",
      "- `hello` first, with the events after `after` if it was given, and again in answer to `auth`;",
      "- `update` for every change;\n- `presence` when the seats with a socket or a held poll change;\n- `chat` for a message, in a game that has chat;",
      "- `error` for a refused message, after which the socket stays open.\n",
      "The client sends a `ClientMessage`: `auth` (an `Authorization` header does the same) or `move`.",
      "The plain text `ping` is answered `pong`. Code 4404 closes the socket when the game is deleted.",
    ].join("\n"),
    query: z.strictObject({ after, lean: z.boolean().optional().describe("Leave `game` out of each `update`.") }),
    replies: {
      101: { description: "The socket is open. Each message from the server has this shape.", schema: ServerMessage },
    },
    failures: ["limit_reached", "upgrade_required"],
  },
} satisfies Record<string, Operation>;
