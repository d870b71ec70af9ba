import { buffer } from "node:stream/consumers";
import { listenOnLoopback } from "../../support/receiver.js";

const LATER_EVENT = { seq: 0, at: "2030-01-01T00:00:00.000Z", type: "card.juggled", height: 3 };

function grow(name, value) {
  if (name === "events") return [...value, LATER_EVENT];
  if (name === "chat") return "voice";
  if (name === "reason") return "sudden_death";
  if (value === "game_over") return "game_archived";
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? { ...value, addedLater: { by: [2] } } : value;
}

/** The server as a later release might answer: with a new field everywhere, a new event, enum values and error code. */
export function laterRelease(server) {
  return listenOnLoopback(async (request, response) => {
    const { method, headers } = request;
    const reply = await fetch(server.url + request.url, {
      method,
      headers: headers.authorization ? { authorization: headers.authorization } : {},
      body: method === "GET" ? undefined : await buffer(request),
    });
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") });
    response.end(JSON.stringify(JSON.parse(await reply.text(), grow)));
  });
}
