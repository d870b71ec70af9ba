import type { ServerMessage } from "../contract/types.js";
import { onAbort } from "./backoff.js";
import type { Socket } from "./transport.js";

const GREETING_MS = 5000;
const QUIET_MS = 10_000;
const PONG_MS = 5000;

/** A socket's messages, until it closes, fails, or falls silent and does not answer a ping. */
export async function* messagesOf(
  socket: Socket,
  signal?: AbortSignal,
  onSilence?: () => void,
  onEnd?: () => void,
): AsyncGenerator<ServerMessage> {
  const queue: ServerMessage[] = [];
  let ended = false;
  let wake = (): void => {};
  const end = (): void => {
    ended = true;
    wake();
  };
  let watchdog = setTimeout(end, GREETING_MS);
  const ping = (): void => {
    if (ended) return;
    watchdog = setTimeout(() => {
      onSilence?.();
      end();
    }, PONG_MS);
    socket.send("ping");
  };

  socket.addEventListener("message", ({ data }) => {
    if (ended) return;
    clearTimeout(watchdog);
    watchdog = setTimeout(ping, QUIET_MS);
    if (data !== "pong") queue.push(JSON.parse(String(data)));
    wake();
  });
  socket.addEventListener("close", end);
  socket.addEventListener("error", end);
  const release = onAbort(signal, end);

  try {
    while (queue.length > 0 || !ended) {
      signal?.throwIfAborted();
      if (queue.length > 0) yield queue.shift() as ServerMessage;
      else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
    signal?.throwIfAborted();
  } finally {
    ended = true;
    onEnd?.();
    clearTimeout(watchdog);
    release();
    socket.close();
  }
}
