import { env, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { onTestFinished, vi } from "vitest";
import worker from "../../src/index.js";
import { apiAt } from "../support/api.js";

/** The API, through the Worker's own entry, with any of its bindings swapped. */
export function apiWith(bindings = {}) {
  return apiAt((path, init) => worker.fetch(new Request(`http://api${path}`, init), { ...env, ...bindings }));
}

export const api = apiWith();

/** What the Worker and the objects log. The test runner would wait for ever on a line whose object is aborted. */
export const logged = [];
console.log = (line) => logged.push(line);

export const objectOf = (game) => env.GAMES.get(env.GAMES.idFromName(game.id));

export const inside = (game, look) => runInDurableObject(objectOf(game), (_object, state) => look(state));

export const query = (game, sql) => inside(game, ({ storage }) => storage.sql.exec(sql).toArray());

/** Makes SQLite itself refuse each new row of the log, until the returned function is called. */
export async function breakLog(game) {
  await query(game, "CREATE TRIGGER broken BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, 'disk full'); END");
  return () => query(game, "DROP TRIGGER broken");
}

/** Moves the clock that the code reads, and leaves the alarm where it was. */
export function skipAhead(ms) {
  const realNow = Date.now.bind(Date);
  const clock = vi.spyOn(Date, "now").mockImplementation(() => realNow() + ms);
  onTestFinished(() => clock.mockRestore());
  return () => clock.mockRestore();
}

/** The messages that a socket on the game has had so far. */
export async function socketTo(game) {
  const request = new Request(`http://api${game.path}/socket`, { headers: { upgrade: "websocket" } });
  const { webSocket } = await worker.fetch(request, env);
  const heard = [];
  webSocket.addEventListener("message", ({ data }) => void heard.push(JSON.parse(data)));
  webSocket.accept();
  return heard;
}

/** Puts `link` between the objects of one kind and whoever calls them, other objects too, until `mend` or the test's end. */
export function swapBinding(binding, link) {
  const namespace = env[binding];
  const real = namespace.getByName.bind(namespace);
  const calls = [];
  const through =
    (name, method) =>
    async (...given) => {
      calls.push(method);
      return link(method, () => real(name)[method](...given), name, ...given);
    };
  namespace.getByName = (name) => new Proxy({}, { get: (_stub, method) => through(name, method) });
  const mend = () => delete namespace.getByName;
  onTestFinished(mend);
  return { calls, mend };
}

/** Waits until the directory has heard of a new game, and the alarm that watched over that has rung. */
export async function settled(game) {
  await vi.waitUntil(async () => (await query(game, "SELECT 1 FROM records WHERE name = 'subscriptions'")).length > 0, {
    timeout: 10_000,
  });
  await runDurableObjectAlarm(objectOf(game));
  return game;
}
