import type { ZodOpenApiResponsesObject } from "zod-openapi";
import { ERRORS } from "../../src/contract/errors.js";
import { toProblem } from "../../src/contract/faults.js";
import { LIMITS } from "../../src/contract/limits.js";
import type { Operation } from "../../src/contract/operations/operation.js";
import { namesGame } from "../../src/contract/operations/operation.js";
import { Problem } from "../../src/contract/problem.js";
import { splitRoute } from "../../src/contract/route.js";
import type { ErrorCode, Fault } from "../../src/contract/types.js";

const ADVICE: Record<ErrorCode, string> = {
  malformed_json: "Send the body as UTF-8 JSON.",
  token_missing: "Send a token as `Authorization: Bearer <token>`.",
  token_invalid: "Use a token of this game that has not been replaced, or a user token that has not expired.",
  api_key_invalid: "Send one of the deployment's keys as `X-API-Key`.",
  forbidden: "Use the token or key of someone who may do this.",
  banned: "Ask the app to lift the ban.",
  game_not_found: "Check the id. The game may have been deleted, or be private and need a token.",
  code_not_found: "Check the code, or ask for a new one. A code ends when its game starts.",
  app_not_found: "Name an app from the deployment's `APPS`.",
  feed_not_found: "Add `feed` to the app in `APPS`.",
  cursor_expired: "Take a new cursor with `after=now`, and then catch up from `GET /v1/games`.",
  push_not_configured: "Set `VAPID_SUBJECT` and `VAPID_KEY` on the deployment.",
  seat_reserved: "Join with the token of a user who is invited.",
  message_not_found: "Name a message that the game still keeps.",
  webhook_not_found: "Name a webhook that this token may see, or add `webhook` to the app in `APPS`.",
  route_not_found: "Check the path.",
  method_not_allowed: "Use a method from `Allow`.",
  stale_version: "Read the game and choose again.",
  game_exists: "Delete the game that is there, or keep it.",
  game_not_started: "Wait for the last seat to be taken, or have the host start.",
  game_over: "Ask for a rematch, or create a new game.",
  not_your_turn: "Wait for your turn.",
  illegal_move: "Play one of `legalMoves`.",
  game_already_started: "Watch this game, or join another.",
  game_not_over: "Ask again once the game has ended.",
  not_enough_players: "Seat another person or a bot first.",
  limit_reached: "Stay within the limit that `detail` names.",
  body_too_large: `Send at most ${LIMITS.bodyBytes} bytes.`,
  invalid_request: "Mend each fault in `errors`.",
  idempotency_key_reused: "Use a new key for a new request.",
  upgrade_required: "Connect with a WebSocket client.",
  rate_limited: "Wait for `Retry-After`, or use an API key.",
  internal_error: "Retry, and report the `requestId` if it fails again.",
  not_implemented: "Ask for `format=json`.",
  unavailable: "Wait for `Retry-After` and retry with the same `Idempotency-Key`.",
};

const EXTRAS: Partial<Record<ErrorCode, Partial<Fault>>> = {
  stale_version: { version: 7 },
  illegal_move: { legalMoves: [{ type: "place", slot: 2 }] },
  invalid_request: { errors: [{ parameter: "colour", detail: "Unknown name. Leave it out." }] },
};

const RETRY_AFTER = { "Retry-After": { description: "Seconds to wait.", schema: { type: "integer" } } } as const;

/** The failures that follow from a route's kind. */
function usualCodes(operation: Operation): ErrorCode[] {
  const { route, access, key, body } = operation;
  const { method, path } = splitRoute(route);
  const needsToken = access.some((role) => ["seat", "host", "self", "user"].includes(role));
  const onGame = namesGame(operation);
  const candidates: [boolean, ...ErrorCode[]][] = [
    [method === "POST" || body !== undefined, "malformed_json", "body_too_large"],
    [needsToken, "token_missing"],
    [onGame, "game_not_found"],
    [path.includes("{messageId}"), "message_not_found"],
    [path.includes("{webhookId}"), "webhook_not_found"],
    [true, "token_invalid", "api_key_invalid", "forbidden", "invalid_request", "rate_limited", "internal_error"],
    [key !== undefined, "idempotency_key_reused"],
    [path !== "/v1/health", "unavailable"],
  ];
  return candidates.flatMap(([applies, ...codes]) => (applies ? codes : []));
}

/** One response for each status, with an example under the name of each code. */
export function failuresOf(operation: Operation): ZodOpenApiResponsesObject {
  const all = [...new Set([...(operation.failures ?? []), ...usualCodes(operation)])];
  const statuses = new Set(all.map((code) => ERRORS[code][0]));
  const usual = Object.fromEntries(
    [...statuses].map((status) => {
      const codes = all.filter((code) => ERRORS[code][0] === status);
      const examples = Object.fromEntries(codes.map((code) => [code, { $ref: `#/components/examples/${code}` }]));
      const response = {
        description: codes.map((code) => `- \`${code}\`: ${ADVICE[code]}`).join("\n"),
        headers: status === 429 || status === 503 ? RETRY_AFTER : undefined,
        content: { "application/problem+json": { schema: Problem, examples } },
      };
      return [status, response];
    }),
  );
  if (!operation.headers?.["If-Match"]) return usual;
  const examples = { stale_version: { value: { ...PROBLEM_EXAMPLES.stale_version?.value, status: 412 } } };
  const content = { "application/problem+json": { schema: Problem, examples } };
  return { ...usual, 412: { description: `- \`stale_version\`: ${ADVICE.stale_version}`, content } };
}

/** No operation has the two codes for a wrong path or method. */
export const PROBLEM_EXAMPLES = Object.fromEntries(
  (Object.keys(ERRORS) as ErrorCode[])
    .filter((code) => code !== "route_not_found" && code !== "method_not_allowed")
    .map((code) => {
      const value = toProblem({ code, detail: ADVICE[code], ...EXTRAS[code] }, "5f0c8f0e-6b1d-4c55-9d2a-3e7a41b7c910");
      return [code, { summary: ERRORS[code][1], value }];
    }),
);
