import { sleep } from "../client/backoff.js";
import { signedHeaders } from "../platform/signature.js";
import { codeOf } from "./cli-error.js";

export interface Message {
  id: string;
  body: string;
}

export interface Receiver {
  url: string;
  secret: string;
}

interface Attempt {
  result: "delivered" | "failed" | "down";
  text: string;
}

const TIMEOUT_SECONDS = 15;
const RETRY_MS = 1000;
const ATTEMPTS = 3;

/**
 * Posts one delivery, and says whether it was accepted. A receiver that is down is waited for, as it is probably
 * restarting. One that fails gets a few attempts, so that a bug with one event does not hold up all the others.
 */
export async function forward(receiver: Receiver, message: Message, report: (line: string) => void): Promise<boolean> {
  let wasDown = false;
  for (let failures = 0; ; await sleep(RETRY_MS)) {
    const { result, text } = await post(receiver, message);
    if (result !== "down" || !wasDown) report(text);
    wasDown = result === "down";
    if (result === "delivered") return true;
    if (result === "failed" && ++failures === ATTEMPTS) return false;
  }
}

/** The server's own sender would refuse an address on a private network, which is where this receiver is. */
async function post({ url, secret }: Receiver, { id, body }: Message): Promise<Attempt> {
  const began = performance.now();
  try {
    const response = await fetch(url, {
      method: "POST",
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
      body,
      headers: { ...signedHeaders(secret, id, body), "user-agent": "trash-api" },
    });
    response.body?.cancel().catch(() => {});
    if (!response.ok) return { result: "failed", text: `${response.status}, but only a 2xx counts` };
    return { result: "delivered", text: `${response.status} in ${Math.round(performance.now() - began)} ms` };
  } catch (error) {
    const { name, cause = error } = error as Error;
    if (name === "TimeoutError") return { result: "failed", text: `no answer within ${TIMEOUT_SECONDS} seconds` };
    if (codeOf(cause) === "ECONNREFUSED") return { result: "down", text: `waiting: nothing listens at ${url}` };
    return { result: "failed", text: `the connection failed: ${(cause as Error).message}` };
  }
}
