// What a tool answers when it is refused: the error's code, and which tool to call or which argument to mend.

import type { CallToolResult } from "@modelcontextprotocol/server";
import type { ErrorCode, FieldError, Problem } from "../../contract/types.js";

const SEND_TOKEN = "Send the `token` that create_game or join_game gave you for this game.";
const TRY_AGAIN = "Call it again in a moment, with the same idempotencyKey if you sent one.";

/** For the codes whose own advice speaks of routes and headers, which an agent does not have. */
const ADVICE: Partial<Record<ErrorCode, string>> = {
  token_missing: `${SEND_TOKEN} If you have no seat, call join_game.`,
  token_invalid: `The token is wrong, replaced or expired. ${SEND_TOKEN}`,
  api_key_invalid: "This deployment needs a key or a user token. Ask your user to set X-API-Key in the MCP client.",
  game_not_found: "Check `gameId`. A private game needs your `token`, or its `code` in join_game. Or call create_game.",
  code_not_found:
    "No waiting game has this code. A code ends when its game starts, so use the `gameId` if you have it. To repeat a join, send the same arguments and idempotencyKey. Otherwise check the code, or ask for a new one.",
  not_your_turn: "Call wait_for_turn, and then play_move.",
  game_not_started: "A seat is still open. Call wait_for_turn.",
  game_already_started: "No seat is open. Call get_game to watch, or create_game.",
  game_over: "Call get_game for the result, or create_game for another game.",
  stale_version: "The game has moved on. Call get_game, and choose again.",
  rate_limited: "Wait a minute, and call it again.",
  unavailable: TRY_AGAIN,
  internal_error: TRY_AGAIN,
};

const TAKE_A_SEAT = `If you are invited or have no seat yet, call join_game. Otherwise: ${SEND_TOKEN}`;

/** Where one tool needs other advice. It follows the route's own `detail`. */
const ADVICE_BY_TOOL: Record<string, Partial<Record<ErrorCode, string>>> = {
  create_game: {
    token_invalid: "Leave `token` out, unless you act as a signed-in user.",
    forbidden: "A user token goes in `token`, and a key in the MCP client's X-API-Key header.",
  },
  play_move: { forbidden: TAKE_A_SEAT },
  wait_for_turn: { forbidden: TAKE_A_SEAT },
};

export function toErrorResult(problem: Problem, toolName: string): CallToolResult {
  return { isError: true, content: [{ type: "text", text: `${problem.code}: ${adviceFor(problem, toolName)}` }] };
}

function adviceFor({ code, detail, errors, legalMoves }: Problem, toolName: string): string {
  if (legalMoves) return `Call play_move with one of these as \`move\`: ${JSON.stringify(legalMoves)}`;
  if (errors) return ["Mend these arguments, and call it again:", ...faultLines(errors, toolName)].join("\n");
  const own = ADVICE_BY_TOOL[toolName]?.[code];
  return own ? `${detail} ${own}` : (ADVICE[code] ?? detail);
}

function faultLines(errors: FieldError[], toolName: string): string[] {
  const byPlace = new Map<string, string>();
  for (const { parameter, pointer, detail } of errors) {
    const place = parameter === "Idempotency-Key" ? "/idempotencyKey" : (parameter ?? (pointer || "arguments"));
    if (!byPlace.has(place)) byPlace.set(place, detail);
  }
  // The route offers `bot` in place of a name, and join_game has no such argument.
  if (toolName === "join_game" && byPlace.get("/name")?.includes("`bot`"))
    byPlace.set("/name", "Give the name to play under.");
  const lines = [...byPlace].map(([place, detail]) => `- ${place}: ${detail}`);
  return toolName === "play_move" && errors.some(({ detail }) => /^(Unknown field|Missing)/.test(detail))
    ? [...lines, 'Put the whole move in `move`, such as {"type": "auto"}.']
    : lines;
}

/** A route's faults point into its body. This makes them point into the tool's arguments, where the body is `at`. */
export function withFaultsAt(problem: Problem, at: string): Problem {
  const errors = problem.errors?.map((fault) =>
    fault.pointer === undefined ? fault : { ...fault, pointer: at + fault.pointer },
  );
  return { ...problem, errors };
}
