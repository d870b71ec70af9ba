import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import type { MiniflareOptions } from "miniflare";
import type { Variables } from "../platform/settings.js";
import { readSettings } from "../platform/settings.js";
import { readAssets } from "./assets.js";
import { claimDataFolder } from "./data-folder.js";
import { codeOf, Failure, misuse } from "./failure.js";
import { keptKey, LOCAL_APP } from "./local-keys.js";
import { superviseRuntime } from "./runtime-process.js";

export interface ServerOptions {
  host: string;
  /** 0 takes any free port. */
  port: number;
  data: string;
  variables: Record<string, string>;
  /** Gets each line that the Worker logs. */
  log(line: string): void;
  /** Called if the runtime ends without being asked to. */
  onCrash(): void;
}

export interface LocalServer {
  url: string;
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
  ratelimits: { name: string; simple: { limit: number; period: 10 | 60 } }[];
}

type Runtime = typeof import("miniflare");

const LOOPBACK_DEFAULTS: Variables = { WEBHOOK_ALLOW_LOOPBACK: "true", RATE_LIMITS: "off" };

/** Runs the built Worker on workerd, the runtime that Cloudflare uses. */
export async function startServer(options: ServerOptions): Promise<LocalServer> {
  const runtime = await loadRuntime();
  const address = await checkAddress(options);
  // With a public address there is a proxy in front, and strangers behind that.
  const onLoopback = /^(127\.|::1$)/.test(address) && !options.variables.PUBLIC_URL?.trim();
  const variables = { ...(onLoopback && LOOPBACK_DEFAULTS), ...options.variables } as Record<string, string>;
  requireReadable(variables);
  const release = await claimDataFolder(options.data);
  const appKey = onLoopback && variables.APPS === undefined ? keptKey(options.data, "app") : undefined;
  const adminKey = onLoopback && variables.ADMIN_KEY === undefined ? keptKey(options.data, "admin") : undefined;
  if (adminKey) variables.ADMIN_KEY = adminKey;
  if (appKey) variables.APPS = JSON.stringify({ [LOCAL_APP]: { keys: [appKey], guests: true } });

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
        miniflare = new runtime.Miniflare({ ...workerOptions(runtime, options, variables), ...entry });
        return direct ? miniflare.unsafeGetDirectURL() : miniflare.ready;
      },
      () => running && options.onCrash(),
    );
    running = true;
    return {
      url: `http://${options.host.includes(":") ? `[${options.host}]` : options.host}:${port || 80}`,
      appKey,
      adminKey,
      stop,
    };
  } catch (error) {
    await stop();
    throw new Failure(`The runtime did not start: ${(error as Error).message}`);
  }
}

function requireReadable(variables: Variables): void {
  try {
    readSettings(variables);
  } catch (error) {
    throw misuse((error as Error).message);
  }
}

async function loadRuntime(): Promise<Runtime> {
  try {
    return await import("miniflare");
  } catch {
    throw new Failure("The local server needs miniflare. Install this package again without --omit=optional.");
  }
}

/** workerd's own report of a bad address is a stack trace, so the address is tried here first. */
async function checkAddress({ host, port }: ServerOptions): Promise<string> {
  const probe = createServer();
  try {
    await once(probe.listen(port, host), "listening");
  } catch (error) {
    const code = codeOf(error);
    if (code === "EADDRINUSE") throw new Failure(`Port ${port} is in use. Choose another with --port.`);
    throw new Failure(`Cannot listen on ${host}, port ${port} (${code}). Check --host and --port.`);
  }
  const { address } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return address;
}

function workerOptions(runtime: Runtime, options: ServerOptions, variables: Record<string, string>): MiniflareOptions {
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
    ratelimits: Object.fromEntries(config.ratelimits.map(({ name, simple }) => [name, { simple }])),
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
    handleRuntimeStdio: (...streams: Readable[]) => {
      for (const input of streams) createInterface({ input }).on("line", options.log);
    },
  };
}
