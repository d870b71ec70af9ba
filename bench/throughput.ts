import { closeSync, fdatasyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { colyseusMatch } from "./colyseus-match.js";
import { floorMatch, type Match, ourMatch, peerMatch } from "./contestants.js";
import { median, percentile, printTable, timed, times } from "./figures.js";
import { cpuMsOf, runtimeOf } from "./runtime.js";
import type { Server } from "./servers.js";
import { RAM, startColyseus, startFloor, startOurs, startPeer, tempFolder } from "./servers.js";

const GAMES_AT_ONCE = 16;
const MOVES_A_SLICE = 60;
const WARM_UPS = 2;
const PATIENCE_MS = 60_000;

/** `pid` is of the process that does the work. */
type Contestant = [server: Server & { pid: number }, open: (url: string) => Promise<Match>];

interface Run {
  matches: Match[];
  delays: number[];
  moves: number;
  bytes: number;
  ms: number;
  cpuMs: number;
}

interface Result {
  rate: number;
  /** Microseconds of the server's CPU. */
  cpu: number;
  median: number;
  p99: number;
  bytes: number;
}

const [OURS, FLOOR, MEMORY, FLAT_FILE] = ["Ours", "The floor", "boardgame.io, memory", "boardgame.io, FlatFile"];
const [FORCED, USERS, HTTP, FLOOR_HTTP] = [
  "Ours, `playForced`",
  "Ours, two users",
  "Ours, HTTP, keys",
  "The floor, HTTP",
];

const COMPARISONS = [
  [OURS, FLOOR],
  [OURS, MEMORY],
  [FORCED, MEMORY],
  [OURS, FLAT_FILE],
  [OURS, "Colyseus"],
  [FORCED, "Colyseus"],
  [USERS, OURS],
  [HTTP, FLOOR_HTTP],
] as const;

export async function throughput(): Promise<void> {
  if (RAM) await race("in RAM", RAM, 9);
  else console.log("There is no folder in RAM. Name one in BENCH_RAM.");
  await race("on disk", null, 5);
}

async function race(where: string, within: string | null, roundCount: number): Promise<void> {
  const servers = await Promise.all([
    startOurs({ within }),
    startFloor(within),
    startPeer(),
    within ? startColyseus() : startPeer(tempFolder()),
  ]);
  const [ourCommand, floorInProcess, memory, other] = servers;
  const ours = { ...ourCommand, pid: runtimeOf(ourCommand.pid).pid };
  const floor = { ...floorInProcess, pid: runtimeOf(process.pid).pid };
  const contestants = new Map<string, Contestant>([
    [OURS, [ours, (url) => ourMatch(url, "socket")]],
    [FLOOR, [floor, (url) => floorMatch(url, "socket")]],
    [MEMORY, [memory, peerMatch]],
    [FORCED, [ours, (url) => ourMatch(url, "socket", { playForced: true })]],
    within ? ["Colyseus", [other, colyseusMatch]] : [FLAT_FILE, [other, peerMatch]],
  ]);
  if (within) {
    contestants
      .set(USERS, [ours, (url) => ourMatch(url, "socket", { users: true })])
      .set("Ours, idempotency keys", [ours, (url) => ourMatch(url, "socket", { keyed: true })])
      .set(HTTP, [ours, (url) => ourMatch(url, "http")])
      .set(FLOOR_HTTP, [floor, (url) => floorMatch(url, "http")]);
  }

  const rounds: Map<string, Result>[] = [];
  for (let round = 0; round < WARM_UPS + roundCount; round++) rounds.push(await playRound(contestants));
  report(
    `${GAMES_AT_ONCE} games, data ${where}, a sync in ${syncMs(within).toPrecision(2)} ms`,
    rounds.slice(WARM_UPS),
  );
  await Promise.all(servers.map((server) => server.stop()));
}

/**
 * Whole games, whose opening is not timed. The contestants take turns every few moves, so that a slow moment of the
 * machine falls on all of them. One that fails is reported and leaves `contestants`.
 */
async function playRound(contestants: Map<string, Contestant>): Promise<Map<string, Result>> {
  const runs = new Map<string, Run>();
  const forEach = async (work: (name: string, contestant: Contestant) => Promise<unknown>): Promise<void> => {
    for (const [name, contestant] of contestants) {
      await unlessItFails(contestant[0], work(name, contestant)).catch((error) => {
        console.log(`\n${name} failed, and is left out from here on: ${error.message}`);
        for (const map of [contestants, runs]) map.delete(name);
      });
    }
  };
  await forEach(async (name, [{ url }, open]) => {
    const matches = await times(GAMES_AT_ONCE, () => open(url));
    if (contestants.has(name)) runs.set(name, { matches, delays: [], moves: 0, bytes: 0, ms: 0, cpuMs: 0 });
  });
  await sleep(300);
  while ([...runs.values()].some(({ matches }) => matches.some((match) => !match.over())))
    await forEach((name, [{ pid }]) => playSlice(runs.get(name) as Run, pid));

  const results = new Map<string, Result>();
  for (const [name, { matches, delays, moves, bytes, ms, cpuMs }] of runs) {
    for (const match of matches) match.close();
    results.set(name, {
      rate: (moves / ms) * 1000,
      cpu: (cpuMs * 1000) / moves,
      median: median(delays),
      p99: percentile(delays, 0.99),
      bytes: bytes / moves,
    });
  }
  return results;
}

async function playSlice(run: Run, pid: number): Promise<void> {
  const play = async (match: Match): Promise<void> => {
    for (let made = 0; made < MOVES_A_SLICE && !match.over(); ) {
      const start = performance.now();
      const { moves, bytes } = await match.step();
      run.delays.push(performance.now() - start);
      made += moves;
      run.moves += moves;
      run.bytes += bytes;
    }
  };
  const cpuBefore = cpuMsOf(pid);
  run.ms += await timed(() => Promise.all(run.matches.map(play)));
  run.cpuMs += cpuMsOf(pid) - cpuBefore;
}

function unlessItFails({ died }: Server, work: Promise<unknown>): Promise<unknown> {
  const failing = (why: string) => (): never => {
    throw new Error(why);
  };
  const done = new AbortController();
  const late = sleep(PATIENCE_MS, null, { signal: done.signal }).then(failing("It stopped answering."));
  const dead = died ? [died.then(failing("Its process ended."))] : [];
  return Promise.race([work, late, ...dead]).finally(() => done.abort());
}

/** The median time to make one page durable, which the local runtime waits for at each move. */
function syncMs(within: string | null): number {
  const file = openSync(join(tempFolder(within), "sync"), "w");
  const syncs = Array.from({ length: 300 }, () => {
    writeSync(file, Buffer.alloc(4096));
    const start = performance.now();
    fdatasyncSync(file);
    return performance.now() - start;
  });
  closeSync(file);
  return median(syncs);
}

function report(title: string, rounds: Map<string, Result>[]): void {
  const spread = (values: number[]): number[] => [median(values), Math.min(...values), Math.max(...values)];
  const all = (name: string, field: keyof Result): number[] =>
    rounds.flatMap((round) => round.get(name)?.[field] ?? []);
  printTable(
    title,
    [
      "Server",
      "Moves a second",
      "Lowest",
      "Highest",
      "CPU µs a move",
      "Median ms",
      "99th percentile ms",
      "Bytes a move",
    ],
    [...(rounds[0]?.keys() ?? [])].map((name) => [
      name,
      ...spread(all(name, "rate")),
      ...(["cpu", "median", "p99", "bytes"] as const).map((field) => median(all(name, field))),
    ]),
  );
  printTable(
    "Ratios within a round",
    ["Server", "Against", "Median", "Lowest", "Highest"],
    COMPARISONS.flatMap(([one, other]) => {
      const ratios = rounds.flatMap(
        (round) => (round.get(one)?.rate ?? 0) / (round.get(other)?.rate ?? Number.NaN) || [],
      );
      return ratios.length > 0 ? [[one, other, ...spread(ratios)]] : [];
    }),
  );
}
