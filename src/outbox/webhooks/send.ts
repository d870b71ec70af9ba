import { logFailure } from "../../platform/log.js";
import { sign } from "../../platform/signature.js";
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
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signatures = secret.split(" ").map((one) => sign(one, id, timestamp, body));
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": signatures.join(" "),
  };
  return post({ url, headers, body }, allowLoopback, stopped);
}

export function logFailedAttempt(gameId: string, { id }: StoredWebhook, { status }: Attempt): void {
  logFailure({ during: "webhook", gameId }, { level: "warn", code: "webhook_failed", webhook: id, status });
}
