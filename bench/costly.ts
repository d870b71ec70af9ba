// Input that is small to send and could be costly to answer, at a size and at ten times it, each on a fresh server.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { printTable } from "./figures.js";
import { OurGame, people } from "./our-game.js";
import { startReceiver } from "./receiver.js";
import { cpuMsOf, runtimeOf } from "./runtime.js";
import { startOurs } from "./servers.js";
import { http } from "./wire.js";

const CAP = { mib: 1024, ms: 120_000 };
const REPEATS = 200;
/** `BENCH_ROW=streams` runs only the rows whose name has that word. */
const ONLY_ROW = process.env.BENCH_ROW ?? "";
const LONG = { players: Array(12).fill({ bot: "easy" }), rules: { wild: [] }, sandbox: { seed: "long" } };

/** Prepares, and gives the work to measure, which returns how many requests or messages it made. */
type Input = (base: string, scale: number) => Promise<() => Promise<number>>;

const refused = (): void => {};

function creates(body: (scale: number) => unknown, count: (scale: number) => number = () => REPEATS): Input {
  return async (base, scale) => async () => {
    const sent = body(scale);
    for (let made = 0; made < count(scale); made++) await http(`${base}/v1/games`, sent).catch(refused);
    return count(scale);
  };
}

const unreadSocket: Input = async (base, scale) => {
  const game = await OurGame.create(base);
  const socket = new WebSocket(`${game.url.replace("http", "ws")}/socket`).on("error", refused);
  await once(socket, "open");
  socket.pause();
  const message = JSON.stringify({ type: "auth", ["n".repeat(65_000)]: 1 });
  return async () => {
    for (let sent = 0; sent < 800 * scale; sent++) await new Promise((resolve) => socket.send(message, resolve));
    return 800 * scale;
  };
};

const unreadStreams: Input = async (base, scale) => {
  const game = await OurGame.create(base, LONG);
  return async () => {
    for (let opened = 0; opened < 100 * scale; opened++) {
      const [response] = await once(get(`${game.url}/stream`).on("error", refused), "response");
      response.on("error", refused);
    }
    return 100 * scale;
  };
};

const unknownIds: Input = async (base, scale) => async () => {
  for (let asked = 0; asked < 1000 * scale; asked++)
    await http(`${base}/v1/games/${randomBytes(16).toString("hex")}`).catch(refused);
  return 1000 * scale;
};

async function measure(input: Input, scale: number): Promise<{ cpuMs: number; mib: number }> {
  const server = await startOurs({ quiet: true });
  for (let warmed = 0; warmed < 20; warmed++) await OurGame.create(server.url);
  const work = await input(server.url, scale);
  const { pid, mib: idle } = runtimeOf(server.pid);
  const [began, cpuBefore] = [Date.now(), cpuMsOf(pid)];
  let peak = idle;
  const watch = setInterval(() => {
    peak = Math.max(peak, runtimeOf(server.pid).mib);
    if (peak > CAP.mib || Date.now() - began > CAP.ms) throw new Error("The cap on memory or time was passed.");
  }, 250);
  const count = await work();
  for (let cpu = 0; cpuMsOf(pid) - cpu > 5; await sleep(300)) cpu = cpuMsOf(pid);
  clearInterval(watch);
  const cpuMs = (cpuMsOf(pid) - cpuBefore) / count;
  await server.stop();
  return { cpuMs, mib: peak - idle };
}

export async function costly(): Promise<void> {
  const receiver = await startReceiver(refused);
  const marks = (count: number): string => `a${"\u0301".repeat(count)}${"\u0316".repeat(count)}`;
  const webhooks = Array(5).fill({ url: receiver.url, events: ["*"] });
  const inputs: Record<string, Input> = {
    "A name of 32,000 marks": creates((scale) => ({ players: [{ name: marks(16_000 * scale) }] })),
    "A field's name of 65,000 characters": creates((scale) => ({ ["n".repeat(65_000 * scale)]: 1 })),
    "800 wrong messages of 64 KB on a socket that is never read": unreadSocket,
    "100 streams of a twelve-player game that are never read": unreadStreams,
    "10 creates of twelve easy bots with five webhooks for `*`": creates(
      () => ({ ...LONG, webhooks }),
      (scale) => 10 * scale,
    ),
    "1,000 ids that do not exist": unknownIds,
  };
  const normal = await measure(
    creates(() => ({ players: people(2) })),
    1,
  );
  const rows: (string | number)[][] = [[`${REPEATS} normal creates`, 1, normal.mib, "", ""]];
  for (const [name, input] of Object.entries(inputs)) {
    if (!name.includes(ONLY_ROW)) continue;
    const sizes = [await measure(input, 1), await measure(input, 10)];
    rows.push([name, ...sizes.flatMap(({ cpuMs, mib }) => [cpuMs / normal.cpuMs, mib])]);
  }
  receiver.stop();
  printTable(
    `Costly input; a normal create takes ${normal.cpuMs.toFixed(2)} ms of CPU`,
    ["Input", "CPU for each, in normal creates", "MiB more", "Ten times: CPU", "MiB more"],
    rows,
  );
}
