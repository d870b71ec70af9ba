// A stream is held here, on a hibernating socket to the game, and reads the log only as fast as its client does.

import * as z from "zod";
import { Count } from "../contract/basics.js";
import { listenToGame } from "../objects/calls.js";
import { ApiError } from "../platform/api-error.js";
import type { Reply } from "../platform/calls.js";
import { NO_CONTENT } from "../platform/calls.js";
import { validate } from "../platform/input/validate.js";
import { closeSocket, listen } from "../platform/sockets.js";
import type { Handler } from "./env.js";
import { COMMON_HEADERS, respond } from "./responses.js";

const KEEP_ALIVE_MS = 15_000;
const MAX_UNREAD = 32 * 1024;

/** An invocation may call objects 1,000 times. After these the stream ends, and its client resumes. */
const MAX_CALLS = 300;

const HEADERS = {
  ...COMMON_HEADERS,
  "content-type": "text/event-stream",
  // Both keep a proxy from compressing or buffering, which would hold events back.
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};
const Resumption = z.object({ "Last-Event-ID": Count.optional() });
const encoder = new TextEncoder();

/** A socket for what comes next, a page of the log, or the seconds to wait before asking again. */
type Answer = WebSocket | Reply | number;
type Source = (after: number) => Promise<Answer>;

export const streamEvents: Handler<"streamEvents"> = async (call, { env, req }) => {
  const resumed = validate(Resumption, { "Last-Event-ID": req.header("last-event-id") || undefined }, "parameters");
  const start = resumed["Last-Event-ID"] ?? call.input.after ?? 0;
  const source: Source = (after) => listenToGame(env, { ...call, paged: true, input: { after } }).catch(secondsToWait);
  const first = await source(start);
  if (isEnd(first)) return respond(NO_CONTENT);

  const { readable, writable } = new IdentityTransformStream();
  const relay = new Relay(writable.getWriter(), start);
  void relay.run(first, source);
  req.raw.signal.addEventListener("abort", () => relay.end());
  if (req.raw.method === "HEAD") relay.end();
  return new Response(readable, { headers: HEADERS });
};

function secondsToWait(error: unknown): number {
  if (error instanceof ApiError && error.fault.code === "rate_limited") return error.fault.retryAfter ?? 1;
  throw error;
}

function isEnd(answer: Answer): boolean {
  return typeof answer === "object" && "body" in answer && answer.body === null;
}

class Relay {
  private unread = 0;
  private written: Promise<unknown> = Promise.resolve();
  private ended = false;
  private stopListening = (): void => {};
  private readonly keepAlive = setInterval(() => this.unread === 0 && this.write(": keep-alive\n\n"), KEEP_ALIVE_MS);

  constructor(
    private readonly writer: WritableStreamDefaultWriter,
    private after: number,
  ) {}

  async run(first: Answer, source: Source): Promise<void> {
    this.write(": connected\nretry: 1000\n\n");
    let answer = first;
    for (let calls = 1; ; calls++) {
      if (answer instanceof WebSocket) await this.relay(answer);
      else if (typeof answer === "number") await scheduler.wait(answer * 1000);
      else if (answer.body === null) break;
      else this.pass(answer.body);
      await this.written;
      if (this.ended || calls === MAX_CALLS) break;
      // A refusal is told to the client when it comes back.
      answer = await source(this.after).catch(() => NO_CONTENT);
    }
    this.end();
  }

  end(): void {
    this.ended = true;
    clearInterval(this.keepAlive);
    this.stopListening();
    this.writer.close().catch(() => {});
  }

  /** Until the game closes the socket or the client falls behind. */
  private relay(socket: WebSocket): Promise<void> {
    return new Promise((resolve) => {
      let listening = true;
      const stop = (): void => {
        listening = false;
        closeSocket(socket);
        resolve();
      };
      this.stopListening = stop;
      const onFrames = (frames: string): void => {
        if (listening) this.pass(frames);
        if (this.unread > MAX_UNREAD) stop();
      };
      listen(socket, onFrames, stop);
      if (this.ended) stop();
    });
  }

  private pass(frames: string): void {
    const lastFrame = frames.slice(frames.lastIndexOf("\nid: ") + 1);
    this.after = Number.parseInt(lastFrame.slice("id: ".length), 10);
    this.write(frames);
  }

  /** A client that has gone may be noticed only when a write fails. */
  private write(text: string): void {
    this.unread += text.length;
    this.written = this.writer.write(encoder.encode(text)).then(
      () => {
        this.unread -= text.length;
      },
      () => this.end(),
    );
  }
}
