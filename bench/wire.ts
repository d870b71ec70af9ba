// One light client for every server, so that none is measured through a heavier one than another.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { WebSocket } from "ws";

/** What `fetch` sends unasked. */
const USUAL_HEADERS = {
  accept: "*/*",
  "accept-encoding": "gzip, deflate, br",
  "accept-language": "en",
  "content-type": "application/json",
  "user-agent": "trash-bench",
};

const agent = new Agent({ keepAlive: true, maxFreeSockets: 5000, timeout: 4000 });

/** A POST if there is a body, or else a GET. Anything but a success is thrown. */
export function http(url: string, body?: unknown, headers: Record<string, string> = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    const method = body === undefined ? "GET" : "POST";
    const sent = request(url, { agent, method, headers: { ...USUAL_HEADERS, ...headers } }, (reply) => {
      let text = "";
      reply.setEncoding("utf8").on("data", (chunk) => {
        text += chunk;
      });
      reply.on("end", () => ((reply.statusCode ?? 500) < 300 ? resolve(text) : reject(new Error(`${url}: ${text}`))));
    });
    sent.on("error", (cause) => {
      // A server may close an idle connection just as it is used again.
      if (sent.reusedSocket) {
        console.error("A kept-alive connection was closed, and its request sent again.");
        resolve(http(url, body, headers));
      } else reject(new Error(`${url} gave no answer.`, { cause }));
    });
    sent.end(JSON.stringify(body));
  });
}

/** For after a pause, in which a server may have closed them. */
export const dropIdleConnections = (): void => agent.destroy();

export const bearer = (token = ""): Record<string, string> => ({ authorization: `Bearer ${token}` });

export const newKey = (): Record<string, string> => ({ "idempotency-key": randomUUID() });

export interface Line {
  send(data: string | Buffer): void;
  /** The next message that the line wants. */
  next(): Promise<string>;
  close(): void;
}

export async function connect(
  url: string,
  wanted: (text: string, socket: WebSocket) => boolean = () => true,
  headers?: Record<string, string>,
): Promise<Line> {
  // As a browser does, it offers compression and, if that is accepted, compresses even the shortest message.
  const socket = new WebSocket(url.replace("http", "ws"), { headers, perMessageDeflate: { threshold: 0 } });
  const unread: string[] = [];
  let waiting: ((text: string) => void) | null = null;
  socket.on("message", (data, isBinary) => {
    const text = isBinary ? (data as Buffer).toString("latin1") : String(data);
    if (!wanted(text, socket)) return;
    if (waiting) waiting(text);
    else unread.push(text);
    waiting = null;
  });
  await once(socket, "open");
  socket.on("error", () => {});
  return {
    send: (text) => socket.send(text),
    next: () =>
      new Promise((resolve) => {
        if (unread.length > 0) resolve(unread.shift() as string);
        else waiting = resolve;
      }),
    close: () => socket.close(),
  };
}
