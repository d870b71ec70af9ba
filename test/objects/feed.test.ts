import { env, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, it, onTestFinished } from "vitest";
import { outcome } from "../support/api.js";
import { KEY, seated, withKey } from "../support/apps.js";
import { advanceClock, api, interceptCalls } from "../support/workerd.js";

const HOUR_MS = 3_600_000;

/** An app of the test's own, whose feed keeps a day. */
function newApp() {
  const id = crypto.randomUUID();
  env.APPS = { [id]: { keys: [KEY], feed: { days: 1, events: ["game.finished", "game.cancelled"] } } };
  onTestFinished(() => delete env.APPS);
  const directory = env.DIRECTORIES.get(env.DIRECTORIES.idFromName(id));
  const read = (query = "") => api.call("GET", `/v1/apps/${id}/events?${query}`, withKey());
  return {
    directory,
    read,
    events: async (query) => (await read(query)).body.events,
    polls: () => runInDurableObject(directory, (_object, state) => state.getWebSockets().length),
    async finish() {
      const game = await api.create({ players: seated("ana", "bo") }, withKey());
      await game.delete("/players/1", withKey());
      return game;
    },
  };
}

it("holds a poll until there is an event", async () => {
  const app = newApp();
  const held = app.events("after=now&wait=60");
  await expect.poll(app.polls).toBe(1);
  const game = await app.finish();
  expect(await held).toMatchObject([{ type: "game.finished", data: { gameId: game.id, seat: 0, userId: "ana" } }]);
});

it("drops what is too old, and refuses only a cursor whose next event is gone", async () => {
  const app = newApp();
  const start = (await app.read()).body.cursor;
  await app.finish();
  await expect.poll(app.events).toHaveLength(1);
  const undo = advanceClock(12 * HOUR_MS);
  await app.finish();
  await expect.poll(app.events).toHaveLength(2);
  const [first, second] = await app.events();
  undo();

  const undoAgain = advanceClock(26 * HOUR_MS);
  await runDurableObjectAlarm(app.directory);
  expect(outcome(await app.read(`after=${start}`))).toBe("410 cursor_expired");
  expect(await app.events(`after=${first.id}`)).toEqual([second]);
  expect(await app.events()).toEqual([second]);
  undoAgain();

  advanceClock(38 * HOUR_MS);
  await runDurableObjectAlarm(app.directory);
  expect((await app.read(`after=${second.id}`)).body).toEqual({ events: [], cursor: second.id, hasMore: false });
  const rows = (_object, { storage }) => storage.sql.exec("SELECT * FROM feed_games").toArray();
  expect(await runInDurableObject(app.directory, rows)).toEqual([]);
  await app.finish();
  await expect.poll(() => app.events(`after=${second.id}`)).toHaveLength(1);
});

it("keeps an erased user out of events that come late, and takes a repeated batch once", async () => {
  const app = newApp();
  const late = [];
  const link = interceptCalls("DIRECTORIES", (method, call) =>
    method === "appendToFeed" ? void late.push(call) : call(),
  );
  await app.finish();
  await expect.poll(() => late).toHaveLength(1);
  link.restore();
  await api.call("DELETE", "/v1/users/ana", withKey());
  await late[0]();
  await late[0]();
  expect(await app.events()).toMatchObject([{ type: "game.finished", data: { seat: 0, userId: null } }]);
});
