import { abortAllDurableObjects, env, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, it, onTestFinished, vi } from "vitest";
import { userObjectName } from "../../src/objects/user-object-name.js";
import { signUserToken } from "../../src/platform/jwt.js";
import { AUTO, outcome, UNEVENTFUL } from "../support/api.js";
import { advanceClock, afterFirstAlarm, api, interceptCalls, query, stopClock, stubOf } from "../support/workerd.js";

const KEY = `app_${"k".repeat(32)}`;
env.APPS = { site: { keys: [KEY] } };
const asApp = { headers: { "x-api-key": KEY } };
const open = (ids, more) => api.create({ players: ids.map((userId) => ({ userId })), ...more }, asApp);
const get = async (path) => (await api.call("GET", path, asApp)).body;
const changes = (_object, { storage }) => storage.sql.exec("SELECT total_changes() AS rows").one().rows;

it("plays on while the users' objects and the directory are down, and they then catch up", async () => {
  const game = await open(["ana", "bo"], { rules: { rowSize: 2, rowsToWin: 1 } });
  const links = ["USERS", "DIRECTORIES"].map((binding) =>
    interceptCalls(binding, () => Promise.reject(new Error("Down."))),
  );
  const { winner } = await game.finish();
  for (const link of links) link.restore();
  await expect.poll(() => get("/v1/users/ana")).toMatchObject({ played: 1, won: winner === 0 ? 1 : 0 });
  await expect.poll(() => get("/v1/users/bo/games")).toMatchObject({ games: [{ status: "finished" }] });
});

it.each(["USERS", "DIRECTORIES"])(
  "seats no user while %s is down, as a ban or a block could be missed",
  async (binding) => {
    const link = interceptCalls(binding, () => Promise.reject(new Error("Down.")));
    const request = { ...asApp, key: crypto.randomUUID(), body: { players: [{ userId: "uma" }, { userId: "val" }] } };
    expect((await api.call("POST", "/v1/games", request)).status).toBe(503);
    link.restore();
    expect(outcome(await api.call("POST", "/v1/games", request))).toBe("201");
  },
);

it.each([
  ["down", () => Promise.reject(new Error("Down."))],
  ["slow", () => new Promise(() => {})],
])("refuses a search while the directory is %s, and keeps the waiting game listed", async (state, answer) => {
  const seek = async (userId) => {
    const token = await signUserToken({ app: "site", key: KEY, userId, name: userId });
    return api.call("POST", `/v1/lobbies/${state}/match`, { token, key: crypto.randomUUID(), body: {} });
  };
  const waiting = (await seek("first")).body.game;
  const link = interceptCalls("DIRECTORIES", (method, call) => (method === "blocksAmong" ? answer() : call()));
  expect(outcome(await seek("second"))).toBe("503 unavailable");
  link.restore();
  expect((await seek("second")).body.game).toMatchObject({ id: waiting.id, status: "playing" });
});

it("declines an invitation that is reported only after the block", async () => {
  let isBlocked = false;
  interceptCalls("USERS", async (method, call) => {
    if (method === "hear") await vi.waitUntil(() => isBlocked, { timeout: 20_000 });
    return call();
  });
  const game = await open(["pest"], { invite: ["weary"] });
  await api.call("PUT", "/v1/users/weary/blocks/pest", asApp);
  isBlocked = true;
  await expect.poll(() => game.read()).toMatchObject({ status: "cancelled" });
});

it("refuses a block beyond the limit, and a merge that would pass it", async () => {
  const directory = env.DIRECTORIES.getByName("site");
  await runInDurableObject(directory, async (object) => {
    for (let count = 0; count < 1000; count++) await object.block("wary", `rude-${count}`);
  });
  const block = async (method, other) => outcome(await api.call(method, `/v1/users/wary/blocks/${other}`, asApp));
  expect(await block("PUT", "another")).toBe("409 limit_reached");
  expect(await block("PUT", "rude-7")).toBe("204");
  await directory.block("guest_1", "another");
  expect(JSON.stringify(await directory.mergeBlocks("guest_1", "wary"))).toContain("limit_reached");
  expect(await block("DELETE", "rude-7")).toBe("204");
  expect(await block("PUT", "another")).toBe("204");
});

it("keeps no more than the newest thousand blocks of erased users", async () => {
  const clock = stopClock();
  const pairs = await runInDurableObject(env.DIRECTORIES.getByName("erased-blocks"), async (object) => {
    for (let count = 0; count < 1002; count++) {
      clock.now++;
      await object.block("wary", `gone-${count}`);
      await object.eraseBlocks(`gone-${count}`);
    }
    return object.blocksAmong(["wary", "gone-0", "gone-1"]);
  });
  expect(pairs).toEqual([["wary", "gone-1"]]);
});

it("answers a move before anyone has heard of it, and writes no row for a turn that is marked already", async () => {
  const game = await open(["cy", "di"], UNEVENTFUL);
  await afterFirstAlarm(game);
  await game.move(0, AUTO);
  await expect.poll(async () => (await get("/v1/users/di/turns")).games).toHaveLength(1);
  const user = env.USERS.getByName(userObjectName("site", "di"));
  const before = [await runInDurableObject(user, changes), await runInDurableObject(stubOf(game), changes)];
  let heard = 0;
  interceptCalls("USERS", (_method, call) =>
    scheduler
      .wait(500)
      .then(call)
      .then(() => heard++),
  );
  const directory = interceptCalls("DIRECTORIES", (_method, call) => call());
  for (const seat of [1, 0]) expect(outcome(await game.move(seat, AUTO))).toBe("200");
  expect(heard).toBe(0);
  // Nobody has read Cy's list since the first turn, so only Di hears again.
  await expect.poll(() => heard).toBe(1);
  await scheduler.wait(200);
  expect(heard).toBe(1);
  expect(directory.calls).toEqual([]);
  expect(await runInDurableObject(user, changes)).toBe(before[0]);
  expect(await runInDurableObject(stubOf(game), changes)).toBe(before[1] + 2);
});

it("declines a seat that is still reserved after seven days", async () => {
  const game = await open(["ed"], { invite: ["fay"] });
  const back = advanceClock(7 * 86_400_000 - 60_000);
  expect((await game.read()).status).toBe("waiting");
  back();
  advanceClock(7 * 86_400_000);
  await runDurableObjectAlarm(stubOf(game));
  expect((await query(game, "SELECT events FROM log")).at(-1).events).toMatch(/seat.declined.*game.cancelled/);
});

it("declines it after inviteExpiresIn instead, where that is given", async () => {
  const clock = stopClock();
  const game = await open(["ed"], { invite: ["fay"], inviteExpiresIn: 30 });
  clock.now += 29_999;
  expect((await game.post("/start", asApp)).body.code).toBe("not_enough_players");
  clock.now += 1;
  expect((await game.post("/start", asApp)).body.code).toBe("game_over");
});

it("lists an invitation of which release 1.1 kept only the id", async () => {
  const game = await open(["ed"], { invite: ["nia"] });
  const listed = async () => (await get("/v1/users/nia/invitations")).games.map(({ id }) => id);
  await expect.poll(listed).toEqual([game.id]);
  await runInDurableObject(env.USERS.getByName(userObjectName("site", "nia")), (_user, { storage }) => {
    storage.sql.exec("UPDATE games SET status = 'hidden', news = ?", JSON.stringify({ summary: { id: game.id } }));
  });
  expect(await listed()).toEqual([game.id]);
});

it("starts each week's and month's leaderboard afresh", async () => {
  const game = await open(["gil", "hal"]);
  await game.delete("/players/1", asApp);
  const has = async (period) =>
    (await get(`/v1/apps/site/leaderboard?period=${period}`)).entries.some(({ userId }) => userId === "gil");
  await expect.poll(() => has("week")).toBe(true);
  advanceClock(32 * 86_400_000);
  expect(await has("week")).toBe(false);
  expect(await has("month")).toBe(false);
  expect(await has("all")).toBe(true);
});

it("erases a user from a game that they had not been told of, and a day later erases their object", async () => {
  const link = interceptCalls("USERS", (method, call) =>
    method === "hear" ? Promise.reject(new Error("Down.")) : call(),
  );
  const game = await open(["ivy", "jo"]);
  await api.call("DELETE", "/v1/users/ivy", asApp);
  const user = () => link.restore() && env.USERS.getByName(userObjectName("site", "ivy"));
  const back = advanceClock(3_600_000);
  await runDurableObjectAlarm(user());
  await runDurableObjectAlarm(stubOf(game));
  const named = async () => {
    await runDurableObjectAlarm(user());
    return JSON.stringify(await game.log());
  };
  await expect.poll(named).not.toContain("ivy");
  back();
  advanceClock(2 * 86_400_000);
  const tables = async () => {
    await runDurableObjectAlarm(user());
    return runInDurableObject(user(), (_user, { storage }) =>
      storage.sql.exec("SELECT name FROM sqlite_master").toArray(),
    );
  };
  await expect.poll(tables).toEqual([]);
});

it("lists the app's webhook in the same place after the game has slept", async () => {
  const webhook = { url: "https://app.invalid/", secret: `whsec_${"A".repeat(32)}`, events: ["game.cancelled"] };
  env.APPS = { site: { keys: [KEY], webhook } };
  onTestFinished(() => Object.assign(env, { APPS: { site: { keys: [KEY] } } }));
  const game = await open(["kim"]);
  const { id } = (await game.post("/webhooks", { ...asApp, body: { url: webhook.url, events: webhook.events } })).body;
  await abortAllDurableObjects();
  expect((await get(`${game.path}/webhooks`)).webhooks.map((hook) => hook.id)).toEqual(["app", id]);
});

it("lists a turn behind 251 invitations, and learns the kind of a flag that release 1.1 stored", async () => {
  const user = env.USERS.getByName(userObjectName("site", "lou"));
  const inUser = (sql) => runInDurableObject(user, (_user, { storage }) => storage.sql.exec(sql).toArray());
  const kinds = async () => (await inUser("SELECT isInvitation FROM marks ORDER BY 1")).map((row) => row.isInvitation);
  await open(["spam"], { invite: ["lou"] });
  await expect.poll(kinds).toEqual([1]);
  await inUser("UPDATE marks SET isInvitation = 0");
  await get("/v1/users/lou/turns");
  expect(await kinds()).toEqual([1]);

  const game = await open(["lou", "max"]);
  await expect.poll(kinds).toEqual([0, 1]);
  // Older flags stand in for more invitations, and their games are not asked.
  await inUser(`INSERT INTO marks VALUES ${Array.from({ length: 250 }, (_, index) => `('old${index}', 1, 1)`)}`);
  interceptCalls("GAMES", (_method, call, id) => (id.startsWith("old") ? null : call()));
  expect((await get("/v1/users/lou/turns")).games.map(({ id }) => id)).toEqual([game.id]);
});

it.each(["before", "after"])(
  "leaves a guest's seat beside their user's, when the user is erased %s the merge reaches the game",
  async (when) => {
    stopClock();
    const [userId, guestId] = [`twice-${when}`, `guest_${when}`];
    const game = await open([userId, guestId, "third"]);
    const guestsGames = async () => (await get(`/v1/users/${guestId}/games`)).games;
    await expect.poll(guestsGames).toHaveLength(1);
    await expect.poll(async () => (await get(`/v1/users/${userId}/games`)).games).toHaveLength(1);
    const [token, guestToken] = await Promise.all(
      [userId, guestId].map((id) => signUserToken({ app: "site", key: KEY, userId: id })),
    );
    const runJobs = (id) => runDurableObjectAlarm(env.USERS.getByName(userObjectName("site", id)));

    expect(outcome(await api.call("POST", "/v1/users/me/merge", { token, body: { guestToken } }))).toBe("202");
    if (when === "after") await runJobs(guestId);
    expect(outcome(await api.call("DELETE", `/v1/users/${userId}`, asApp))).toBe("202");
    await runJobs(userId);
    await runDurableObjectAlarm(stubOf(game));
    await expect.poll(async () => (await guestsGames())[0].players[0].userId).toBe(null);
    await runJobs(guestId);
    expect((await game.read()).players.map((player) => player.userId)).toEqual([null, guestId, "third"]);
  },
);
