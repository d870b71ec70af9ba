// Keeps this release's contract and a data folder that it wrote, for every later release to be tested against.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { version } from "../package.json";
import type { CreatedGame, Game, SeatToken } from "../src/contract/types.js";

const folder = `test/fixtures/releases/${version}`;
if (existsSync(folder)) throw new Error(`${folder} exists, and what a release left is never changed.`);
mkdirSync(folder, { recursive: true });

// A 410 disables the webhook, so no later test sends anything to this port.
const receiver = createServer((_request, response) => response.writeHead(410).end());
await once(receiver.listen(0, "127.0.0.1"), "listening");
const hook = { url: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`, metadata: { room: "č. 7" } };

const server = spawn(process.execPath, ["dist/cli.js", "serve", "--port", "0", "--data", `${folder}/data`]);
const base = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0];

interface Asked {
  token?: string;
  key?: string;
  body?: unknown;
}
const replies: unknown[] = [];

/** Reads and keyed requests give the same reply for ever, so those are the ones kept. */
async function call<Reply>(method: string, path: string, request: Asked = {}): Promise<Reply> {
  const { token, key, body } = request;
  const headers = { ...(token && { authorization: `Bearer ${token}` }), ...(key && { "idempotency-key": key }) };
  const response = await fetch(base + path, { method, headers, body: JSON.stringify(body) });
  const reply = await response.json();
  if (!response.ok) throw new Error(JSON.stringify(reply));
  if (key || method === "GET") replies.push({ method, path, request, status: response.status, body: reply });
  return reply;
}
const keyed = <Reply>(path: string, request: Asked): Promise<Reply> =>
  call("POST", path, { ...request, key: randomUUID() });

const players = [{ name: "Zoë 🃏", entropy: "luck" }, { name: "Bo" }, { bot: "easy" }];
const created = await keyed<CreatedGame>("/v1/games", { body: { players, rules: { rowSize: 3 }, webhooks: [hook] } });
const host = { token: created.hostToken };
const first = `/v1/games/${created.game.id}`;
const tokens = [created.seats[0]?.token, (await keyed<SeatToken>(`${first}/players/1/token`, host)).token];

async function play(path: string, start: Game, turns: number): Promise<void> {
  for (let game = start, played = 0; game.turn && played < turns; played++) {
    const request = { token: tokens[game.turn.seat], body: { type: "auto" }, key: played < 2 ? randomUUID() : "" };
    ({ game } = await call<{ game: Game }>("POST", `${path}/moves`, request));
  }
}

await play(first, created.game, Number.POSITIVE_INFINITY);
const { game: rematch } = await keyed<{ game: Game }>(`${first}/rematch`, host);
const second = `/v1/games/${rematch.id}`;
await play(second, rematch, 2);
await sleep(500);
const finishedExport = await call("GET", `${first}/export`);
for (const path of [first, `${first}/webhooks`, second, `${second}/events`, `${second}/webhooks`]) {
  await call("GET", path, host);
}

// An idle object closes its database, which folds the write-ahead log into the one file.
await sleep(15_000);
server.kill();
receiver.close();
await once(server, "close");
for (const name of readdirSync(`${folder}/data`, { recursive: true, encoding: "utf8" })) {
  if (/metadata\.sqlite|-shm$/.test(name)) rmSync(`${folder}/data/${name}`);
}
const playing = { id: rematch.id, tokens };
writeFileSync(`${folder}/replies.json`, `${JSON.stringify({ replies, finishedExport, playing })}\n`);
copyFileSync("openapi/openapi.json", `${folder}/openapi.json`);
