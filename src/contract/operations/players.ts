import * as z from "zod";
import { Seat } from "../basics.js";
import { LIMITS } from "../limits.js";
import { Joined, SeatToken } from "../replies.js";
import { NewPlayer } from "../requests.js";
import type { Operation } from "./operation.js";
import { CHANGED } from "./operation.js";

const seatPath = z.object({ seat: Seat.describe("The seat's number, from 0.") });

export const PLAYER_OPERATIONS = {
  joinGame: {
    route: "POST /v1/games/{id}/players",
    target: "game",
    access: ["anyone"],
    summary: "Take a seat",
    description: `Takes the lowest open seat. Only the host may seat a bot. A game takes ${LIMITS.joins} joins.`,
    key: "password",
    body: NewPlayer,
    replies: { 201: { description: "The seat and its token.", schema: Joined } },
    failures: ["token_missing", "forbidden", "game_already_started", "game_over", "limit_reached"],
  },
  removePlayer: {
    route: "DELETE /v1/games/{id}/players/{seat}",
    target: "game",
    access: ["seat", "host"],
    summary: "Leave or resign",
    description:
      "Before the start the seat opens again, and its token and webhooks die. After the start the player resigns; " +
      "resigning twice appends nothing. It takes that seat's token or the host's.",
    key: "plain",
    path: seatPath,
    replies: CHANGED,
    failures: ["game_over"],
  },
  replaceToken: {
    route: "POST /v1/games/{id}/players/{seat}/token",
    target: "game",
    access: ["seat", "host"],
    summary: "Replace a seat's token",
    description:
      "The old token stops working at once, on open sockets too. It takes that seat's token or the host's. " +
      `A retry with the old token is answered if its key has ${LIMITS.passwordKeyLength} characters or more.`,
    key: "plain",
    path: seatPath,
    replies: { 200: { description: "The new token.", schema: SeatToken } },
  },
} satisfies Record<string, Operation>;
