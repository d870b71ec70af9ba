import { mkdirSync } from "node:fs";
import sqlite from "node-sqlite3-wasm";
import { describe, expect, it, vi } from "vitest";
import { readAlarms, saveAlarms } from "../../src/cli/alarm-schedule.js";
import { ALARM_GAP_MS, MAX_ALARMS_AT_ONCE, queueOverdueAlarms } from "../../src/cli/overdue-alarms.js";
import { startReceiver } from "../support/receiver.js";
import { startServer } from "../support/server.js";

const HOUR_MS = 3_600_000;
const ENDLESS = { rules: { wild: [] }, sandbox: { seed: "long" }, timer: { seconds: 1 } };

describe("the queue", () => {
  const NOW = 1_000_000;
  const alarmsAt = (count, time) =>
    Array.from({ length: count }, (_, index) => ({ objectId: `${time}/${index}`, time }));
  const delays = (queued, now) => queued.map(({ time }) => (time - now) / ALARM_GAP_MS);

  it("leaves a few overdue alarms alone, and any number of later ones", () => {
    expect(queueOverdueAlarms([...alarmsAt(MAX_ALARMS_AT_ONCE, 1), ...alarmsAt(500, NOW + HOUR_MS)], NOW)).toEqual([]);
  });

  it("spreads the rest in order, around an alarm that is not yet due", () => {
    const alarms = [...alarmsAt(MAX_ALARMS_AT_ONCE + 3, 1), ...alarmsAt(1, NOW + ALARM_GAP_MS + 1)];
    const queued = queueOverdueAlarms(alarms, NOW);
    expect(queued.map(({ objectId }) => objectId)).toEqual(["1/100", "1/101", "1/102"]);
    expect(delays(queued, NOW)).toEqual([1, 3, 4]);
  });

  it("keeps its pace through a second restart", () => {
    const first = queueOverdueAlarms(alarmsAt(MAX_ALARMS_AT_ONCE + 1000, 1), NOW);
    const later = NOW + 500 * ALARM_GAP_MS;
    // The last 500 of the first queue still have the first 500 slots.
    expect(delays(queueOverdueAlarms(first, later), later)).toEqual(Array.from({ length: 400 }, (_, at) => 501 + at));
  });
});

/** Stops the server until an endless game's timer is overdue, and has every alarm ring `delayMs` from then. */
async function restartWithAlarmsIn(server, delayMs) {
  await server.kill();
  const lastDeadline = Date.now() + ENDLESS.timer.seconds * 1000;
  await vi.waitUntil(() => Date.now() > lastDeadline, { timeout: 20_000 });
  await saveAlarms((await readAlarms(server.data)).map((alarm) => ({ ...alarm, time: Date.now() + delayMs })));
  await server.start();
}

it("is applied at a start, even to a schedule that a killed start left locked", async () => {
  const server = await startServer();
  await server.duel({ timer: { seconds: 1800 } });
  await server.kill();
  // Alarms of objects that do not exist, enough for a queue of ten minutes.
  const [{ file }] = await readAlarms(server.data);
  const database = new sqlite.Database(file);
  database.exec(`PRAGMA locking_mode = EXCLUSIVE;
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < ${MAX_ALARMS_AT_ONCE + 24_000})
    INSERT INTO _cf_ALARM (actor_id, scheduled_time) SELECT printf('%064x', n), 1000000 FROM numbers`);
  database.close();
  mkdirSync(`${file}.lock`);

  const before = Date.now();
  await server.start();
  await server.kill();
  const last = (await readAlarms(server.data))
    .filter(({ objectId }) => objectId.startsWith("0".repeat(50)))
    .slice(-1000);
  expect(last[0].time).toBeGreaterThan(before + 23_000 * ALARM_GAP_MS);
  expect(new Set(last.map(({ time }) => time)).size).toBe(1000);
});

it("runs a timer whose alarm was put off, with no request made", async () => {
  const [server, receiver] = [await startServer(), await startReceiver()];
  await server.duel({ ...ENDLESS, webhooks: [receiver.hook({ events: ["turn.timed_out"] })] });
  await restartWithAlarmsIn(server, 1000);
  const started = Date.now();
  await expect.poll(() => receiver.events().some(({ at }) => Date.parse(at) >= started)).toBe(true);
});

it("keeps time again in a game that somebody comes back to before its alarm's turn", async () => {
  const server = await startServer();
  const game = await server.duel(ENDLESS);
  await restartWithAlarmsIn(server, HOUR_MS);
  const { version } = await game.read();
  const { events } = (await game.get(`/events?after=${version}&wait=15`)).body;
  expect(events[0]?.type).toBe("turn.timed_out");
});
