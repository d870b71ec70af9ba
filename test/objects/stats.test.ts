import { env } from "cloudflare:test";
import { expect, it } from "vitest";
import { AUTO, outcome, UNEVENTFUL } from "../support/api.js";
import { ADMIN_KEY, appsWith, seated, withKey } from "../support/apps.js";
import { api, stopClock } from "../support/workerd.js";

Object.assign(env, appsWith());

const open = (...ids) => api.create({ players: seated(...ids), ...UNEVENTFUL }, withKey());

it("counts each game on the days of its start and end, once, and still after it is deleted", async () => {
  const clock = stopClock();
  clock.now = Date.parse("2100-01-01T23:59:59Z");
  const [won, cancelled, deleted, restored] = [
    await open("a", "b"),
    await open("a"),
    await open("a"),
    await open("a", "b"),
  ];
  await open("a");
  clock.now = Date.parse("2100-01-03T00:00:00Z");
  await won.delete("/players/0", withKey());
  await cancelled.post("/cancel", withKey());
  const stats = async () => (await api.call("GET", "/v1/apps/site/stats?days=3", withKey())).body;
  const days = [
    { date: "2100-01-01", created: 5, finished: 0, cancelled: 0 },
    { date: "2100-01-02", created: 0, finished: 0, cancelled: 0 },
    { date: "2100-01-03", created: 0, finished: 1, cancelled: 1 },
  ];
  await expect.poll(stats).toEqual({ waiting: 2, playing: 1, days });

  const asAdmin = (body) => withKey(ADMIN_KEY, { body });
  const older = (await restored.get("/backup", asAdmin())).body;
  await restored.move(0, AUTO);
  await restored.post("/cancel", withKey());
  const later = (await restored.get("/backup", asAdmin())).body;
  for (const game of [won, deleted]) await game.delete("", withKey());
  days[2].cancelled++;
  await expect.poll(stats).toEqual({ waiting: 1, playing: 0, days });

  // A game that is restored after its deletion is a new one. A later copy of that only takes its place.
  await restored.delete("", withKey());
  for (const backup of [older, later])
    expect(outcome(await api.call("PUT", `${restored.path}/backup`, asAdmin(backup)))).toBe("201");
  days[0].created++;
  days[2].cancelled++;
  await expect.poll(stats).toEqual({ waiting: 1, playing: 0, days });
});
