// Our Worker, with routes beside it that count what Cloudflare bills, evict a game, or keep one awake.

import worker, * as plain from "../../src/index.js";
import { userName } from "../../src/objects/calls.js";

const billed = { rowsWritten: 0, rowsRead: 0, alarmsSet: 0, objectRequests: 0, bytesStored: 0 };

/** A cursor has counted its reads only once it has been read. */
const cursors = [];
function countReads() {
  for (const cursor of cursors.splice(0)) billed.rowsRead += cursor.rowsRead;
}

const counted = (Plain) =>
  class extends Plain {
    constructor(ctx, env) {
      const { storage } = ctx;
      const [exec, setAlarm] = [storage.sql.exec.bind(storage.sql), storage.setAlarm.bind(storage)];
      storage.sql.exec = (...query) => {
        const cursor = exec(...query);
        billed.rowsWritten += cursor.rowsWritten;
        if (cursors.push(cursor) === 1) queueMicrotask(countReads);
        return cursor;
      };
      storage.setAlarm = (time) => {
        billed.alarmsSet++;
        return setAlarm(time);
      };
      super(ctx, env);
    }
  };

export const [LobbyObject, UserObject, DirectoryObject] = [
  plain.LobbyObject,
  plain.UserObject,
  plain.DirectoryObject,
].map(counted);

export class GameObject extends counted(plain.GameObject) {
  call(call) {
    billed.objectRequests++;
    return super.call(call);
  }

  billed() {
    return { ...billed, bytesStored: this.ctx.storage.sql.databaseSize };
  }

  ring() {
    return this.alarm();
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
    await env.USERS.getByName(userName(app, userId)).hear({ ...one, userId, waits: false });
  }
  return Response.json(null);
}

export default {
  async fetch(request, env, ctx) {
    const [, probe, id, method] = new URL(request.url).pathname.split("/");
    if (probe === "hear") return hear(env, await request.json());
    if (probe !== "probe") return worker.fetch(request, env, ctx);
    const result = await env.GAMES.getByName(id)
      [method]()
      .catch((error) => {
        if (method !== "evict") throw error;
      });
    return Response.json(result ?? null);
  },
};
