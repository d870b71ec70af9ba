// workerd's configuration. Miniflare's own has two ways in, and neither suits a public server: its entry Worker doubles
// a request's CPU, and its direct socket takes the caller's address from the caller.

import { readFileSync } from "node:fs";
import type { Config } from "miniflare";
import type { Rate } from "../platform/memory-rate-limiter.js";
import { readSettings } from "../platform/settings.js";
import type { LocalOptions } from "./local-worker.js";
import { built } from "./package-files.js";

/** The parts of wrangler.toml that the local runtime needs. */
interface WranglerConfig {
  name: string;
  compatibility_date: string;
  compatibility_flags: string[];
  durable_objects: { bindings: { name: string; class_name: string }[] };
  ratelimits: { name: string; simple: Rate }[];
}

/** Miniflare gives the runtime the addresses of a socket and a service with these names. */
export const PUBLIC_SOCKET = "entry";
const ASSET_SERVICE = "loopback";

const ENTRY = `
import worker from "./worker.js";
import { forLocalServer } from "./local-worker.js";
export * from "./worker.js";
export default forLocalServer(worker);`;

export function runtimeConfig(data: string, variables: Record<string, string>, isPublic: boolean): Config {
  const wrangler: WranglerConfig = JSON.parse(readFileSync(built("wrangler.config.json"), "utf8"));
  const objects = wrangler.durable_objects.bindings;
  const { allowLoopback, publicUrl } = readSettings(variables);
  const options: LocalOptions = {
    rates: Object.fromEntries(wrangler.ratelimits.map(({ name, simple }) => [name, simple])),
    behindProxy: publicUrl !== null,
    compressFiles: isPublic,
  };
  const worker = {
    modules: [
      { name: "entry.js", esModule: ENTRY },
      ...["worker.js", "local-worker.js"].map((name) => ({ name, esModule: readFileSync(built(name), "utf8") })),
    ],
    compatibilityDate: wrangler.compatibility_date,
    compatibilityFlags: wrangler.compatibility_flags,
    bindings: [
      ...Object.entries(variables).map(([name, text]) => ({ name, text })),
      ...objects.map(({ name, class_name }) => ({ name, durableObjectNamespace: { className: class_name } })),
      { name: "ASSETS", service: { name: ASSET_SERVICE } },
      { name: "LOCAL_DATA", service: { name: "data to read" } },
      { name: "LOCAL_OPTIONS", json: JSON.stringify(options) },
    ],
    // The key names the class's folder and goes into each object's id, so stored games depend on it.
    durableObjectNamespaces: objects.map(({ class_name }) => ({
      className: class_name,
      uniqueKey: `${wrangler.name}-${class_name}`,
      enableSql: true,
    })),
    durableObjectStorage: { localDisk: "data" },
    globalOutbound: { name: "internet" },
  };
  // A public name that resolves to a private address must not reach this machine's network.
  const allow = allowLoopback ? ["public", "local"] : ["public"];
  return {
    services: [
      { name: wrangler.name, worker },
      { name: "data", disk: { path: data, writable: true } },
      { name: "data to read", disk: { path: data, writable: false } },
      { name: "internet", network: { allow, tlsOptions: { trustBrowserCas: true } } },
      { name: ASSET_SERVICE, external: { http: {} } },
    ],
    sockets: [{ name: PUBLIC_SOCKET, service: { name: wrangler.name }, http: {} }],
    structuredLogging: true,
  };
}
