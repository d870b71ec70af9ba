import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect } from "node:net";
import { beforeAll, vi } from "vitest";
import { startServer as startLocalServer } from "../../src/cli/local-server.js";
import { apiAt } from "./api.js";
import { checkAgainstContract } from "./contract.js";
import { CLI, launch, stopAtEndOfFile, tempFolder } from "./process.js";
import { send } from "./send.js";

/** The major version that this Node should get. */
export const EXPECTED_MINIFLARE = process.versions.node.localeCompare("22.19", "en", { numeric: true }) < 0 ? "4" : "5";

/** One at a time, or two servers would each take the other's process for their own. */
let starts = Promise.resolve();

/** Calls the function that `trash-api serve` calls, which saves a Node process for each server. */
async function startInProcess(server, port, variables) {
  const lines = [];
  const options = {
    host: "127.0.0.1",
    port,
    data: server.data,
    variables,
    log: (line) => lines.push(line),
    onCrash: () => console.error(`workerd stopped by itself. Its last lines:\n${lines.slice(-20).join("\n")}`),
  };
  const started = starts.then(() => startLocalServer(options));
  starts = started.catch(() => {});
  const { stop, url, appKey, adminKey } = await started;
  stopAtEndOfFile(stop);
  return { url, appKey, adminKey, stop, logLines: () => [...lines] };
}

/** `trash-api serve`, as a user runs it. */
async function startAsCommand(server, port, variables, moreFlags) {
  const flags = Object.entries(variables).flatMap(([name, value]) => ["--var", `${name}=${value}`]);
  const args = [CLI, "serve", "--port", String(port), "--data", server.data, ...flags, ...moreFlags];
  // A killed server cannot remove its temporary files.
  const child = launch(process.execPath, args, { env: { ...process.env, TMPDIR: tempFolder() } });
  const [url] = await child.printed(/http:\S+(?=\n)/);
  return { url, process: child, stop: child.killGroup, logLines: () => child.stderr.split("\n").filter(Boolean) };
}

/** workerd, with real Durable Objects on disk. Every reply is held to the contract. */
function makeServer(startWith, variables, data, flags = []) {
  const server = {
    url: "",
    data,
    ...apiAt((path, init) => send(server.url + path, init), checkAgainstContract),
    /** A second start takes the same port and folder. */
    async start(newVariables = variables) {
      const port = server.url ? Number(new URL(server.url).port) : 0;
      return Object.assign(server, await startWith(server, port, newVariables, flags));
    },
    /** As in a crash: workerd gets SIGKILL. */
    async kill() {
      await server.stop();
      await portFreed(server.url);
    },
    async restart(newVariables) {
      await server.kill();
      await server.start(newVariables);
    },
    /** An object that is in memory has its database open, and so a write-ahead log beside it. */
    gamesAwake: () =>
      readdirSync(data, { recursive: true }).filter((name) => /GameObject.[0-9a-f]{64}\.sqlite-wal$/.test(name)).length,
  };
  return server;
}

export function startServer(variables = {}, data = tempFolder()) {
  return makeServer(startInProcess, variables, data).start();
}

/** For a test of the command itself: its flags, its output or its process. */
export function startCommand(variables = {}, flags = []) {
  return makeServer(startAsCommand, variables, tempFolder(), flags).start();
}

/** One server for a whole test file. */
export function useServer(variables = {}) {
  const server = makeServer(startInProcess, variables, tempFolder());
  beforeAll(() => server.start());
  return server;
}

export function portFreed(url) {
  const refused = async () => {
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    const outcome = await once(socket, "connect").catch(() => null);
    socket.destroy();
    return outcome === null;
  };
  return vi.waitUntil(refused, { timeout: 20_000, interval: 20 });
}
