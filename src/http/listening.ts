// Polls and streams are held here, on a hibernating socket to the game. Held inside the object, they would keep it
// awake and billed.

import * as z from "zod";
import { Count } from "../contract/basics.js";
import { callGame, listenToGame } from "../objects/calls.js";
import { validate } from "../platform/input/validate.js";
import { refuse } from "../platform/refusal.js";
import { hangUp } from "../platform/sockets.js";
import type { Handler } from "./env.js";
import { COMMON_HEADERS, respond } from "./responses.js";

const KEEP_ALIVE_MS = 15_000;
const RELISTEN_PAUSE_MS = 50;
const STREAM_HEADERS = {
  ...COMMON_HEADERS,
  "content-type": "text/event-stream",
  // Both keep a proxy from compressing or buffering, which would hold events back.
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};
const Resumption = z.object({ "Last-Event-ID": Count.optional() });
const encoder = new TextEncoder();

export const poll: Handler<"listEvents" | "getTurn"> = async (call, { env, req }) => {
  const { signal } = req.raw;
  const until = Date.now() + (call.input.wait ?? 0) * 1000;
  // A socket that closes with no answer means a restart, a deletion or a dead token: asking again tells which.
  while (Date.now() < until && !signal.aborted) {
    const answer = await listenToGame(env, call);
    if (!(answer instanceof WebSocket)) return respond(answer);
    const body = await firstMessage(answer, until - Date.now(), signal);
    if (body !== null) return respond({ status: 200, body });
    if (Date.now() < until) await scheduler.wait(RELISTEN_PAUSE_MS);
  }
  return respond(await callGame(env, call));
};

function firstMessage(socket: WebSocket, ms: number, signal: AbortSignal): Promise<string | null> {
  return new Promise((resolve) => {
    const giveUp = (): void => finish(null);
    const timer = setTimeout(giveUp, ms);
    const finish = (body: string | null): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
      hangUp(socket);
      resolve(body);
    };
    signal.addEventListener("abort", giveUp);
    listen(socket, finish, giveUp);
  });
}

export const streamEvents: Handler<"streamEvents"> = async (call, { env, req }) => {
  const resumed = validate(Resumption, { "Last-Event-ID": req.header("last-event-id") || undefined }, "parameters");
  const socket = await listenToGame(env, { ...call, input: { after: resumed["Last-Event-ID"] ?? call.input.after } });
  if (!(socket instanceof WebSocket)) return respond(socket);

  const { readable, writable } = new IdentityTransformStream();
  const writer = writable.getWriter();
  // A client that has gone may be noticed only when a write fails.
  const write = (text: string): void => void writer.write(encoder.encode(text)).catch(end);
  const keepAlive = setInterval(() => write(": keep-alive\n\n"), KEEP_ALIVE_MS);
  function end(): void {
    clearInterval(keepAlive);
    hangUp(socket as WebSocket);
    writer.close().catch(() => {});
  }

  write(": connected\nretry: 1000\n\n");
  listen(socket, write, end);
  req.raw.signal.addEventListener("abort", end);
  if (req.raw.method === "HEAD") end();
  return new Response(readable, { headers: STREAM_HEADERS });
};

export const openSocket: Handler<"openSocket"> = async (call, { env, req }) => {
  if (req.header("upgrade")?.toLowerCase() !== "websocket" || req.raw.method === "HEAD") {
    await callGame(env, { ...call, op: "getGame", input: {} });
    throw refuse("upgrade_required", "Connect with a WebSocket client, or use …/stream or …/events over plain HTTP.");
  }
  return new Response(null, { status: 101, webSocket: (await listenToGame(env, call)) as WebSocket });
};

function listen(socket: WebSocket, onText: (text: string) => void, onEnd: () => void): void {
  socket.addEventListener("message", ({ data }) => onText(data as string));
  socket.addEventListener("close", onEnd);
  socket.addEventListener("error", onEnd);
  socket.accept();
}
