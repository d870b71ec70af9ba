// Our Worker, with routes beside it that count what Cloudflare bills, evict a game, or keep one awake.

import worker, * as plain from "../../src/index.js";
import { userObjectName } from "../../src/objects/user-object-name.js";
import { billed, metered, pretend, tick } from "./meter.js";

export const LobbyObject = metered(plain.LobbyObject, "LOBBIES");
export const UserObject = metered(plain.UserObject, "USERS");
export const DirectoryObject = metered(plain.DirectoryObject, "DIRECTORIES");

export class GameObject extends metered(plain.GameObject, "GAMES") {
  bytesStored() {
    return this.ctx.storage.sql.databaseSize;
  }

  evict() {
    this.ctx.abort();
  }

  stayAwake() {
    setInterval(() => {}, 1000);
  }
}

/** Tells a user and the directory of games that were never played, which is far quicker than playing them. */
async function hear(env, { app, userId, news }) {
  for (const one of news) {
    await env.DIRECTORIES.getByName(app).hear(one);
    await env.USERS.getByName(userObjectName(app, userId)).hear({ ...one, userId, waits: false });
  }
}

/** The same for a feed. The batches are sent at once, as many games would send theirs. */
async function append(env, { app, batches }) {
  await Promise.all(batches.map((batch) => env.DIRECTORIES.getByName(app).appendToFeed(batch)));
}

const TOOLS = { hear, append, pretend, tick, billed: () => billed };

export default {
  async fetch(request, env, ctx) {
    const [, first, id, method] = new URL(request.url).pathname.split("/");
    if (TOOLS[first]) return Response.json((await TOOLS[first](env, await request.json())) ?? null);
    if (first !== "probe") {
      billed.workerRequests++;
      return worker.fetch(request, env, ctx);
    }
    const result = await env.GAMES.getByName(id)
      [method]()
      .catch((error) => {
        if (method !== "evict") throw error;
      });
    return Response.json(result ?? null);
  },
};
