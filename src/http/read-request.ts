import * as z from "zod";
import { fitsLength } from "../contract/basics.js";
import { LIMITS } from "../contract/limits.js";
import type { InputOf, OperationId } from "../contract/operations/index.js";
import { OPERATIONS } from "../contract/operations/index.js";
import type { Operation } from "../contract/operations/operation.js";
import { parseJsonBytes, tooLarge } from "../platform/input/json.js";
import { quoted, validate } from "../platform/input/validate.js";
import { invalid, refuse } from "../platform/refusal.js";
import type { Exchange } from "./env.js";

const NOTHING = z.strictObject({});

/** An operation's path, query and body, validated. */
export async function readInput<Id extends OperationId>(op: Id, { req }: Exchange): Promise<InputOf<Id>> {
  const { route, path, query = NOTHING, body = NOTHING } = OPERATIONS[op];
  const input = {};
  if (path) Object.assign(input, validate(path, req.param(), "parameters"));
  if (query !== NOTHING || req.url.includes("?"))
    Object.assign(input, validate(query, readQuery(req.url), "parameters"));
  if (route.startsWith("POST")) Object.assign(input, validate(body, parseJsonBytes(await readBody(req.raw)), "body"));
  return input as InputOf<Id>;
}

/** An empty value counts as none, and `_` is the usual cache-buster. */
function readQuery(url: string): Record<string, string> {
  const values = new Map<string, string>();
  for (const [name, value] of new URL(url).searchParams) {
    if (value === "" || name === "_") continue;
    if ((values.get(name) ?? value) !== value)
      throw invalid([{ parameter: quoted(name), detail: "Give it only once." }]);
    values.set(name, value);
  }
  return Object.fromEntries(values);
}

/** Stops at the limit, so an endless body costs no more than a full one. */
async function readBody(request: Request): Promise<Uint8Array> {
  const declared = request.headers.get("content-length");
  if (Number(declared) > LIMITS.bodyBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    if (declared !== null && !request.headers.has("transfer-encoding")) chunks.push(await request.bytes());
    else {
      for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
        chunks.push(chunk);
        size += chunk.length;
        if (size > LIMITS.bodyBytes) break;
      }
    }
  } catch {
    throw refuse("malformed_json", "The body broke off before its end. Send the request again.");
  }
  const bytes = chunks.length === 1 ? (chunks[0] as Uint8Array) : await new Blob(chunks).bytes();
  if (bytes.length > LIMITS.bodyBytes) throw tooLarge();
  return bytes;
}

export function readToken(request: Request): string | undefined {
  const header = request.headers.get("authorization");
  if (header === null) return undefined;
  const token = /^bearer\s+(\S{1,200})$/i.exec(header)?.[1];
  if (!token) throw refuse("token_invalid", 'Write the header as "Authorization: Bearer <token>".');
  return token;
}

export function readKey(request: Request, operation: Operation): string | undefined {
  const key = operation.key && request.headers.get("idempotency-key");
  if (key === undefined || key === null) return undefined;
  const shortest = operation.key === "password" ? LIMITS.passwordKeyLength : 1;
  if (fitsLength(key, shortest, LIMITS.keyLength)) return key;
  const why = operation.key === "password" ? " Here the key can fetch a token again, so it must be hard to guess." : "";
  throw invalid([
    { parameter: "Idempotency-Key", detail: `Use ${shortest} to ${LIMITS.keyLength} characters, best a UUID.${why}` },
  ]);
}
