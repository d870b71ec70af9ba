// Each load is run at a tenth of its size and then in full, on a fresh server. Any error ends the benchmark.

import { setTimeout as sleep } from "node:timers/promises";
import { type Match, ourMatch } from "./contestants.js";
import { printTable, timed, times } from "./figures.js";
import { OurGame, people } from "./our-game.js";
import { startReceiver } from "./receiver.js";
import { runtimeOf } from "./runtime.js";
import { startOurs } from "./servers.js";
import { http } from "./wire.js";

const TURNS = 40;
const MOVES = 20;

/** Prepares a load of some size, and gives the work to time. */
type Load = (base: string, size: number) => Promise<() => Promise<unknown>>;

async function playTurns(game: OurGame, turns: number, after?: () => Promise<unknown>): Promise<void> {
  for (let turn = 0; turn < turns; turn++) {
    await game.move({ type: "auto" });
    await after?.();
  }
}

const games: Load = async (base, size) => {
  const matches: Match[] = [];
  while (matches.length < size) matches.push(...(await times(50, () => ourMatch(base, "socket", { keyed: true }))));
  const play = async (match: Match): Promise<void> => {
    for (let move = 0; move < MOVES; move++) await match.step();
  };
  return () => Promise.all(matches.map(play));
};

const events: Load = async (base, size) => {
  const game = await OurGame.create(base, { players: people(12), rules: { wild: [] }, sandbox: { seed: "events" } });
  return () => game.playUntil(size);
};

const listeners: Load = async (base, size) => {
  const game = await OurGame.create(base);
  const lines = await times(size, () => game.listen());
  return () => playTurns(game, TURNS, () => Promise.all(lines.map((line) => line.next())));
};

const webhooks: Load = async (base, size) => {
  let delivered = 0;
  const receiver = await startReceiver(() => delivered++);
  const game = await OurGame.create(base, { players: people(12) });
  await times(size, (n) =>
    http(`${game.url}/webhooks`, { url: receiver.url, events: ["card.drawn"] }, game.auth(n % 12)),
  );
  return async () => {
    await playTurns(game, TURNS);
    while (delivered < size * TURNS) await sleep(1);
    receiver.stop();
  };
};

async function measure(load: Load, size: number): Promise<{ ms: number; mib: number }> {
  const server = await startOurs();
  await times(4, async () => playTurns(await OurGame.create(server.url), TURNS));
  const idle = runtimeOf(server.pid).mib;
  const ms = await timed(await load(server.url, size));
  const mib = runtimeOf(server.pid).mib - idle;
  await server.stop();
  return { ms, mib };
}

export async function scale(): Promise<void> {
  const loads: [string, Load, number][] = [
    ["Games at once", games, 2000],
    ["Events in a game", events, 7000],
    ["Sockets on a game", listeners, 1000],
    ["Webhooks on a game", webhooks, 60],
  ];
  const rows: (string | number)[][] = [];
  for (const [name, load, size] of loads) {
    const [small, large] = [await measure(load, size / 10), await measure(load, size)];
    rows.push([name, size / 10, size, small.ms, large.ms, large.ms / small.ms, small.mib, large.mib]);
  }
  printTable(
    "Ten times the work",
    ["Load", "Small", "Large", "Small, ms", "Large, ms", "Ratio", "Small, MiB more", "Large, MiB more"],
    rows,
  );
}
