// The least that a stored move can cost: append one row, tell two sockets. No rules, tokens or validation.
import { DurableObject } from "cloudflare:workers";

export class Floor extends DurableObject {
  constructor(ctx, env) {
    super(ctx, env);
    ctx.storage.sql.exec("CREATE TABLE IF NOT EXISTS log (version INTEGER PRIMARY KEY, move TEXT)");
  }

  fetch() {
    const [client, server] = Object.values(new WebSocketPair());
    this.ctx.acceptWebSocket(server);
    return new Response(null, { status: 101, webSocket: client });
  }

  webSocketMessage(_socket, move) {
    this.append(move);
  }

  webSocketClose() {}

  append(move) {
    this.ctx.storage.sql.exec("INSERT INTO log (move) VALUES (?)", move);
    for (const socket of this.ctx.getWebSockets()) socket.send(move);
    return move;
  }
}

export default {
  async fetch(request, env) {
    const object = env.GAMES.getByName(new URL(request.url).pathname);
    return request.method === "POST" ? new Response(await object.append(await request.text())) : object.fetch(request);
  },
};
