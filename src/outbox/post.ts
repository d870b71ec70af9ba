import { checkWebhookUrl } from "../platform/url-policy.js";

const TIMEOUT_SECONDS = 15;

export interface Attempt {
  status: number | null;
  /** Null after a success. */
  error: string | null;
  retryAfter?: string | null;
}

export interface Outgoing {
  url: string;
  headers: Record<string, string>;
  body: string | Uint8Array;
}

/** One POST to an address that someone has given us. It never throws; `stopped` ends it early. */
export async function post(
  { url, headers, body }: Outgoing,
  allowLoopback: boolean,
  stopped?: AbortSignal,
): Promise<Attempt> {
  // The deployment's settings may have tightened since the address was given.
  const refusal = checkWebhookUrl(url, allowLoopback);
  if (refusal) return { status: null, error: refusal };

  const control = new AbortController();
  const abort = (): void => control.abort();
  const timer = setTimeout(abort, TIMEOUT_SECONDS * 1000);
  stopped?.addEventListener("abort", abort);
  try {
    const response = await fetch(url, {
      method: "POST",
      redirect: "manual",
      signal: control.signal,
      body,
      headers: { ...headers, "user-agent": "trash-api" },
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
    stopped?.removeEventListener("abort", abort);
  }
}

function explain(status: number): string {
  if (status === 410) return "The receiver answered 410, which asks us to send no more.";
  const redirected = status >= 300 && status < 400;
  return `The receiver answered ${status}. ${redirected ? "Redirects are not followed." : "Only a 2xx counts."}`;
}

/** In milliseconds. `Retry-After` is a number of seconds or a date. */
export function delayAskedFor({ retryAfter }: Attempt, now: number): number {
  if (!retryAfter) return 0;
  return /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - now || 0;
}
