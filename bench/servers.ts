import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { build, type Plugin } from "esbuild";
import { Miniflare } from "miniflare";
import config from "../dist/wrangler.config.json";
import { http } from "./wire.js";

export interface Server {
  url: string;
  stop(): Promise<void>;
  /** Settles if it ends by itself. */
  died?: Promise<unknown>;
}

/** The apps on each of our servers. */
export const APPS = { small: { keys: [`app_${"s".repeat(32)}`] }, large: { keys: [`app_${"l".repeat(32)}`] } };

/** A folder in RAM, where a write waits for no disk. Null on a system that has none. */
export const RAM: string | null = process.env.BENCH_RAM ?? (existsSync("/dev/shm") ? "/dev/shm" : null);

export function tempFolder(within: string | null = null): string {
  const folder = mkdtempSync(join(within ?? tmpdir(), "trash-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

async function startProcess(args: string[], quiet = false): Promise<Server & { pid: number }> {
  const env = { ...process.env, NODE_ENV: "production" };
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", quiet ? "ignore" : "inherit"] });
  const stop = async (): Promise<void> => void child.kill();
  const died = new Promise((settle) => child.once("exit", () => child.killed || settle(null)));
  process.prependOnceListener("exit", stop);
  for await (const line of createInterface({ input: child.stdout })) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, stop, died, pid: child.pid as number };
  }
  throw new Error(`${args[0]} did not start.`);
}

/** `quiet` drops the log, for a part that is refused on purpose. */
export async function startOurs({
  quiet = false,
  within = null as string | null,
  checkout = ".",
  apps = APPS as object,
  variables = {} as Record<string, string>,
  data = tempFolder(within),
} = {}): Promise<Server & { pid: number; data: string }> {
  const args = [
    join(checkout, "dist/cli.js"),
    "serve",
    "--port",
    "0",
    "--data",
    data,
    "--var",
    `APPS=${JSON.stringify(apps)}`,
    ...Object.entries(variables).flatMap(([name, value]) => ["--var", `${name}=${value}`]),
  ];
  return { ...(await startProcess(args, quiet)), data };
}

/** With `files` it stores there, and otherwise nothing. */
export function startPeer(files?: string): Promise<Server & { pid: number }> {
  return startProcess(["bench/peer/server.cjs", ...(files ? [files] : [])]);
}

export const startColyseus = (): Promise<Server & { pid: number }> => startProcess(["bench/peer/colyseus-server.mjs"]);

/** Another checkout's probe gets this one's meter, so that both count the same things. */
const ownMeter: Plugin = {
  name: "own-meter",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/meter\.js$/ }, () => ({ path: resolve("bench/probe/meter.js") })),
};

/** On the same runtime, and through the same kind of socket, as `npm start`. */
async function startWorker(
  entry: string,
  classes: Record<string, string>,
  inspect: boolean,
  within: string | null,
  variables: Record<string, string> = {},
): Promise<Server & { inspector?: URL }> {
  const { outputFiles } = await build({
    bundle: true,
    format: "esm",
    external: ["cloudflare:workers", "node:async_hooks"],
    entryPoints: [entry],
    plugins: [ownMeter],
    write: false,
  });
  const miniflare = new Miniflare({
    name: "bench",
    modules: true,
    script: outputFiles[0]?.text ?? "",
    compatibilityDate: config.compatibility_date,
    // The probe's meter needs AsyncLocalStorage.
    compatibilityFlags: [...config.compatibility_flags, ...(entry.includes("probe") ? ["nodejs_als"] : [])],
    bindings: { RATE_LIMITS: "off", WEBHOOK_ALLOW_LOOPBACK: "true", APPS: JSON.stringify(APPS), ...variables },
    durableObjects: Object.fromEntries(
      Object.entries(classes).map(([name, className]) => [name, { className, useSQLite: true }]),
    ),
    durableObjectsPersist: tempFolder(within),
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
    inspectorPort: inspect ? 0 : undefined,
    cf: false,
  });
  const { origin } = await miniflare.unsafeGetDirectURL();
  const inspector = inspect ? new URL("/core:user:bench", await miniflare.getInspectorURL()) : undefined;
  return { url: origin, inspector, stop: () => miniflare.dispose() };
}

export const startFloor = (within: string | null): Promise<Server> =>
  startWorker("bench/floor/worker.js", { GAMES: "Floor" }, false, within);

export const startProbe = (
  inspect = false,
  within: string | null = null,
  checkout = ".",
  variables: Record<string, string> = {},
): Promise<Server & { inspector?: URL }> =>
  startWorker(
    join(checkout, "bench/probe/worker.js"),
    Object.fromEntries(config.durable_objects.bindings.map(({ name, class_name }) => [name, class_name])),
    inspect,
    within,
    variables,
  );

/** By all of a probe's objects so far. */
export const rowsReadOn = async (url: string): Promise<number> => JSON.parse(await http(`${url}/billed`, {})).rowsRead;
