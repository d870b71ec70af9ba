import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import config from "../dist/wrangler.config.json";

export interface Server {
  url: string;
  stop(): Promise<void>;
}

/** Apps on the probe's server. */
export const APPS = { small: { keys: [`app_${"s".repeat(32)}`] }, large: { keys: [`app_${"l".repeat(32)}`] } };

/** Every server stores on the same disk. */
export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "trash-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

async function startProcess(args: string[], quiet = false): Promise<Server & { pid: number }> {
  const env = { ...process.env, NODE_ENV: "production" };
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", quiet ? "ignore" : "inherit"] });
  const stop = async (): Promise<void> => void child.kill();
  child.once("exit", () => {
    if (!child.killed) throw new Error(`${args[0]} stopped by itself.`);
  });
  process.prependOnceListener("exit", stop);
  for await (const line of createInterface({ input: child.stdout })) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, stop, pid: child.pid as number };
  }
  throw new Error(`${args[0]} did not start.`);
}

/** `quiet` drops the log, for a part that is refused on purpose. */
export async function startOurs({ quiet = false } = {}): Promise<Server & { pid: number; data: string }> {
  const data = tempFolder();
  return { ...(await startProcess(["dist/cli.js", "serve", "--port", "0", "--data", data], quiet)), data };
}

export function startPeer(storage: "memory" | "files"): Promise<Server> {
  return startProcess(["bench/peer/server.cjs", ...(storage === "files" ? [tempFolder()] : [])]);
}

/** On the same runtime, and through the same kind of socket, as `npm start`. */
async function startWorker(
  entry: string,
  classes: Record<string, string>,
  inspect: boolean,
): Promise<Server & { inspector?: URL }> {
  const { outputFiles } = await build({
    bundle: true,
    format: "esm",
    external: ["cloudflare:workers"],
    entryPoints: [entry],
    write: false,
  });
  const miniflare = new Miniflare({
    name: "bench",
    modules: true,
    script: outputFiles[0]?.text ?? "",
    compatibilityDate: config.compatibility_date,
    bindings: { RATE_LIMITS: "off", APPS: JSON.stringify(APPS) },
    durableObjects: Object.fromEntries(
      Object.entries(classes).map(([name, className]) => [name, { className, useSQLite: true }]),
    ),
    durableObjectsPersist: tempFolder(),
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
    inspectorPort: inspect ? 0 : undefined,
    cf: false,
  });
  const { origin } = await miniflare.unsafeGetDirectURL();
  const inspector = inspect ? new URL("/core:user:bench", await miniflare.getInspectorURL()) : undefined;
  return { url: origin, inspector, stop: () => miniflare.dispose() };
}

export const startFloor = (): Promise<Server> => startWorker("bench/floor/worker.js", { GAMES: "Floor" }, false);

export const startProbe = (inspect = false): Promise<Server & { inspector?: URL }> =>
  startWorker(
    "bench/probe/worker.js",
    Object.fromEntries(config.durable_objects.bindings.map(({ name, class_name }) => [name, class_name])),
    inspect,
  );
