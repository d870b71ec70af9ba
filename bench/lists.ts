// A page of a user's games and of the leaderboard, in two apps on one server.

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { median, printTable, timed, times } from "./figures.js";
import { APPS, RAM, rowsReadOn, startProbe } from "./servers.js";
import { http } from "./wire.js";

const SIZES = { small: 1000, large: 10_000 };
const READS = 200;

export async function lists(): Promise<void> {
  const server = await startProbe(false, RAM);
  const rowsRead = (): Promise<number> => rowsReadOn(server.url);

  // One user has played every game, each against another rival.
  const newsOf = (app: string, number: number): object => {
    const at = new Date(Date.now() - number * 1000).toISOString();
    const players = ["busy", `rival ${number}`].map((userId, seat) => ({
      seat,
      name: userId,
      userId,
      bot: null,
      status: "active",
      place: 1,
    }));
    const id = randomBytes(16).toString("hex");
    const summary = {
      id,
      app,
      status: "finished",
      players,
      winner: number % 2,
      rematchOf: null,
      createdAt: at,
      endedAt: at,
    };
    return { instance: id, version: 9, summary, counts: true };
  };
  for (const [app, size] of Object.entries(SIZES)) {
    for (let from = 0; from < size; from += 250) {
      await http(`${server.url}/hear`, {
        app,
        userId: "busy",
        news: Array.from({ length: 250 }, (_, index) => newsOf(app, from + index)),
      });
    }
  }

  const paths = {
    "A user's games": "/v1/users/busy/games",
    "An app's games": "/v1/games",
    // A cursor from before the leader, as a first page would come from the cache.
    "The leaderboard": "/v1/apps/APP/leaderboard?cursor=0-0-999999-0-00",
    "A user's rank": "/v1/users/rival%200",
  };
  const rows: (string | number)[][] = [];
  for (const [name, path] of Object.entries(paths)) {
    const read = (app: keyof typeof APPS): Promise<string> =>
      http(server.url + path.replace("APP", app), undefined, { "x-api-key": APPS[app].keys[0] as string });
    const [small, large]: [number[], number[]] = [[], []];
    while (large.length < READS) {
      small.push(await timed(() => read("small")));
      large.push(await timed(() => read("large")));
    }
    const rowsFor = async (app: keyof typeof APPS): Promise<number> => {
      const before = await rowsRead();
      await read(app);
      return (await rowsRead()) - before;
    };
    rows.push([name, await rowsFor("small"), await rowsFor("large"), median(large) / median(small)]);
  }
  printTable(
    "A page of 20",
    ["List", "Rows read at 1,000 games", "At 10,000", "Time at 10,000, to that at 1,000"],
    rows,
  );
  await leaderboardCalls(server.url);
  await server.stop();
}

/** 10,000 reads of the first page in a minute, in bursts. */
async function leaderboardCalls(url: string): Promise<void> {
  const [bursts, readsABurst, burstMs] = [200, 50, 300];
  const calls = async (): Promise<number> => JSON.parse(await http(`${url}/billed`, {})).objectRequests;
  const read = (): Promise<string> =>
    http(`${url}/v1/apps/large/leaderboard?limit=10`, undefined, { "x-api-key": APPS.large.keys[0] as string });
  const [before, start] = [await calls(), Date.now()];
  for (let burst = 1; burst <= bursts; burst++) {
    await times(readsABurst, read);
    await sleep(Math.max(0, start + burst * burstMs - Date.now()));
  }
  printTable(
    "The leaderboard's cache",
    ["Reads", "Seconds", "Calls to the directory"],
    [[bursts * readsABurst, (Date.now() - start) / 1000, (await calls()) - before]],
  );
}
