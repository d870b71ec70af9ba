import { logFailure } from "../../platform/log.js";
import { signedHeaders } from "../../platform/signature.js";
import { type Attempt, post } from "../post.js";
import type { StoredWebhook } from "./stored-webhook.js";

export interface Message {
  id: string;
  body: string;
}

/** One attempt at a delivery. It never throws; `stopped` ends it early. */
export function sendWebhook(
  { url, secret }: Pick<StoredWebhook, "url" | "secret">,
  { id, body }: Message,
  allowLoopback: boolean,
  stopped: AbortSignal,
): Promise<Attempt> {
  return post({ url, headers: signedHeaders(secret, id, body), body }, allowLoopback, stopped);
}

export function logFailedAttempt(gameId: string, { id }: StoredWebhook, { status }: Attempt): void {
  logFailure({ during: "webhook", gameId }, { level: "warn", code: "webhook_failed", webhook: id, status });
}
