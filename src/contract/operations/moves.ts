import * as z from "zod";
import { Move } from "../moves.js";
import type { Operation } from "./operation.js";
import { CHANGED } from "./operation.js";

export const MOVE_OPERATIONS = {
  playMove: {
    route: "POST /v1/games/{id}/moves",
    target: "game",
    access: ["seat"],
    summary: "Make a move",
    description:
      "Send one of `turn.legalMoves`, or `auto`. Bots whose turns follow play them in the same request. " +
      "Every event is stored before the reply. The 409 codes are checked in the order listed.",
    key: "plain",
    body: Move,
    headers: {
      "If-Match": z.string().optional().describe("The game's `ETag`. It does what `expectedVersion` does, with a 412."),
    },
    replies: CHANGED,
    failures: ["stale_version", "game_not_started", "game_over", "not_your_turn", "illegal_move"],
  },
} satisfies Record<string, Operation>;
