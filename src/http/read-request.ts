import * as z from "zod";
import { fitsLength } from "../contract/basics.js";
import { LIMITS } from "../contract/limits.js";
import type { InputOf, OperationId } from "../contract/operations/index.js";
import { OPERATIONS } from "../contract/operations/index.js";
import type { Operation } from "../contract/operations/operation.js";
import { validationError } from "../platform/api-error.js";
import { parseMoveFast } from "../platform/input/fast-move.js";
import { parseJsonBytes } from "../platform/input/json.js";
import { truncateName, validate } from "../platform/input/validate.js";
import { discardBody, readBody } from "./body.js";
import type { Context } from "./env.js";

const NOTHING = z.strictObject({});

/** An operation's path, query and body, validated. */
export async function readInput<Id extends OperationId>(op: Id, { req }: Context): Promise<InputOf<Id>> {
  const { route, path, query = NOTHING, body = NOTHING, bodyBytes } = OPERATIONS[op];
  const input = {};
  if (path) Object.assign(input, validate(path, req.param(), "parameters"));
  if (query !== NOTHING || req.url.includes("?"))
    Object.assign(input, validate(query, readQuery(req.queries()), "parameters"));
  if (bodyBytes) return input as InputOf<Id>;
  if (route.startsWith("POST") || body !== NOTHING) {
    const charset = /charset\s?=\s?"?([\w.:-]{1,40})/i.exec(req.header("content-type") ?? "")?.[1];
    const given = parseJsonBytes(await readBody(req.raw), charset);
    Object.assign(input, (op === "playMove" && parseMoveFast(given)) || validate(body, given, "body"));
  } else if (req.raw.body) await discardBody(req.raw);
  return input as InputOf<Id>;
}

/** An empty value counts as none, except in metadata. `_` is the usual cache-buster. */
function readQuery(query: Record<string, string[]>): Record<string, unknown> {
  const [values, metadata] = [new Map<string, string>(), new Map<string, string>()];
  const parameters = Object.entries(query).flatMap(([name, all]) => all.map((value) => [name, value] as const));
  for (const [given, value] of parameters) {
    const [, dotted, bracketed] = /^metadata(?:\.(.*)|\[(.*)\])$/s.exec(given) ?? [];
    const key = dotted ?? bracketed;
    if (key === undefined && (value === "" || given === "_")) continue;
    const [pairs, name] = key === undefined ? [values, given] : [metadata, key];
    if ((pairs.get(name) ?? value) !== value)
      throw validationError([{ parameter: truncateName(given), detail: "Give it only once." }]);
    pairs.set(name, value);
  }
  return { ...(metadata.size > 0 && { metadata: Object.fromEntries(metadata) }), ...Object.fromEntries(values) };
}

export function readKey(request: Request, operation: Operation): string | undefined {
  const key = operation.key && request.headers.get("idempotency-key");
  if (key === undefined || key === null) return undefined;
  const shortest = operation.key === "password" ? LIMITS.passwordKeyLength : 1;
  if (fitsLength(key, shortest, LIMITS.keyLength)) return key;
  const why = operation.key === "password" ? " Here the key can fetch a token again, so it must be hard to guess." : "";
  throw validationError([
    { parameter: "Idempotency-Key", detail: `Use ${shortest} to ${LIMITS.keyLength} characters, best a UUID.${why}` },
  ]);
}
