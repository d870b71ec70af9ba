import { mkdirSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { readAlarms, saveAlarms } from "../../src/cli/alarm-schedule.js";
import {
  ALARM_GAP_MS,
  HARMLESS_ALARMS,
  queueOverdueAlarms,
  spreadOverdueAlarms,
} from "../../src/cli/overdue-alarms.js";
import { times } from "../support/api.js";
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
    expect(queueOverdueAlarms([...alarmsAt(HARMLESS_ALARMS, 1), ...alarmsAt(500, NOW + HOUR_MS)], NOW)).toEqual([]);
  });

  it("spreads the rest in order, with those that fall due meanwhile behind them", () => {
    const alarms = [...alarmsAt(HARMLESS_ALARMS + 2, 1), ...alarmsAt(1, NOW + 1), ...alarmsAt(1, NOW + HOUR_MS)];
    const queued = queueOverdueAlarms(alarms, NOW);
    expect(queued.map(({ objectId }) => objectId)).toEqual(["1/100", "1/101", `${NOW + 1}/0`]);
    expect(delays(queued, NOW)).toEqual([1, 2, 3]);
  });

  it("keeps its pace through a second restart", () => {
    const first = queueOverdueAlarms(alarmsAt(HARMLESS_ALARMS + 1000, 1), NOW);
    const later = NOW + 500 * ALARM_GAP_MS;
    expect(delays(queueOverdueAlarms(first, later), later)).toEqual(Array.from({ length: 900 }, (_, at) => at + 1));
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

it("spreads a stopped server's alarms, even if a killed start left them locked", async () => {
  const server = await startServer();
  await times(HARMLESS_ALARMS + 10, () => server.duel({ timer: { seconds: 1800 } }));
  await server.kill();
  const before = await readAlarms(server.data);
  mkdirSync(`${before[0].file}.lock`);

  const now = before.at(-1).time + HOUR_MS;
  await spreadOverdueAlarms(server.data, now);
  const after = await readAlarms(server.data);
  expect(after.slice(0, HARMLESS_ALARMS)).toEqual(before.slice(0, HARMLESS_ALARMS));
  expect(after.slice(HARMLESS_ALARMS)).toEqual(
    before.slice(HARMLESS_ALARMS).map((alarm, index) => ({ ...alarm, time: now + (index + 1) * ALARM_GAP_MS })),
  );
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
