// Who is told, and when. test/apps/push.test.ts has what a push service is sent.
import { env, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, it, onTestFinished, vi } from "vitest";
import { userObjectName } from "../../src/objects/user-object-name.js";
import { AUTO, UNEVENTFUL } from "../support/api.js";
import { ADMIN_KEY, appsWith, as, PUSH_KEYS, seated, tokenOf, VAPID, withKey } from "../support/apps.js";
import { api, connect, interceptCalls, openSockets, stopClock, stubOf } from "../support/workerd.js";

Object.assign(env, appsWith(), VAPID);

/** Two new users, and a clock that only `pass` moves. */
function scene() {
  const [ana, bo, clock] = [crypto.randomUUID(), crypto.randomUUID(), stopClock()];
  const [pushed, service] = [[], { status: 201, tries: 0 }];
  const spy = vi.spyOn(globalThis, "fetch").mockImplementation(async (url) => {
    if (service.status === 201) pushed.push(url.endsWith(ana) ? "ana" : "bo");
    service.tries++;
    return new Response(null, { status: service.status, headers: service.headers });
  });
  onTestFinished(() => spy.mockRestore());
  const underWay = new Set();
  const { calls } = interceptCalls("USERS", async (_method, call) => {
    const mark = {};
    underWay.add(mark);
    return Promise.resolve(call()).finally(() => underWay.delete(mark));
  });
  const heard = () => expect.poll(() => underWay.size).toBe(0);
  const objectOf = (userId) => env.USERS.get(env.USERS.idFromName(userObjectName("site", userId)));
  return {
    ana,
    bo,
    service,
    calls,
    objectOf,
    open: (more) => api.create({ players: seated(ana, bo), ...UNEVENTFUL, ...more }, withKey()),
    async subscribe(userId) {
      clock.now++;
      const body = { endpoint: `https://push.invalid/${userId}`, keys: PUSH_KEYS };
      await api.call("POST", "/v1/users/me/push-subscriptions", as(userId, { body }));
    },
    /** Rings the alarms after this long, and says who was sent a message. */
    async pass(seconds, ...games) {
      await heard();
      clock.now += seconds * 1000;
      for (const game of games) await runDurableObjectAlarm(stubOf(game));
      await heard();
      for (const userId of [ana, bo]) await runDurableObjectAlarm(objectOf(userId));
      return pushed.splice(0);
    },
  };
}

it("tells of each turn and its reminder once, from the time of subscribing", async () => {
  const { ana, open, subscribe, pass } = scene();
  const game = await open({ timer: { seconds: 3600, remindBefore: 600 } });
  await pass(5);
  await subscribe(ana);
  expect(await pass(5, game)).toEqual([]);
  for (let round = 0; round < 2; round++) {
    await game.move(0, AUTO);
    await game.move(1, AUTO);
    expect(await pass(5)).toEqual(["ana"]);
  }
  await api.call("PATCH", `${game.path}/players/1`, withKey(undefined, { body: { name: "Bob" } }));
  expect(await pass(5, game)).toEqual([]);
  await pass(3000, game);
  expect(await pass(5)).toEqual(["ana"]);
  expect(await pass(5, game)).toEqual([]);
});

it("tells nobody who is at the table, or saw the end or the offer of a rematch there", async () => {
  const { ana, open, subscribe, pass } = scene();
  await subscribe(ana);
  const game = await open();
  const socket = await connect(game, 0);
  expect(await pass(5)).toEqual([]);
  expect(await pass(100)).toEqual([]);
  await game.move(0, AUTO);
  await game.move(1, AUTO);
  await game.post("/cancel", withKey());
  await game.post("/rematch", { token: game.tokens[1] });
  expect(await pass(5)).toEqual([]);
  socket.close();
  await expect.poll(() => openSockets(game)).toBe(0);
  expect(await pass(100)).toEqual([]);
});

it("tells one who was at the table when their turn began, and has left it since", async () => {
  const { bo, open, subscribe, pass } = scene();
  await subscribe(bo);
  const game = await open();
  const socket = await connect(game, 1);
  await game.move(0, AUTO);
  expect(await pass(5)).toEqual([]);
  socket.close();
  await expect.poll(() => openSockets(game)).toBe(0);
  expect(await pass(100)).toEqual(["bo"]);
});

it("tells a user nothing of a game with someone whom they have blocked, and does not give the block away", async () => {
  const { ana, bo, open, subscribe, pass } = scene();
  for (const userId of [ana, bo]) await subscribe(userId);
  await api.call("PUT", `/v1/users/me/blocks/${bo}`, as(ana));
  await api.create({ invite: [ana] }, as(bo));
  const game = await open();
  expect((await pass(5)).filter((name) => name === "ana")).toEqual([]);
  await game.move(0, AUTO);
  expect(await pass(5)).toEqual(["bo"]);
});

it("retries while the push service is down, unless the turn has been played meanwhile", async () => {
  const { ana, open, subscribe, pass, service } = scene();
  await subscribe(ana);
  const [played] = [await open(), await open()];
  service.status = 503;
  await pass(5);
  await played.move(0, AUTO);
  service.status = 201;
  expect(await pass(10)).toEqual([]);
  expect(await pass(30)).toEqual(["ana"]);
});

it("costs a user with no subscription no call for a turn, and no row", async () => {
  const { ana, open, pass, calls, objectOf } = scene();
  const game = await open();
  await game.move(0, AUTO);
  await pass(5);
  calls.length = 0;
  for (const seat of [1, 0, 1, 0]) await game.move(seat, AUTO);
  await pass(5);
  expect(calls).toEqual([]);
  const rows = (_object, { storage }) => storage.sql.exec("SELECT * FROM records").toArray();
  expect(await runInDurableObject(objectOf(ana), rows)).toEqual([]);
});

it("backs off from a push service that keeps asking for one second", async () => {
  const { ana, open, subscribe, pass, service } = scene();
  await subscribe(ana);
  await open();
  Object.assign(service, { status: 429, headers: { "retry-after": "1" } });
  for (let second = 0; second < 20; second++) await pass(1);
  expect(service.tries).toBe(2);
});

it("goes on looking for one who stays at the table, and tells them when they have left", async () => {
  const { ana, open, subscribe, pass } = scene();
  await subscribe(ana);
  const game = await open();
  const socket = await connect(game, 0);
  for (const seconds of [5, 100, 200]) expect(await pass(seconds)).toEqual([]);
  socket.close();
  await expect.poll(() => openSockets(game)).toBe(0);
  expect(await pass(400)).toEqual(["ana"]);
});

it("tells a banned user nothing, and nobody of what happened before a restore", async () => {
  const { ana, bo, open, subscribe, pass, objectOf } = scene();
  const game = await open();
  await pass(5);
  for (const userId of [ana, bo]) await subscribe(userId);
  await api.call("PUT", `/v1/users/${ana}/ban`, withKey());
  await pass(0);
  await pass(0, game);
  const backup = (await game.get("/backup", withKey(ADMIN_KEY))).body;
  expect(await pass(5)).toEqual(["bo"]);

  await game.delete("", withKey());
  await runInDurableObject(objectOf(bo), (_object, { storage }) => {
    storage.sql.exec("DELETE FROM records WHERE name LIKE 'pushJob:%'");
  });
  await api.call("PUT", `${game.path}/backup`, withKey(ADMIN_KEY, { body: backup }));
  expect(await pass(5)).toEqual([]);
});

it("tells nobody of an end that they brought about, but does of a timeout and of a decline", async () => {
  const { ana, bo, open, subscribe, pass } = scene();
  await subscribe(ana);
  const [resigned, calledOff] = [await open({ firstSeat: 1 }), await api.create({ invite: [bo] }, as(ana))];
  const declined = await api.create({ invite: [bo] }, as(ana));
  await pass(5);
  await resigned.delete("/players/0", as(ana));
  await calledOff.post("/cancel", as(ana));
  expect(await pass(5)).toEqual([]);
  await declined.post("/decline", as(bo));
  expect(await pass(5)).toEqual(["ana"]);
  const timed = await open({ timer: { seconds: 60, onTimeout: "resign" } });
  await pass(5);
  await pass(60, timed);
  expect(await pass(5)).toEqual(["ana"]);
});

it("does not tell a user again of the turn that they were told of as a guest", async () => {
  const { ana, bo, subscribe, pass, objectOf } = scene();
  await subscribe(ana);
  const game = await api.create({ players: seated(`guest_${ana}`, bo) }, withKey());
  await pass(5);
  await api.call("POST", "/v1/users/me/merge", as(ana, { body: { guestToken: tokenOf(`guest_${ana}`) } }));
  await runDurableObjectAlarm(objectOf(`guest_${ana}`));
  await pass(0, game);
  expect((await game.read()).players[0].userId).toBe(ana);
  expect(await pass(5)).toEqual([]);
});
