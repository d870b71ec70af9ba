import { once } from "node:events";
import { WebSocket } from "ws";
import { checkSchema } from "./contract.js";

/** A game's WebSocket, with its `hello` read unless it is `silent`. Every message is held to the contract. */
export async function openSocket(server, game, { query = "", token, headers, silent = false } = {}) {
  const url = `${server.url.replace("http", "ws")}${game.path}/socket${query}`;
  const socket = new WebSocket(url, { headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers } });
  const unread = [];
  socket.on("message", (data) => unread.push(String(data) === "pong" ? { type: "pong" } : JSON.parse(data)));
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  socket.on("error", () => {});

  /** The first unread message of one of these types. */
  async function next(...types) {
    for (;;) {
      const index = unread.findIndex(({ type }) => types.includes(type));
      if (index >= 0) {
        const [message] = unread.splice(index, 1);
        if (message.type !== "pong") checkSchema("ServerMessage", message);
        return message;
      }
      if (socket.readyState === WebSocket.CLOSED) throw new Error(`The socket closed before a ${types}.`);
      await Promise.race([once(socket, "message"), closed]);
    }
  }
  const send = (message) =>
    socket.send(typeof message === "string" || Buffer.isBuffer(message) ? message : JSON.stringify(message));
  return {
    hello: silent ? null : await next("hello"),
    extensions: socket.extensions,
    unread,
    closed,
    next,
    send,
    close: () => socket.close(),
    drop: () => socket.terminate(),
    ask(message) {
      send(message);
      return next("hello", "update", "error");
    },
  };
}
