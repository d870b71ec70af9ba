import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { runsCurrentTools } from "../../scripts/node-version.mjs";
import type { Variables } from "../platform/settings.js";
import { readSettings } from "../platform/settings.js";
import { startAssetServer } from "./asset-server.js";
import { CliError, codeOf, usageError } from "./cli-error.js";
import { claimDataFolder } from "./data-folder.js";
import { LOCAL_APP, loadOrCreateKey } from "./local-keys.js";
import { spreadOverdueAlarms } from "./overdue-alarms.js";
import { built, PACKAGE_ROOT } from "./package-files.js";
import { PUBLIC_SOCKET, runtimeConfig } from "./runtime-config.js";
import { disposeOnExit, superviseRuntime } from "./runtime-process.js";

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
  /** Kills the runtime, as a crash would. Every acknowledged move is stored. */
  stop(): Promise<void>;
}

/** Miniflare 4 or 5. It brings workerd, and we use only its means of starting that. */
type Miniflare = typeof import("miniflare");

const LOOPBACK_DEFAULTS: Variables = {
  WEBHOOK_ALLOW_LOOPBACK: "true",
  RATE_LIMITS: "off",
  VAPID_SUBJECT: "mailto:local@example.com",
};

/** Runs the built Worker on workerd, the runtime that Cloudflare uses. */
export async function startServer(options: ServerOptions): Promise<LocalServer> {
  const { miniflare, miniflareVersion } = loadMiniflare();
  const address = await checkAddress(options);
  // With a public address there is a proxy in front, and strangers behind that.
  const onLoopback = /^(127\.|::1$)/.test(address) && !options.variables.PUBLIC_URL?.trim();
  const variables = { ...(onLoopback && LOOPBACK_DEFAULTS), ...options.variables } as Record<string, string>;
  requireReadable(variables);
  if (miniflareVersion.startsWith("4.")) refuseNewerData(options.data);
  const release = await claimDataFolder(options.data);
  const appKey = onLoopback && variables.APPS === undefined ? loadOrCreateKey(options.data, "app") : undefined;
  const adminKey = onLoopback && variables.ADMIN_KEY === undefined ? loadOrCreateKey(options.data, "admin") : undefined;
  if (adminKey) variables.ADMIN_KEY = adminKey;
  if (onLoopback) variables.VAPID_KEY ??= loadOrCreateKey(options.data, "vapid");
  const localApp = { keys: [appKey], guests: true, gameUrl: options.gameUrl, feed: { events: ["*"] } };
  if (appKey) variables.APPS = JSON.stringify({ [LOCAL_APP]: localApp });

  // A server that may be overrun is better than none.
  await spreadOverdueAlarms(options.data, Date.now()).catch((error: Error) =>
    options.log(`Overdue timers could not be spread out, and may all run at once. ${error.message}`),
  );
  const assets = await startAssetServer(built("public"));
  const runtime = new miniflare.Runtime();
  const stopWatchingExit = disposeOnExit(runtime);
  let running = false;
  const stop = async (): Promise<void> => {
    running = false;
    await runtime.dispose();
    stopWatchingExit();
    assets.stop();
    release();
  };
  try {
    const config = miniflare.serializeConfig(runtimeConfig(options.data, variables, !onLoopback));
    const runtimeOptions = {
      entryAddress: joinHostPort(address, options.port),
      loopbackAddress: assets.address,
      requiredSockets: [PUBLIC_SOCKET],
      handleStructuredLogs: ({ message }: { message: string }) => options.log(message),
    };
    const ports = await superviseRuntime(
      () => runtime.updateConfig(config, runtimeOptions, [], new AbortController().signal),
      () => running && options.onCrash(),
    );
    const port = ports?.get(PUBLIC_SOCKET);
    if (port === undefined) throw new Error("It ended before it listened.");
    running = true;
    return { url: `http://${joinHostPort(options.host, port)}`, miniflareVersion, appKey, adminKey, stop };
  } catch (error) {
    await stop();
    throw new CliError(`The runtime did not start: ${(error as Error).message}`);
  }
}

function joinHostPort(host: string, port: number): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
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
function loadMiniflare(): { miniflare: Miniflare; miniflareVersion: string } {
  const load = createRequire(join(PACKAGE_ROOT, runsCurrentTools ? "scripts/current" : ".", "package.json"));
  try {
    return { miniflare: load("miniflare"), miniflareVersion: load("miniflare/package.json").version };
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
