import { env, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, it, onTestFinished, vi } from "vitest";
import { AUTO, DRAW, outcome, UNEVENTFUL } from "../support/api.js";
import { ADMIN_KEY, KEY, seated, withKey } from "../support/apps.js";
import { alarmOf, api, query, stopClock, stubOf } from "../support/workerd.js";

const TIMER = { seconds: 3600, remindBefore: 600 };
const DUE_MS = 3_000_000;

/** A timed game in an app of its own. Its webhooks are named by their paths. */
async function timedGame(webhooks, settings = {}) {
  const [app, clock] = [crypto.randomUUID(), stopClock()];
  env.APPS = { [app]: { keys: [KEY], feed: { events: ["turn.started", "player.resigned"] }, ...settings } };
  env.ADMIN_KEY = ADMIN_KEY;
  const [sent, receiver] = [[], { status: 200 }];
  const spy = vi.spyOn(globalThis, "fetch").mockImplementation(async (url, { body }) => {
    if (receiver.status === 200) sent.push({ to: url.split("/").at(-1), ...JSON.parse(body) });
    return new Response(null, { status: receiver.status });
  });
  onTestFinished(() => spy.mockRestore());
  const hooks = Object.entries(webhooks).map(([name, more]) => ({ url: `https://hook.invalid/${name}`, ...more }));
  const request = {
    players: seated("ana", "bo", "cy"),
    timer: TIMER,
    webhooks: hooks,
    rematch: "instant",
    ...UNEVENTFUL,
  };
  const game = await api.create(request, withKey());
  const began = clock.now;
  const feed = async () => (await api.call("GET", `/v1/apps/${app}/events`, withKey())).body.events;
  return {
    game,
    app,
    receiver,
    sent,
    began,
    to: (name) => sent.filter(({ to }) => to === name).map(({ type, data }) => `${type} ${data.event.seat}`),
    feed: async () => (await feed()).map(({ type, data }) => `${type} ${data.userId}`),
    /** Rings the game's alarm at this time since its start. */
    ringAt(ms, target = game) {
      clock.now = began + ms;
      return runDurableObjectAlarm(stubOf(target));
    },
  };
}

it("reminds once, wherever the turn went, and leaves the log and the version alone", async () => {
  const { game, began, sent, to, feed, ringAt } = await timedGame({
    usual: { text: "en" },
    onlyReminders: { events: ["turn.expiring"] },
    otherSeat: { seat: 1 },
    ends: { events: ["game.finished"] },
  });
  await ringAt(0);
  await expect.poll(() => to("usual")).toEqual(["turn.started 0"]);
  const { version, turn } = (await game.move(0, DRAW)).body.game;
  await ringAt(60_000);
  expect(await alarmOf(game)).toBe(began + DUE_MS);

  await ringAt(DUE_MS);
  await expect.poll(() => sent.map((one) => one.to).sort()).toEqual(["onlyReminders", "usual", "usual"]);
  expect(sent.findLast((one) => one.to === "usual")).toMatchObject({
    timestamp: new Date(began + DUE_MS).toISOString(),
    data: { event: { type: "turn.expiring", seat: 0, deadline: turn.deadline }, game: { version, turn } },
  });
  expect(sent.findLast((one) => one.to === "usual").data.text).toContain("ana");
  expect(await game.log()).toHaveLength(version);

  await game.delete("/players/2", withKey());
  await ringAt(DUE_MS + 60_000);
  await game.move(0, AUTO);
  await expect.poll(() => to("usual")).toEqual(["turn.started 0", "turn.expiring 0", "turn.started 1"]);
  await expect.poll(feed).toEqual(["turn.started ana", "turn.expiring ana", "player.resigned cy", "turn.started bo"]);
});

it("sends none for a turn that ends first, or while its reminder waits for a retry", async () => {
  const { game, receiver, to, ringAt } = await timedGame({ usual: {} });
  await ringAt(DUE_MS - 1);
  await game.move(0, AUTO);
  await ringAt(DUE_MS);
  await expect.poll(() => to("usual")).toEqual(["turn.started 0", "turn.started 1"]);

  receiver.status = 500;
  await ringAt(2 * DUE_MS);
  const hook = async () => (await game.get("/webhooks", withKey())).body.webhooks[0];
  await expect.poll(hook).toMatchObject({ pending: 1, lastAttempt: { status: 500 } });
  await game.move(1, AUTO);
  receiver.status = 200;
  await ringAt(2 * DUE_MS + 10_000);
  await expect.poll(() => to("usual")).toEqual(["turn.started 0", "turn.started 1", "turn.started 2"]);
});

it("reminds again in a rematch", async () => {
  const { game, to, ringAt } = await timedGame({ only: { events: ["turn.expiring"] } });
  await ringAt(DUE_MS);
  await expect.poll(async () => (await game.get("/webhooks", withKey())).body.webhooks[0].pending).toBe(0);
  await game.post("/cancel", withKey());
  const rematch = (await game.post("/rematch", withKey())).body.game;
  expect(rematch.timer).toEqual({ ...TIMER, onTimeout: "auto" });
  await ringAt(2 * DUE_MS, rematch);
  await expect.poll(() => to("only")).toEqual(["turn.expiring 0", "turn.expiring 0"]);
});

it("refuses a reminder that is not within the turn", async () => {
  const reply = await api.call("POST", "/v1/games", { body: { timer: { seconds: 60, remindBefore: 60 } } });
  expect(outcome(reply)).toBe("422 invalid_request");
  expect(reply.body.errors).toMatchObject([{ pointer: "/timer/remindBefore" }]);
});

it("takes a game off the failing list when the reminder that failed has lapsed", async () => {
  const webhook = { url: "https://hook.invalid/app", secret: `whsec_${"A".repeat(32)}`, events: ["turn.expiring"] };
  const { app, game, receiver, ringAt } = await timedGame({}, { webhook });
  const failing = async () => (await api.call("GET", `/v1/apps/${app}/webhook`, withKey())).body.failing;
  receiver.status = 500;
  await ringAt(DUE_MS);
  await expect.poll(failing).toBe(1);
  await game.move(0, AUTO);
  await expect.poll(failing).toBe(0);
});

it("reminds in a game that was restored in the middle of the turn, unless it had done so", async () => {
  const { game, feed, ringAt } = await timedGame({});
  await game.move(0, DRAW);
  const backup = (await game.get("/backup", withKey(ADMIN_KEY))).body;
  await game.delete("", withKey());
  await api.call("PUT", `${game.path}/backup`, withKey(ADMIN_KEY, { body: backup }));
  await ringAt(DUE_MS);
  await expect.poll(feed).toEqual(["turn.started ana", "turn.expiring ana"]);

  await game.delete("", withKey());
  await api.call("PUT", `${game.path}/backup`, withKey(ADMIN_KEY, { body: backup }));
  await game.move(0, AUTO);
  await expect.poll(feed).toEqual(["turn.started ana", "turn.expiring ana", "turn.started bo"]);
});

it("does not remind again after the feed has dropped the reminder", async () => {
  const { app, game, feed, ringAt } = await timedGame({});
  await ringAt(DUE_MS);
  await expect.poll(feed).toEqual(["turn.started ana", "turn.expiring ana"]);
  await expect.poll(async () => JSON.stringify(await query(game, "SELECT value FROM records"))).toContain(".5,");
  await runInDurableObject(env.DIRECTORIES.getByName(app), (_object, { storage }) => {
    storage.sql.exec("DELETE FROM feed_games; DELETE FROM feed");
  });
  await game.delete("/players/2", withKey());
  await expect.poll(feed).toEqual(["player.resigned cy"]);
});
