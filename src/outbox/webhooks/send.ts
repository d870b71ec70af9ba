import { logFailure } from "../../platform/log.js";
import { sign } from "../../platform/signature.js";
import { checkWebhookUrl } from "../../platform/url-policy.js";
import type { StoredWebhook } from "./stored-webhook.js";

const TIMEOUT_SECONDS = 15;

export interface Message {
  id: string;
  body: string;
}

export interface Attempt {
  status: number | null;
  /** Null after a success. */
  error: string | null;
  retryAfter?: string | null;
}

/** One attempt at a delivery. It never throws; `stopped` ends it early. */
export async function sendWebhook(
  { url, secret }: Pick<StoredWebhook, "url" | "secret">,
  { id, body }: Message,
  allowLoopback: boolean,
  stopped: AbortSignal,
): Promise<Attempt> {
  // The deployment's settings may have tightened since the webhook was added.
  const refusal = checkWebhookUrl(url, allowLoopback);
  if (refusal) return { status: null, error: refusal };

  const timestamp = String(Math.floor(Date.now() / 1000));
  const control = new AbortController();
  const abort = (): void => control.abort();
  const timer = setTimeout(abort, TIMEOUT_SECONDS * 1000);
  stopped.addEventListener("abort", abort);
  try {
    const response = await fetch(url, {
      method: "POST",
      redirect: "manual",
      signal: control.signal,
      body,
      headers: {
        "content-type": "application/json",
        "user-agent": "trash-api",
        "webhook-id": id,
        "webhook-timestamp": timestamp,
        "webhook-signature": secret
          .split(" ")
          .map((one) => sign(one, id, timestamp, body))
          .join(" "),
      },
    });
    // The body is not needed, and an endless one must not hold the connection.
    response.body?.cancel().catch(() => {});
    const { status, ok } = response;
    return { status, error: ok ? null : explain(status), retryAfter: response.headers.get("retry-after") };
  } catch {
    const error = control.signal.aborted
      ? `The receiver did not answer within ${TIMEOUT_SECONDS} seconds.`
      : "The connection failed. Check the host name, the port and the certificate.";
    return { status: null, error };
  } finally {
    clearTimeout(timer);
    stopped.removeEventListener("abort", abort);
  }
}

function explain(status: number): string {
  const redirected = status >= 300 && status < 400;
  return `The receiver answered ${status}. ${redirected ? "Redirects are not followed." : "Only a 2xx counts."}`;
}

export function logFailedAttempt(gameId: string, { id }: StoredWebhook, { status }: Attempt): void {
  logFailure({ during: "webhook", gameId }, { level: "warn", code: "webhook_failed", webhook: id, status });
}
