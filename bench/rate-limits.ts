// The runtime's CPU for a request with the rate limits on, against the same request with them off.

import { once } from "node:events";
import { Agent, get } from "node:http";
import { compareRounds } from "./cpu.js";
import { printTable, times } from "./figures.js";
import { OurGame } from "./our-game.js";
import { cpuMsOf, runtimeOf } from "./runtime.js";
import { startOurs } from "./servers.js";

const CONNECTIONS = 8;
const REQUESTS_EACH = 20;
const SLICES = 4;
const WARM_UPS = 2;
const ROUNDS = 9;

const SETUPS: Record<string, Record<string, string>> = {
  Off: { RATE_LIMITS: "off" },
  On: { RATE_LIMITS: "on" },
  "On, behind a proxy": { RATE_LIMITS: "on", PUBLIC_URL: "https://example.com" },
  "Off again": { RATE_LIMITS: "off" },
};

interface Target {
  pid: number;
  url: string;
}

let callers = 0;

/** Each round comes from a new address of loopback, so that none is refused. The servers take turns within it. */
async function measureRound(targets: Target[]): Promise<number[]> {
  const localAddress = `127.0.1.${++callers}`;
  const agent = new Agent({ keepAlive: true });
  const ask = async (url: string): Promise<void> => {
    for (let sent = 0; sent < REQUESTS_EACH; sent++) {
      const request = get(url, { agent, localAddress, headers: { "cf-connecting-ip": localAddress } });
      const [reply] = await once(request, "response");
      if (reply.statusCode !== 200) throw new Error(`${url} answered ${reply.statusCode}.`);
      await once(reply.resume(), "end");
    }
  };
  const runs = targets.map((target) => ({ ...target, ms: 0 }));
  const order = [...runs];
  for (let slice = 0; slice < SLICES; slice++) {
    order.push(order.shift() as (typeof runs)[number]);
    for (const run of order) {
      const before = cpuMsOf(run.pid);
      await times(CONNECTIONS, () => ask(run.url));
      run.ms += cpuMsOf(run.pid) - before;
    }
  }
  agent.destroy();
  return runs.map(({ ms }) => (ms * 1000) / (SLICES * CONNECTIONS * REQUESTS_EACH));
}

export async function rateLimits(): Promise<void> {
  const servers = await Promise.all(Object.values(SETUPS).map((variables) => startOurs({ variables })));
  const requests: Record<string, (base: string) => Promise<string>> = {
    "The health check": async (base) => `${base}/v1/health`,
    "Reading a game": async (base) => (await OurGame.create(base)).url,
  };
  const rows: (string | number)[][] = [];
  for (const [name, urlOn] of Object.entries(requests)) {
    const targets = await Promise.all(
      servers.map(async ({ pid, url }) => ({ pid: runtimeOf(pid).pid, url: await urlOn(url) })),
    );
    const rounds: number[][] = [];
    while (rounds.length < WARM_UPS + ROUNDS) rounds.push(await measureRound(targets));
    const of = (index: number): number[] => rounds.slice(WARM_UPS).map((round) => round[index] as number);
    for (const [index, setup] of Object.keys(SETUPS).entries())
      if (index > 0) rows.push([name, setup, ...compareRounds(of(index), of(0))]);
  }
  for (const server of servers) await server.stop();
  printTable(
    "CPU for a request with rate limits",
    ["Request", "Limits", "µs", "µs with limits off", "Ratio", "Lowest", "Highest"],
    rows,
  );
}
