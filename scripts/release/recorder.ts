// Runs a release's own server on a fixture's data folder, and notes what it answers.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export interface Sent {
  token?: string;
  key?: string;
  body?: unknown;
}

export interface Recorder {
  /** Reads and keyed requests give the same reply for ever, so those are the ones kept. */
  replies: unknown[];
  call<Reply>(method: string, path: string, request?: Sent): Promise<Reply>;
  keyed<Reply>(path: string, request: Sent): Promise<Reply>;
  stop(): Promise<void>;
}

/** `checkout` must be built. `clockAheadMs` moves the Worker's clock, for data that would otherwise expire. */
export async function record(checkout: string, data: string, clockAheadMs = 0): Promise<Recorder> {
  const copy = mkdtempSync(join(tmpdir(), "trash-release-"));
  cpSync(join(checkout, "dist"), join(copy, "dist"), { recursive: true });
  cpSync(join(checkout, "package.json"), join(copy, "package.json"));
  symlinkSync(resolve(checkout, "node_modules"), join(copy, "node_modules"));
  const worker = join(copy, "dist/worker.js");
  const clock = `{ const now = Date.now; Date.now = () => now() + ${clockAheadMs}; }\n`;
  writeFileSync(worker, clock + readFileSync(worker, "utf8"));

  const server = spawn(process.execPath, [join(copy, "dist/cli.js"), "serve", "--port", "0", "--data", data]);
  const base = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0];
  const replies: unknown[] = [];

  async function call<Reply>(method: string, path: string, request: Sent = {}): Promise<Reply> {
    const { token, key, body } = request;
    const headers = { ...(token && { authorization: `Bearer ${token}` }), ...(key && { "idempotency-key": key }) };
    const response = await fetch(base + path, { method, headers, body: JSON.stringify(body) });
    const reply = await response.json();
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

  return { replies, call, keyed: (path, request) => call("POST", path, { ...request, key: randomUUID() }), stop };
}
