import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { onTestFinished } from "vitest";
import { checkSchema } from "./contract.js";

export const SECRET = `whsec_${btoa("a secret for the tests only")}`;

/** A real HTTP server on loopback, closed when the test ends. */
export async function listenOnLoopback(handler, onEnd = onTestFinished) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const down = () => {
    server.close();
    server.closeAllConnections();
  };
  onEnd(down);
  return {
    server,
    url: `http://127.0.0.1:${port}`,
    down,
    up: () => once(server.listen(port, "127.0.0.1"), "listening"),
  };
}

/** `answer` may reply for itself or never; by default it says 200. */
export async function startReceiver(answer = (response) => response.end(), onEnd = onTestFinished) {
  const tries = [];
  const listening = await listenOnLoopback(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const attempt = { path: request.url, headers: request.headers, body, accepted: false };
    tries.push(attempt);
    response.on("finish", () => {
      attempt.accepted = response.statusCode < 300;
    });
    receiver.answer(response, tries.length);
  }, onEnd);
  const receiver = {
    ...listening,
    answer,
    tries,
    hook: (more) => ({ url: listening.url, secret: SECRET, ...more }),
    /** What it accepted, each message once, verified by the reference library and held to the contract. */
    deliveries(secret = SECRET) {
      const byId = new Map();
      for (const { body, headers, accepted } of tries) {
        const delivery = new Webhook(secret).verify(body, headers);
        checkSchema(delivery.type === "turn.expiring" ? "Reminder" : "Delivery", delivery);
        if (accepted) byId.set(headers["webhook-id"], delivery);
      }
      return [...byId.values()];
    },
    events: (secret) => receiver.deliveries(secret).map(({ data }) => data.event),
  };
  return receiver;
}

/** What a webhook with the default `events` gets, in a game of people. */
export function usualNotifications(log) {
  return log.filter(({ type }) => ["turn.started", "game.finished", "game.cancelled"].includes(type));
}
