import type { FieldError, Problem } from "./problem.js";

/** Each stable error code with its HTTP status and title. */
export const ERRORS = {
  malformed_json: [400, "The body is not JSON"],
  token_missing: [401, "A token is needed"],
  token_invalid: [401, "The token is not valid"],
  api_key_invalid: [401, "The API key is missing or not valid"],
  forbidden: [403, "This token may not do that"],
  game_not_found: [404, "No such game"],
  webhook_not_found: [404, "No such webhook"],
  route_not_found: [404, "No such route"],
  method_not_allowed: [405, "The route does not take this method"],
  stale_version: [409, "The game has moved on"],
  game_not_started: [409, "The game has not started"],
  game_over: [409, "The game is over"],
  not_your_turn: [409, "It is not your turn"],
  illegal_move: [409, "The move is not legal"],
  game_already_started: [409, "The game has already started"],
  game_not_over: [409, "The game is not over"],
  not_enough_players: [409, "Too few players"],
  limit_reached: [409, "A limit is reached"],
  body_too_large: [413, "The body is too large"],
  invalid_request: [422, "The request is not valid"],
  idempotency_key_reused: [422, "The idempotency key was used for another request"],
  upgrade_required: [426, "This route is a WebSocket"],
  rate_limited: [429, "Too many requests"],
  internal_error: [500, "The server failed"],
  not_implemented: [501, "That format is not offered"],
  unavailable: [503, "The game is out of reach"],
} as const;

export type ErrorCode = keyof typeof ERRORS;

/** Why a request failed, before it is dressed as an HTTP problem. */
export interface Fault extends Pick<Problem, "code" | "detail" | "version" | "legalMoves" | "errors"> {
  /** For the log alone; never sent. */
  cause?: string;
}

/** Carries a fault out of a handler. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.detail);
  }
}

export function refuse(code: ErrorCode, detail: string): Refusal {
  return new Refusal({ code, detail });
}

export function invalid(errors: FieldError[]): Refusal {
  const [first] = errors;
  const more = errors.length > 1 ? " See `errors` for the rest." : "";
  const detail = `${first?.parameter ?? (first?.pointer || "Body")}: ${first?.detail}${more}`;
  return new Refusal({ code: "invalid_request", detail, errors });
}

export const GAME_NOT_FOUND: Fault = {
  code: "game_not_found",
  detail: "No game has this id. Check the id, or create a game with POST /v1/games.",
};

export function unavailable(error: unknown): Refusal {
  return new Refusal({
    code: "unavailable",
    detail: "The game could not be reached or stored. Wait a moment and retry with the same Idempotency-Key.",
    cause: describeError(error),
  });
}

/** The fault of a refusal, or `internal_error` for anything else that was thrown. */
export function faultOf(error: unknown): Fault {
  if (error instanceof Refusal) return error.fault;
  return {
    code: "internal_error",
    detail: "The server failed. Retry, and if it fails again report the `requestId` to whoever runs it.",
    cause: describeError(error),
  };
}

export function toProblem({ cause: _cause, code, detail, ...extras }: Fault, requestId: string): Problem {
  const [status, title] = ERRORS[code];
  return { type: `urn:trash-api:problem:${code}`, title, status, detail, code, requestId, ...extras };
}

/** An error's text may quote stored data, so anything shaped like a token, seed or secret is cut out. */
function describeError(error: unknown): string {
  const text = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return text.replace(/whsec_\S+|[0-9a-f]{10,}/g, "[hidden]").slice(0, 2000);
}
