import { execFileSync } from "node:child_process";
import { printTable, timed, times } from "./figures.js";
import { OurGame } from "./our-game.js";
import { startProbe } from "./servers.js";
import { connect, dropIdleConnections } from "./wire.js";

const GAMES = 100;
const TO_THE_END = Number.POSITIVE_INFINITY;

/** The timer is 60 s. People who take 5 s a turn would let its alarm ring early about once in this many turns. */
const TURNS_PER_RING = 11;

type Billed = Record<"rowsWritten" | "alarmsSet" | "objectRequests" | "bytesStored", number>;

export async function engineSpeed(): Promise<void> {
  // The built engine: the loader that runs this file slows source down.
  const built = new URL("../dist/engine.js", import.meta.url).href;
  const { createGame }: typeof import("../src/engine/index.js") = await import(built);
  const play = (games: number): void => {
    for (let n = 0; n < games; n++) createGame({ players: [{ bot: "normal" }, { bot: "normal" }] }, `seed ${n}`, 0);
  };
  play(500);
  const seconds = (await timed(() => play(3000))) / 1000;
  printTable("The engine alone, on one core", ["Two-player games a second"], [[3000 / seconds]]);
}

export async function footprint(): Promise<void> {
  const dryRun = execFileSync("node_modules/.bin/wrangler", ["deploy", "--dry-run"], { encoding: "utf8" });
  const gzipped = Number(/gzip: ([\d.]+) KiB/.exec(dryRun)?.[1]);
  const billed = await billedForAGame();
  printTable(
    "A two-player game",
    ["Measure", "Mean"],
    [
      ["Rows written, alarms included, with `playForced` and a timer", billed.rowsWritten + billed.alarmsSet],
      ["Of these, alarms", billed.alarmsSet],
      ["Requests", billed.objectRequests],
      ["KiB stored", billed.bytesStored / 1024],
      ["KiB of heap while awake at its end, a key on every move", (await heapForAGame()) / 1024],
      ["The Worker's bundle, KiB minified and gzipped", gzipped],
    ],
  );
}

async function billedForAGame(): Promise<Billed> {
  const server = await startProbe();
  const games = await times(GAMES, async (n) => {
    const game = await OurGame.create(server.url, { timer: { seconds: 60 }, sandbox: { seed: `rows ${n}` } });
    for (let turns = 0; game.game.turn; ) {
      const { deadline } = game.game.turn;
      await game.move({ playForced: true });
      if (game.game.turn?.deadline !== deadline && ++turns % TURNS_PER_RING === 0) await game.probe("ring");
    }
    return game;
  });
  const reports = await Promise.all(games.map((game) => game.probe<Billed>("billed")));
  await server.stop();
  const { rowsWritten, alarmsSet, objectRequests } = reports[0] as Billed;
  const bytesStored = reports.reduce((sum, report) => sum + report.bytesStored, 0);
  const totals = Object.entries({ rowsWritten, alarmsSet, objectRequests, bytesStored });
  return Object.fromEntries(totals.map(([name, total]) => [name, total / GAMES])) as Billed;
}

async function heapForAGame(): Promise<number> {
  const server = await startProbe(true);
  const inspector = await connect(String(server.inspector), (text) => text.startsWith('{"id"'));
  const ask = async (method: string): Promise<{ usedSize: number }> => {
    inspector.send(JSON.stringify({ id: 1, method }));
    return JSON.parse(await inspector.next()).result;
  };
  const heapAfter = async (games: number): Promise<number> => {
    await times(games, async () => {
      const game = await OurGame.create(server.url);
      await game.probe("stayAwake");
      await game.playUntil(TO_THE_END);
    });
    // Taking a snapshot collects the garbage.
    await ask("HeapProfiler.takeHeapSnapshot");
    dropIdleConnections();
    return (await ask("Runtime.getHeapUsage")).usedSize;
  };
  const warm = await heapAfter(10);
  const grown = (await heapAfter(40)) - warm;
  inspector.close();
  await server.stop();
  return grown / 40;
}
