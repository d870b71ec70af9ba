import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, unlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { MiniflareOptions, SharedOptions, WorkerOptions } from "miniflare";
import { runsCurrentTools } from "../../scripts/node-version.mjs";
import type { Variables } from "../platform/settings.js";
import { readSettings } from "../platform/settings.js";
import { readAssets } from "./assets.js";
import { CliError, codeOf, usageError } from "./cli-error.js";
import { claimDataFolder } from "./data-folder.js";
import { LOCAL_APP, loadOrCreateKey } from "./local-keys.js";
import { superviseRuntime } from "./runtime-process.js";

export interface ServerOptions {
  host: string;
  /** 0 takes any free port. */
  port: number;
  data: string;
  variables: Record<string, string>;
  /** For the app `local`. */
  gameUrl?: string;
  /** Gets each line that the Worker logs. */
  log(line: string): void;
  /** Called if the runtime ends without being asked to. */
  onCrash(): void;
}

export interface LocalServer {
  url: string;
  miniflareVersion: string;
  /** The key of the app `local`, where the server made one. */
  appKey?: string;
  adminKey?: string;
  stop(): Promise<void>;
}

/** The parts of wrangler.toml that the local runtime needs. */
interface WranglerConfig {
  name: string;
  compatibility_date: string;
  compatibility_flags: string[];
  durable_objects: { bindings: { name: string; class_name: string }[] };
  ratelimits: { name: string; namespace_id: string; simple: { limit: number; period: 10 | 60 } }[];
}

/** Miniflare 4 or 5. Only 5 has the function, which takes the options of 4. */
type Runtime = typeof import("miniflare") & { convertV4MiniflareOptions?(options: object): MiniflareOptions };

type V4Options = SharedOptions & WorkerOptions;

const LOOPBACK_DEFAULTS: Variables = {
  WEBHOOK_ALLOW_LOOPBACK: "true",
  RATE_LIMITS: "off",
  VAPID_SUBJECT: "mailto:local@example.com",
};

/** Runs the built Worker on workerd, the runtime that Cloudflare uses. */
export async function startServer(options: ServerOptions): Promise<LocalServer> {
  const { runtime, miniflareVersion } = loadRuntime();
  const address = await checkAddress(options);
  // With a public address there is a proxy in front, and strangers behind that.
  const onLoopback = /^(127\.|::1$)/.test(address) && !options.variables.PUBLIC_URL?.trim();
  const variables = { ...(onLoopback && LOOPBACK_DEFAULTS), ...options.variables } as Record<string, string>;
  requireReadable(variables);
  if (!runtime.convertV4MiniflareOptions) refuseNewerData(options.data);
  const release = await claimDataFolder(options.data);
  const appKey = onLoopback && variables.APPS === undefined ? loadOrCreateKey(options.data, "app") : undefined;
  const adminKey = onLoopback && variables.ADMIN_KEY === undefined ? loadOrCreateKey(options.data, "admin") : undefined;
  if (adminKey) variables.ADMIN_KEY = adminKey;
  if (onLoopback) variables.VAPID_KEY ??= loadOrCreateKey(options.data, "vapid");
  const localApp = { keys: [appKey], guests: true, gameUrl: options.gameUrl, feed: { events: ["*"] } };
  if (appKey) variables.APPS = JSON.stringify({ [LOCAL_APP]: localApp });

  // Miniflare's own entry is the only one that tells the Worker a client's address, but it is much slower.
  const direct = !readSettings(variables).rateLimits;
  const socket = { host: address, port: options.port };
  const entry = direct ? { unsafeDirectSockets: [socket] } : socket;

  let running = false;
  let miniflare: InstanceType<Runtime["Miniflare"]> | undefined;
  const stop = async (): Promise<void> => {
    running = false;
    await miniflare?.dispose().catch(() => {});
    release();
  };
  try {
    const { port } = await superviseRuntime(
      () => {
        const forV4 = { ...workerOptions(runtime, options, variables), ...entry };
        miniflare = new runtime.Miniflare(runtime.convertV4MiniflareOptions?.(adaptToV5(forV4, options.data)) ?? forV4);
        return direct ? miniflare.unsafeGetDirectURL() : miniflare.ready;
      },
      () => running && options.onCrash(),
    );
    running = true;
    return {
      url: `http://${options.host.includes(":") ? `[${options.host}]` : options.host}:${port || 80}`,
      miniflareVersion,
      appKey,
      adminKey,
      stop,
    };
  } catch (error) {
    await stop();
    throw new CliError(`The runtime did not start: ${(error as Error).message}`);
  }
}

function requireReadable(variables: Variables): void {
  try {
    readSettings(variables);
  } catch (error) {
    throw usageError((error as Error).message);
  }
}

/**
 * A clone keeps Miniflare 5 in scripts/current/. The package has no such folder, so the search goes on upwards to the
 * one Miniflare that npm chose for its Node.
 */
function loadRuntime(): { runtime: Runtime; miniflareVersion: string } {
  const load = createRequire(new URL(runsCurrentTools ? "../scripts/current/" : "./", import.meta.url));
  try {
    return { runtime: load("miniflare"), miniflareVersion: load("miniflare/package.json").version };
  } catch {
    throw new CliError(
      "The local server needs miniflare. Install this package again with npm on this Node, without --omit=optional.",
    );
  }
}

/** Miniflare 5's workerd adds a column to its table of alarms, and 4's then dies at start with a stack trace. */
function refuseNewerData(data: string): void {
  const files = ["metadata.sqlite", "metadata.sqlite-wal"].map((name) => join(data, "trash-api-GameObject", name));
  if (!files.some((file) => existsSync(file) && readFileSync(file).includes("actor_name"))) return;
  throw new CliError(
    `The data folder ${data} has been used with Miniflare 5. Use Node 22.19 or later, or choose another with --data.`,
  );
}

/** Makes up for the two options that Miniflare 5 has dropped: a folder for objects, and a limit on outbound addresses. */
function adaptToV5(options: V4Options, data: string): object {
  const { host, port, cf, handleStructuredLogs, outboundService, ...worker } = options;
  // A binding can still be a limited network, so every outbound request goes through a Worker that has one.
  const outbound = {
    name: "outbound",
    modules: true,
    script: "export default { fetch: (request, env) => env.NETWORK.fetch(request) };",
    compatibilityDate: worker.compatibilityDate,
    serviceBindings: { NETWORK: outboundService },
  };
  const workers = [{ ...worker, outboundService: outbound.name }, outbound];
  return { host, port, cf, handleStructuredLogs, resourcePersistencePath: linkToData(data), workers };
}

/**
 * Miniflare 5 keeps objects in `do` under the folder that it is given. With a link of that name, a data folder has one
 * layout on every runtime, and Miniflare's own files stay out of it.
 */
function linkToData(data: string): string {
  const folder = mkdtempSync(join(tmpdir(), "trash-api-runtime-"));
  // Windows allows a junction without privileges. Elsewhere the type is ignored.
  symlinkSync(resolve(data), join(folder, "do"), "junction");
  process.once("exit", () => {
    try {
      unlinkSync(join(folder, "do"));
      rmSync(folder, { recursive: true });
    } catch {
      // The system cleans its temporary folder.
    }
  });
  return folder;
}

/** workerd's own report of a bad address is a stack trace, so the address is tried here first. */
async function checkAddress({ host, port }: ServerOptions): Promise<string> {
  const probe = createServer();
  try {
    await once(probe.listen(port, host), "listening");
  } catch (error) {
    const code = codeOf(error);
    if (code === "EADDRINUSE") throw new CliError(`Port ${port} is in use. Choose another with --port.`);
    throw new CliError(`Cannot listen on ${host}, port ${port} (${code}). Check --host and --port.`);
  }
  const { address } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return address;
}

function workerOptions(runtime: Runtime, options: ServerOptions, variables: Record<string, string>): V4Options {
  const built = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
  const config: WranglerConfig = JSON.parse(readFileSync(built("wrangler.config.json"), "utf8"));
  const assets = readAssets(built("public"));
  const allow = readSettings(variables).allowLoopback ? ["public", "local"] : ["public"];
  return {
    name: config.name,
    modulesRoot: built("."),
    modules: [{ type: "ESModule", path: built("worker.js") }],
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    bindings: variables,
    durableObjects: Object.fromEntries(
      config.durable_objects.bindings.map(({ name, class_name }) => [name, { className: class_name, useSQLite: true }]),
    ),
    durableObjectsPersist: options.data,
    ratelimits: Object.fromEntries(config.ratelimits.map(({ name, ...limiter }) => [name, limiter])),
    // Miniflare's `assets` option would put a router in front of every API request.
    serviceBindings: {
      LOCAL_DATA: { disk: { path: options.data, writable: false } },
      ASSETS: (request: { url: string }) => {
        const asset = assets.get(new URL(request.url).pathname);
        return new runtime.Response(asset?.body, { status: asset ? 200 : 404, headers: asset?.headers });
      },
    },
    // A public name that resolves to a private address must not reach this machine's network.
    outboundService: { network: { allow, tlsOptions: { trustBrowserCas: true } } },
    cf: false,
    handleStructuredLogs: ({ message }: { message: string }) => options.log(message),
  };
}
