import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { printTable, timed, times } from "./figures.js";
import { OurGame } from "./our-game.js";
import { startProbe } from "./servers.js";
import { connect, dropIdleConnections } from "./wire.js";

const TO_THE_END = Number.POSITIVE_INFINITY;

export async function engineSpeed(): Promise<void> {
  // The built engine: the loader that runs this file slows source down.
  const built = new URL("../dist/engine.js", import.meta.url).href;
  const { createGame }: typeof import("../src/engine/index.js") = await import(built);
  const shareOfSeat0 = (games: number, rules = {}): number => {
    let wins = 0;
    for (let n = 0; n < games; n++) {
      const decision = createGame({ players: [{ bot: "normal" }, { bot: "normal" }], rules }, `seed ${n}`, 0);
      if (decision.ok && decision.state.table.winner === 0) wins++;
    }
    return (100 * wins) / games;
  };
  const short = shareOfSeat0(100_000, { rowsToWin: 1 });
  let full = 0;
  const ms = await timed(() => {
    full = shareOfSeat0(20_000);
  });
  printTable(
    "The engine alone, on one core",
    ["Two-player games a second", "Seat 0 wins, % of 20,000", "% of 100,000 one-row games"],
    [[20_000_000 / ms, full, short]],
  );
}

const FIRST_GAME = [/^embed\.js$/, /chunk-mount-/, /chunk-en-(?!on-demand)/];

function gzippedKib(name: RegExp): number {
  const path = readdirSync("dist/public", { recursive: true, encoding: "utf8" }).find((one) => name.test(one));
  return gzipSync(readFileSync(`dist/public/${path}`)).length / 1024;
}

/** Bundled as Wrangler would, which cannot find the package from inside it. */
function mountingWorkerKib(): number {
  const { outputFiles } = buildSync({
    entryPoints: ["examples/worker/index.ts"],
    alias: { "trash-api/worker": "./dist/mountable.js" },
    external: ["cloudflare:workers"],
    bundle: true,
    format: "esm",
    minify: true,
    write: false,
  });
  return gzipSync(outputFiles[0]?.contents ?? "").length / 1024;
}

export async function footprint(): Promise<void> {
  const dryRun = execFileSync("node_modules/.bin/wrangler", ["deploy", "--dry-run"], { encoding: "utf8" });
  const gzipped = Number(/gzip: ([\d.]+) KiB/.exec(dryRun)?.[1]);
  printTable(
    "Sizes",
    ["Measure", "KiB"],
    [
      ["A game's heap while awake at its end, a key on every move", (await heapForAGame()) / 1024],
      ["The Worker's bundle, minified and gzipped", gzipped],
      ["A Worker that mounts the app, with our pages and scripts", mountingWorkerKib()],
      ["A first game's scripts, gzipped", FIRST_GAME.reduce((sum, name) => sum + gzippedKib(name), 0)],
      ["The whole element, gzipped", gzippedKib(/assets.app\.js$/)],
    ],
  );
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
