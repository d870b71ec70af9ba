// A start with many timers overdue: whether all of them run, and how other requests fare meanwhile.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { readAlarms, saveAlarms } from "../src/cli/alarm-schedule.js";
import { median, printTable, timed, times } from "./figures.js";
import { OurGame } from "./our-game.js";
import { runtimeOf } from "./runtime.js";
import { startOurs, tempFolder } from "./servers.js";

const GAMES = Number(process.env.BENCH_TIMERS ?? 10_000);
/** The server is stopped after each batch, as it cannot hold all the games awake. */
const BATCH = 1000;
const AT_ONCE = 10;
const TURN_SECONDS = 12;
const DAY_MS = 86_400_000;
const PROBE_EVERY_MS = 250;
const IDLE_PROBES = 21;
const GIVE_UP_AFTER_MS = 30_000;

/** Hears each game's end at a path of its own, so a delivery that comes twice counts once. */
async function listenForEnds(): Promise<{ url: string; ended: Set<unknown>; stop(): void }> {
  const ended = new Set<unknown>();
  const server = createServer((request, response) => {
    ended.add(request.url);
    request.resume().on("end", () => response.end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, ended, stop: () => void server.close() };
}

async function withServer<Result>(data: string, work: (url: string, pid: number) => Promise<Result>): Promise<Result> {
  const server = await startOurs({ data, quiet: true });
  const result = await work(server.url, server.pid);
  await server.stop();
  while (existsSync(`/proc/${server.pid}`)) await sleep(10);
  return result;
}

/** Gives how many games there are afterwards. It stops before any of their timers can run out. */
async function createBatch(base: string, receiver: string, before: number): Promise<number> {
  const create = (number: number): Promise<OurGame> =>
    OurGame.create(base, {
      timer: { seconds: TURN_SECONDS, onTimeout: "resign" },
      webhooks: [{ url: `${receiver}/${number}`, events: ["game.finished"] }],
    });
  const [last, until] = [Math.min(GAMES, before + BATCH), Date.now() + (TURN_SECONDS * 1000) / 2];
  let made = before;
  for (; made < last && Date.now() < until; made += AT_ONCE) await times(AT_ONCE, (index) => create(made + index));
  return made;
}

async function shiftAlarms(data: string, ms: number, which: (time: number) => boolean): Promise<void> {
  const alarms = (await readAlarms(data)).filter(({ time }) => which(time));
  await saveAlarms(alarms.map((alarm) => ({ ...alarm, time: alarm.time + ms })));
}

/** A data folder in which every game's first turn has run out. Earlier batches' alarms are put off until all are made. */
async function prepare(receiver: string): Promise<string> {
  const data = tempFolder();
  for (let made = 0; made < GAMES; ) {
    made = await withServer(data, (base) => createBatch(base, receiver, made));
    await shiftAlarms(data, DAY_MS, (time) => time < Date.now() + DAY_MS / 2);
  }
  await shiftAlarms(data, -DAY_MS, () => true);
  return data;
}

/** What a newcomer does. Gives the milliseconds, or null if a request failed. */
function probe(base: string): Promise<number | null> {
  return timed(async () => (await OurGame.create(base)).move()).catch(() => null);
}

async function idleProbeMs(base: string): Promise<number> {
  const probes: number[] = [];
  while (probes.length < IDLE_PROBES)
    probes.push(await sleep(PROBE_EVERY_MS).then(() => probe(base) as Promise<number>));
  return median(probes);
}

export async function restart(): Promise<void> {
  const receiver = await listenForEnds();
  const data = await prepare(receiver.url);
  const allOverdue = sleep(TURN_SECONDS * 1000);
  const idleMs = await withServer(tempFolder(), idleProbeMs);
  await allOverdue;
  if (receiver.ended.size > 0) throw new Error("A timer ran before the restart.");

  const began = Date.now();
  const row = await withServer(data, async (base, pid) => {
    const probes: Promise<number | null>[] = [];
    let [peakMib, ended, lastEndAt] = [0, 0, began];
    while (ended < GAMES && Date.now() - lastEndAt < GIVE_UP_AFTER_MS) {
      probes.push(probe(base));
      peakMib = Math.max(peakMib, runtimeOf(pid).mib || 0);
      await sleep(PROBE_EVERY_MS);
      if (receiver.ended.size > ended) [ended, lastEndAt] = [receiver.ended.size, Date.now()];
    }
    const ratios = (await Promise.all(probes)).flatMap((ms) => (ms === null ? [] : [ms / idleMs]));
    const counts = [`${ended} of ${GAMES}`, `${probes.length - ratios.length} of ${probes.length}`];
    return [
      ...counts,
      (lastEndAt - began) / 1000,
      peakMib,
      median(ratios) ?? "",
      Math.min(...ratios),
      Math.max(...ratios),
    ];
  });
  receiver.stop();
  printTable(
    `A start with overdue timers; on an idle server, opening a game and moving takes ${idleMs.toFixed(1)} ms`,
    [
      "Timers run",
      "Newcomers failed",
      "Seconds",
      "Peak MiB",
      "A newcomer's time, to that when idle",
      "Lowest",
      "Highest",
    ],
    [row],
  );
}
