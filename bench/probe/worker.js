// Our Worker, with routes beside it that count what Cloudflare bills, evict a game, or keep one awake.
import worker, { GameObject as Plain } from "../../src/index.js";

export { LobbyObject } from "../../src/index.js";

const billed = { rowsWritten: 0, alarmsSet: 0, objectRequests: 0, bytesStored: 0 };

export class GameObject extends Plain {
  constructor(ctx, env) {
    const { storage } = ctx;
    const [exec, setAlarm] = [storage.sql.exec.bind(storage.sql), storage.setAlarm.bind(storage)];
    storage.sql.exec = (...query) => {
      const cursor = exec(...query);
      billed.rowsWritten += cursor.rowsWritten;
      return cursor;
    };
    storage.setAlarm = (time) => {
      billed.alarmsSet++;
      return setAlarm(time);
    };
    super(ctx, env);
  }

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

export default {
  async fetch(request, env, ctx) {
    const [, probe, id, method] = new URL(request.url).pathname.split("/");
    if (probe !== "probe") return worker.fetch(request, env, ctx);
    const result = await env.GAMES.getByName(id)
      [method]()
      .catch((error) => {
        if (method !== "evict") throw error;
      });
    return Response.json(result ?? null);
  },
};
