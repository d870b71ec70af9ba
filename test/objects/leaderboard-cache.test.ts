import { env } from "cloudflare:test";
import { expect, it } from "vitest";
import { outcome, times } from "../support/api.js";
import { api, interceptCalls, stopClock } from "../support/workerd.js";

const [KEY, OTHER_KEY] = ["k", "o"].map((letter) => `app_${letter.repeat(32)}`);
env.APPS = { site: { keys: [KEY] }, other: { keys: [OTHER_KEY] } };
const asApp = { headers: { "x-api-key": KEY } };
const read = (query = "", app = "site", caller = asApp) =>
  api.call("GET", `/v1/apps/${app}/leaderboard${query}`, caller);
const leaders = async (...given) => (await read(...given)).body.entries.map(({ userId }) => userId);

async function win(winner, loser) {
  const game = await api.create({ players: [{ userId: winner }, { userId: loser }] }, asApp);
  await game.delete("/players/1", asApp);
  await expect.poll(async () => (await api.call("GET", `/v1/users/${winner}`, asApp)).body.won).toBe(1);
}

it("asks the directory once a second, however many read", async () => {
  const clock = stopClock();
  const { calls } = interceptCalls("DIRECTORIES", (_method, call) => call());
  for (let step = 0; step < 120; step++, clock.now += 500)
    expect((await times(3, () => read("?limit=7"))).map(outcome)).toEqual(["200", "200", "200"]);
  expect(calls).toHaveLength(60);
});

it("shows a game a second after it counts, and to no other app or query", async () => {
  const clock = stopClock();
  expect(await leaders()).toEqual([]);
  await win("ana", "bo");
  expect(await leaders()).toEqual([]);
  clock.now += 1000;
  expect(await leaders()).toEqual(["ana", "bo"]);
  expect(await leaders("?limit=1")).toEqual(["ana"]);
  const asOther = { headers: { "x-api-key": OTHER_KEY } };
  expect(await leaders("", "other", asOther)).toEqual([]);
  expect(outcome(await read("", "site", asOther))).toBe("403 forbidden");
});

it("keeps no failure", async () => {
  stopClock();
  const link = interceptCalls("DIRECTORIES", () => Promise.reject(new Error("Down.")));
  expect(outcome(await read("?limit=3"))).toBe("503 unavailable");
  link.restore();
  expect(outcome(await read("?limit=3"))).toBe("200");
});
