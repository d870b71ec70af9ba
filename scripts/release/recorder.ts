// Runs a release's own server on a fixture's data folder, and notes what it answers.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** What releases from 1.1 on are run with, so that no key is made in the data folder. */
export const VARIABLES = {
  APPS: JSON.stringify({ kept: { keys: [`app_${"test".repeat(8)}`] } }),
  ADMIN_KEY: `admin_${"test".repeat(8)}`,
};

/** For the scene of that name, from 1.2 on. */
export const MODERATED_VARIABLES = {
  ...VARIABLES,
  APPS: JSON.stringify({
    ...JSON.parse(VARIABLES.APPS),
    moderated: { keys: [`app_${"more".repeat(8)}`], feed: { events: ["*"] } },
  }),
  VAPID_KEY: "test".repeat(11).slice(0, 42).concat("A"),
};

export interface Sent {
  headers?: Record<string, string>;
  token?: string;
  key?: string;
  body?: unknown;
}

export interface Recorder {
  /** Reads and keyed requests give the same reply for ever, so those are the ones kept. */
  replies: unknown[];
  call<Reply>(method: string, path: string, request?: Sent): Promise<Reply>;
  keyed<Reply>(path: string, request: Sent): Promise<Reply>;
  /** Runs the release's own `backup` command. */
  backUp(file: string): void;
  stop(): Promise<void>;
}

/** `checkout` must be built. `clockAheadMs` moves the Worker's clock, for data that would otherwise expire. */
export async function record(checkout: string, data: string, variables: object, clockAheadMs = 0): Promise<Recorder> {
  const copy = mkdtempSync(join(tmpdir(), "trash-release-"));
  cpSync(join(checkout, "dist"), join(copy, "dist"), { recursive: true });
  cpSync(join(checkout, "package.json"), join(copy, "package.json"));
  symlinkSync(resolve(checkout, "node_modules"), join(copy, "node_modules"));
  const worker = join(copy, "dist/worker.js");
  const clock = `{ const now = Date.now; Date.now = () => now() + ${clockAheadMs}; }\n`;
  writeFileSync(worker, clock + readFileSync(worker, "utf8"));

  const cli = join(copy, "dist/cli.js");
  const flags = Object.entries(variables).flatMap(([name, value]) => ["--var", `${name}=${value}`]);
  const server = spawn(process.execPath, [cli, "serve", "--port", "0", "--data", data, ...flags]);
  const base = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0];
  const replies: unknown[] = [];

  async function call<Reply>(method: string, path: string, request: Sent = {}): Promise<Reply> {
    const { token, key, body } = request;
    const headers = {
      ...request.headers,
      ...(token && { authorization: `Bearer ${token}` }),
      ...(key && { "idempotency-key": key }),
    };
    const response = await fetch(base + path, { method, headers, body: JSON.stringify(body) });
    const reply = response.status === 204 || response.status === 202 ? null : await response.json();
    if (!response.ok) throw new Error(JSON.stringify(reply));
    if (key || method === "GET") replies.push({ method, path, request, status: response.status, body: reply });
    return reply;
  }

  async function stop(): Promise<void> {
    // An idle object closes its database, which folds the write-ahead log into the one file.
    await sleep(15_000);
    server.kill();
    await once(server, "close");
    rmSync(copy, { recursive: true });
  }

  function backUp(file: string): void {
    const env = { ...process.env, TRASH_ADMIN_KEY: VARIABLES.ADMIN_KEY };
    execFileSync(process.execPath, [cli, "backup", "--url", String(base), "--out", file], { env });
  }

  return {
    replies,
    call,
    backUp,
    keyed: (path, request) => call("POST", path, { ...request, key: randomUUID() }),
    stop,
  };
}
