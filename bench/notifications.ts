// The feed's delay, pages and capacity, and the rows that it, reminders and Web Push add to a game.

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { newKey } from "../src/cli/local-keys.js";
import type { FeedPage } from "../src/contract/types.js";
import { billFor, type Way, written } from "./cost.js";
import { median, printTable, timed, times } from "./figures.js";
import { OurGame } from "./our-game.js";
import { APPS, RAM, rowsReadOn, startOurs, startProbe } from "./servers.js";
import { http } from "./wire.js";

const TURNS = 200;
const SETTLE_MS = 15;
const GAMES_AT_ONCE = 16;
const ROUNDS = 5;

const appsWith = (feed: object): object => ({ small: { ...APPS.small, feed }, large: { ...APPS.large, feed } });
const TURNS_FEED = appsWith({ events: ["turn.started"] });

async function readFeed(base: string, query: string, app: keyof typeof APPS = "small"): Promise<FeedPage> {
  const headers = { "x-api-key": APPS[app].keys[0] as string };
  return JSON.parse(await http(`${base}/v1/apps/${app}/events?${query}`, undefined, headers));
}

export async function notifications(): Promise<void> {
  printTable(
    "From a move to a held poll",
    ["Data", "The game's poll, ms", "The feed's, ms", "Ratio"],
    [
      ["In RAM", ...(await delays(RAM))],
      ["On disk", ...(await delays(null))],
    ],
  );
  await pages();
  await capacity();
  await rows();
}

/** Two servers take turns, so that the game's own poll is not slowed by a feed. */
async function delays(within: string | null): Promise<number[]> {
  const [plain, withFeed] = [await startOurs({ within }), await startOurs({ within, apps: TURNS_FEED })];
  const polls = [
    { base: plain.url, hold: ({ url, game }: OurGame) => http(`${url}/events?wait=60&after=${game.version}`) },
    { base: withFeed.url, hold: () => readFeed(withFeed.url, "after=now&wait=60") },
  ].map((poll) => ({ ...poll, ms: [] as number[] }));
  for (let games = 0; games < 4; games++) {
    const tables = await Promise.all(
      polls.map(({ base }) => OurGame.createForUsers(base, { sandbox: { seed: "delays" } })),
    );
    for (let turn = 0; turn < TURNS / 4; turn++) {
      for (const [index, { hold, ms }] of polls.entries()) {
        const game = tables[index] as OurGame;
        await sleep(SETTLE_MS);
        const news = hold(game);
        await sleep(SETTLE_MS);
        const move = game.move({ type: "auto" });
        ms.push(await timed(() => news));
        await move;
      }
    }
  }
  await Promise.all([plain.stop(), withFeed.stop()]);
  const [own = 0, feed = 0] = polls.map(({ ms }) => median(ms));
  return [own, feed, feed / own];
}

/** A game that has had this many turns. */
function batchOf(turns: number): object {
  const [id, timestamp] = [randomBytes(16).toString("hex"), new Date().toISOString()];
  const entries = Array.from({ length: turns }, (_, index) => ({
    type: "turn.started" as const,
    timestamp,
    seq: index + 1,
    seat: index % 2,
    userId: `${id} ${index % 2}`,
  }));
  return { gameId: id, instance: id, metadata: { room: "7" }, version: turns, days: 7, entries };
}

async function pages(): Promise<void> {
  const server = await startProbe(false, RAM, ".", { APPS: JSON.stringify(TURNS_FEED) });
  const figures: (string | number)[][] = [];
  for (const [app, size] of [
    ["small", 1000],
    ["large", 100_000],
  ] as const) {
    let middle = "";
    for (let count = 0; count < size; count += 500) {
      if (count === size / 2) middle = (await readFeed(server.url, "after=now", app)).cursor;
      await http(`${server.url}/append`, { app, batches: Array.from({ length: 10 }, () => batchOf(50)) });
    }
    const before = await rowsReadOn(server.url);
    const { events } = await readFeed(server.url, `after=${middle}`, app);
    figures.push([size, events.length, (await rowsReadOn(server.url)) - before]);
  }
  printTable("A page from the middle of a feed", ["Events kept", "In the page", "Rows read"], figures);

  const rates: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const batches = Array.from({ length: 500 }, () => batchOf(1));
    rates.push(500_000 / (await timed(() => http(`${server.url}/append`, { app: "large", batches }))));
  }
  printTable("The larger feed alone, with one call for each turn", ["Turns a second"], [[median(rates)]]);
  await server.stop();
}

/** Whole turns over HTTP, until a reader has had each from the feed. */
async function capacity(): Promise<void> {
  const [plain, withFeed] = [await startOurs({ within: RAM }), await startOurs({ within: RAM, apps: TURNS_FEED })];
  const turnsEach = 50;
  const turnsASecond = async (base: string, hasFeed: boolean): Promise<number> => {
    const games = await times(GAMES_AT_ONCE, () => OurGame.createForUsers(base, { sandbox: { seed: "delays" } }));
    await sleep(200);
    let cursor = hasFeed ? (await readFeed(base, "after=now")).cursor : "";
    const read = async (): Promise<void> => {
      for (let left = hasFeed ? GAMES_AT_ONCE * turnsEach : 0; left > 0; ) {
        const page = await readFeed(base, `after=${cursor}&wait=60`);
        [cursor, left] = [page.cursor, left - page.events.length];
      }
    };
    const play = async (game: OurGame): Promise<void> => {
      for (let turn = 0; turn < turnsEach; turn++) await game.move({ type: "auto" });
    };
    return (GAMES_AT_ONCE * turnsEach * 1000) / (await timed(() => Promise.all([read(), ...games.map(play)])));
  };
  const [without, withIt]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    without.push(await turnsASecond(plain.url, false));
    withIt.push(await turnsASecond(withFeed.url, true));
  }
  printTable(
    `Turns a second in ${GAMES_AT_ONCE} games on one server`,
    ["With no feed", "Read from the feed", "Ratio"],
    [[median(without), median(withIt), median(withIt) / median(without)]],
  );
  await Promise.all([plain.stop(), withFeed.stop()]);
}

async function rows(): Promise<void> {
  const slow: Way = { secondsATurn: 300, by: "http", users: true, request: { timer: { seconds: 600 } } };
  const reminding = { timer: { seconds: 600, remindBefore: 450 } };
  const vapid = { VAPID_KEY: newKey("vapid"), VAPID_SUBJECT: "mailto:bench@example.com" };
  const everyEvent = { APPS: JSON.stringify(appsWith({ events: ["*"] })) };
  const ways: Record<string, Way> = {
    Nothing: slow,
    "A VAPID key, and no subscription": { ...slow, variables: vapid },
    "The usual feed": { ...slow, variables: { APPS: JSON.stringify(appsWith({})) } },
    "A feed of every event": { ...slow, variables: everyEvent },
    "The same, with a reminder in every turn": { ...slow, variables: everyEvent, request: reminding },
    "A push for every turn": { ...slow, variables: vapid, push: true },
  };
  const figures: (string | number)[][] = [];
  let plain: number | undefined;
  for (const [name, way] of Object.entries(ways)) {
    const bill = await billFor(way);
    plain ??= written(bill);
    figures.push([name, written(bill), written(bill) - plain, bill.objectRequests, bill.deliveries]);
  }
  printTable("A slow game of two users", ["With", "Rows written", "More", "Object requests", "Pushes"], figures);
}
