import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Miniflare } from "miniflare";
import { expect, onTestFinished } from "vitest";
import { apiAt } from "../api.js";
import { send } from "../send.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const modules = (...paths) => paths.map((path) => ({ type: "ESModule", path: pathOf(path) }));

/** The built Worker under a tail worker, until the test ends. */
export async function startTracedServer(variables = {}) {
  const config = JSON.parse(readFileSync(pathOf("../../../dist/wrangler.config.json"), "utf8"));
  const common = {
    modulesRoot: pathOf("../../.."),
    compatibilityDate: config.compatibility_date,
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
  };
  const miniflare = new Miniflare({
    cf: false,
    // The log has a line for every call.
    handleRuntimeStdio(stdout, stderr) {
      stdout.resume();
      stderr.on("data", (text) => console.error(String(text)));
    },
    workers: [
      {
        ...common,
        name: "api",
        modules: modules("worker.js", "../../../dist/worker.js"),
        compatibilityFlags: config.compatibility_flags,
        bindings: { RATE_LIMITS: "off", ...variables },
        durableObjects: Object.fromEntries(
          config.durable_objects.bindings.map(({ name, class_name }) => [
            name,
            { className: class_name, useSQLite: true },
          ]),
        ),
        tails: ["tail"],
      },
      { ...common, name: "tail", modules: modules("tail.js") },
    ],
  });
  onTestFinished(() => miniflare.dispose());
  const [api, tail] = [await miniflare.unsafeGetDirectURL("api"), await miniflare.unsafeGetDirectURL("tail")];
  const read = async (url) => JSON.parse(await (await send(url, {})).text());

  /** A trace comes only when its invocation has ended, so this waits until every call has both of its ends. */
  async function longestChain() {
    let chains;
    const untraced = async () => {
      const invocations = await read(tail);
      chains = chainsOf(invocations, await read(new URL("/calls", api)));
      return {
        callsWithoutChain: chains.filter((chain) => !chain).length,
        invocationsWithoutCall: invocations.filter(({ origin, number }) => !origin && !number).length,
      };
    };
    await expect.poll(untraced, { interval: 100 }).toEqual({ callsWithoutChain: 0, invocationsWithoutCall: 0 });
    expect(chains.length, "calls traced").toBeGreaterThan(0);
    return chains.reduce((longest, chain) => (chain.length > longest.length ? chain : longest));
  }

  return { ...apiAt((path, init) => send(new URL(path, api), init)), longestChain };
}

/** For each call, the hops from a request, an alarm or a socket to its callee; undefined if a trace is missing. */
function chainsOf(invocations, count) {
  const arrived = new Set(invocations.map(({ number }) => number));
  const made = new Map(invocations.flatMap((by) => by.calls.map(([number, label]) => [number, { by, label }])));
  const chains = [];
  // A call's number is higher than that of the call it is charged to.
  for (let number = 1; number <= count; number++) {
    const { by, label } = made.get(String(number)) ?? {};
    const before = by?.origin ? [by.origin] : chains[by?.number - 1];
    chains.push(before && arrived.has(String(number)) ? [...before, label] : undefined);
  }
  return chains;
}
