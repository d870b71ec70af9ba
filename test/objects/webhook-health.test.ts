import { env, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, it, onTestFinished, vi } from "vitest";
import { times } from "../support/api.js";
import { KEY, seated, withKey } from "../support/apps.js";
import { api, interceptCalls, stopClock, stubOf } from "../support/workerd.js";

const SECRET = `whsec_${"A".repeat(32)}`;

/** An app of the test's own with this many disabled deliveries. Only the address `new` takes them. */
async function failingApp(count) {
  const [id, clock] = [crypto.randomUUID(), stopClock()];
  const sendTo = (name) => {
    env.APPS = { [id]: { keys: [KEY], webhook: name && { url: `https://${name}.invalid/`, secret: SECRET } } };
  };
  const receiver = vi
    .spyOn(globalThis, "fetch")
    .mockImplementation(async (url) => new Response(null, { status: url.includes("new") ? 200 : 410 }));
  onTestFinished(() => receiver.mockRestore());
  sendTo("old");
  const games = await times(count, () => api.create({ players: seated("ana", "bo") }, withKey()));
  const ringGames = () => Promise.all(games.map((game) => runDurableObjectAlarm(stubOf(game))));
  await ringGames();
  const directory = env.DIRECTORIES.get(env.DIRECTORIES.idFromName(id));
  const failing = async () => (await directory.failingGames({})).failing;
  await expect.poll(failing).toBe(count);
  const alarm = () => runInDurableObject(directory, (_object, { storage }) => storage.getAlarm());
  return {
    sendTo,
    failing,
    ringGames,
    alarm,
    retry: () => api.call("POST", `/v1/apps/${id}/webhook/retry`, withKey()),
    /** Moves the clock to the directory's alarm, rings it, and says how far that was. */
    async ring() {
      const waited = (await alarm()) - clock.now;
      clock.now += waited;
      await runDurableObjectAlarm(directory);
      return waited;
    },
  };
}

it("sends every game to a new address within five minutes, with no request", async () => {
  const app = await failingApp(2);
  await app.ring();
  app.sendTo("new");
  expect(await app.ring()).toBeLessThan(5 * 60_000);
  await app.ringGames();
  await expect.poll(app.failing).toBe(0);
  await app.ring();
  expect(await app.alarm()).toBeNull();
});

it("empties the list when the webhook is removed", async () => {
  const app = await failingApp(1);
  app.sendTo(undefined);
  await app.ring();
  expect(await app.failing()).toBe(0);
});

it("retries twenty games a second however often it is asked, and comes back to one that it could not reach", async () => {
  const app = await failingApp(21);
  const { calls } = interceptCalls("GAMES", (_method, call) =>
    calls.length === 21 ? Promise.reject(new Error("The call was lost.")) : call(),
  );
  await app.retry();
  expect(await app.ring()).toBe(0);
  expect(calls).toHaveLength(20);
  expect(await app.ring()).toBe(1000);
  expect(calls).toHaveLength(21);
  expect(await app.ring()).toBe(30_000);
  expect(calls).toHaveLength(22);
  await app.retry();
  expect(await app.ring()).toBe(1000);
});

it("ignores a failure that is reported after the success", async () => {
  const directory = env.DIRECTORIES.getByName(crypto.randomUUID());
  const update = { app: "late", instance: "a".repeat(32), receiver: "", version: Date.now() };
  await directory.noteWebhookHealth({ ...update, failing: null });
  await directory.noteWebhookHealth({ ...update, version: update.version - 1, failing: { gameId: "late" } });
  expect(await directory.failingGames({})).toEqual({ failing: 0, games: [], nextCursor: null });
});
