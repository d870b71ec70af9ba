// Why the server refused a request, in words. It has answered, so this can load on demand.

import { TrashError } from "../../client/error.js";
import type { Words } from "../../words/words.js";
import type { Session } from "../game/session.js";

type Limit = keyof Words["limitErrors"];

const limits = new WeakMap<TrashError, Limit>();

/** Every limit has the same code, so a request says which one it can reach. */
export async function withLimit<Reply>(limit: Limit, request: Promise<Reply>): Promise<Reply> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof TrashError && error.code === "limit_reached") limits.set(error, limit);
    throw error;
  }
}

/** The server's reason, if it refuses a user token that has not expired. Only the page's author can mend that. */
export function userTokenMistake(error: TrashError, userToken: string | null): string | null {
  if (!userToken || error.code !== "token_invalid") return null;
  const hasExpired = error.message.includes("expired");
  return hasExpired ? null : `user-token was refused. ${error.message}`;
}

/** `userToken` is null where the visitor acted by a seat's token. */
export function describeRefusal(
  error: TrashError,
  userToken: string | null,
  session: Session | null,
  words: Words,
): string {
  if (error.code === "token_invalid" && userToken)
    return userTokenMistake(error, userToken) ? words.signInBroken : words.signInAgain;
  const limit = limits.get(error);
  if (limit) return words.limitErrors[limit];
  // A block is not announced, so this gives no reason.
  if (error.code === "forbidden" && session?.latest?.status === "waiting" && session.seat === null)
    return words.cannotJoin;
  const errors: Partial<Record<TrashError["code"], string>> = words.errors;
  return errors[error.code] ?? words.failed;
}
