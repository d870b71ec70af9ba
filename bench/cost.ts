// What whole games are billed, on a pretended clock so that slow ones take no time.

import { createECDH } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { GameEvent, NewGame } from "../src/contract/types.js";
import { fold, legalMoves, normalMove } from "../src/engine/index.js";
import { printTable, times } from "./figures.js";
import { OurGame } from "./our-game.js";
import { startReceiver } from "./receiver.js";
import { RAM, startProbe } from "./servers.js";
import { dropIdleConnections, http } from "./wire.js";

const GAMES = 40;
const PUSH_KEYS = { p256dh: createECDH("prime256v1").generateKeys("base64url"), auth: "A".repeat(22) };
const TIMER = { timer: { seconds: 60 } };

/** Dollars a million, on Cloudflare's paid plan. An object that is awake is billed as 128 MB. */
const PRICES = {
  rowsWritten: 1,
  alarmWrites: 1,
  rowsRead: 0.001,
  objectRequests: 0.15,
  socketMessages: 0.15 / 20,
  workerRequests: 0.3,
  secondsAwake: 12.5 * 0.128,
};

/** Assumed, as loopback says nothing of Cloudflare's network: a call with its write, and a receiver's answer. */
const [CALL_MS, FETCH_MS] = [10, 200];

export type Billed = Record<keyof typeof PRICES, number>;

/** What the probe's meter counts. */
type Metered = Omit<Billed, "secondsAwake"> & { objectCalls: number; fetches: number; timerMs: number };

/** Both objects are awake while one calls the other. */
function secondsAwake({ objectRequests, socketMessages, objectCalls, fetches, timerMs }: Metered): number {
  return ((objectRequests + socketMessages + objectCalls) * CALL_MS + fetches * FETCH_MS + timerMs) / 1000;
}

/** The mean of a game. */
export interface Bill extends Billed {
  moves: number;
  deliveries: number;
  kib: number;
  /** The part of `secondsAwake` that was spent waiting for a timer. */
  timerMs: number;
  /** From one object to another. */
  objectCalls: number;
  /** Those of them that came before the first move. */
  openingCalls: number;
}

export interface Way {
  secondsATurn: number;
  request?: NewGame;
  by: "socket" | "http" | "poll" | "webhook" | "list";
  users?: true;
  /** Someone has a socket open, and is told who is online. */
  watched?: true;
  variables?: Record<string, string>;
  /** Each user has a push subscription. */
  push?: true;
}

export const WAYS: Record<string, Way> = {
  Live: { secondsATurn: 5, request: TIMER, by: "socket" },
  "Two users, live": { secondsATurn: 5, request: TIMER, by: "socket", users: true },
  "By held polls": { secondsATurn: 5, request: TIMER, by: "poll" },
  "By held polls, with a watcher": { secondsATurn: 5, request: TIMER, by: "poll", watched: true },
  "Two users, by their lists of turns": { secondsATurn: 300, by: "list", users: true },
  "By webhook, 5 min a turn": { secondsATurn: 300, by: "webhook" },
  "By webhook, 5 s a turn": { secondsATurn: 5, by: "webhook" },
  "By webhook, 2 h a turn": { secondsATurn: 7200, by: "webhook" },
  "With nobody told": { secondsATurn: 300, by: "http" },
};

export const written = (bill: Billed): number => bill.rowsWritten + bill.alarmWrites;

export async function cost(): Promise<void> {
  const bills = new Map<string, Bill>();
  for (const [name, way] of Object.entries(WAYS)) bills.set(name, await billFor(way));
  const items = Object.keys(PRICES) as (keyof Billed)[];
  const untold = written(bills.get("With nobody told") as Billed);
  printTable(
    `A two-player game with \`playForced\`, the mean of ${GAMES}`,
    [
      "Way",
      "Moves",
      "Rows written",
      "Of them alarms",
      "Rows read",
      "Object requests",
      "Socket messages",
      "Worker requests",
      "Seconds awake",
      "Of them for timers",
      "KiB",
      "Rows a delivery",
      "$ for 1,000",
    ],
    [...bills].map(([name, bill]) => [
      name,
      bill.moves,
      written(bill),
      ...items.slice(1).map((item) => bill[item]),
      bill.timerMs / 1000,
      bill.kib,
      bill.deliveries > 0 ? (written(bill) - untold) / bill.deliveries : "",
      items.reduce((sum, item) => sum + (bill[item] * PRICES[item]) / 1000, 0),
    ]),
  );
}

export async function billFor(way: Way, checkout = "."): Promise<Bill> {
  const { secondsATurn, request, by, users, variables, push, watched } = way;
  const server = await startProbe(false, RAM, checkout, variables);
  const ask = async (tool: string, body = {}): Promise<Metered> =>
    JSON.parse(await http(`${server.url}/${tool}`, body));
  await ask("pretend");
  let [moves, deliveries, due] = [0, 0, 0];
  const receiver = await startReceiver(() => deliveries++);
  const webhooks = by === "webhook" ? [{ url: receiver.url }] : undefined;

  // One by one, so that every way gets the same deals.
  const tables: Seated[] = [];
  while (tables.length < GAMES) {
    const game = await (users ? OurGame.createForUsers : OurGame.create)(server.url, { ...request, webhooks });
    const browser = { endpoint: receiver.url, keys: PUSH_KEYS };
    if (push) await times(2, (seat) => http(`${server.url}/v1/users/me/push-subscriptions`, browser, game.auth(seat)));
    if (watched) await game.listen();
    tables.push(await seat(game, by));
  }
  let openingCalls: number | undefined;
  for (let playing = tables; playing.length > 0; playing = playing.filter(({ over }) => !over())) {
    due += webhooks ? playing.length : 0;
    await awaitDeliveries();
    await ask("tick", { ms: secondsATurn * 1000 });
    openingCalls ??= (await ask("billed")).objectCalls;
    // After ten quiet seconds Cloudflare puts an object to sleep.
    if (secondsATurn > 10) await Promise.all(playing.map(({ game }) => game.probe("evict")));
    for (const made of await Promise.all(playing.map(({ playTurn }) => playTurn()))) moves += made;
    due += webhooks ? playing.filter(({ over }) => over()).length : 0;
  }
  await awaitDeliveries();
  // Long enough for a feed to drop its events, which is billed too.
  await ask("tick", { ms: 8 * 86_400_000 });

  async function awaitDeliveries(): Promise<void> {
    do await Promise.all([ask("tick", { ms: 0 }), sleep(5)]);
    while (deliveries < due);
    await sleep(20);
  }

  const billed = await ask("billed");
  const sizes = await Promise.all(tables.map(({ game }) => game.probe<number>("bytesStored")));
  const totals = {
    ...billed,
    secondsAwake: secondsAwake(billed),
    moves,
    deliveries,
    openingCalls: openingCalls ?? 0,
    kib: sizes.reduce((sum, size) => sum + size) / 1024,
  };
  receiver.stop();
  dropIdleConnections();
  await server.stop();
  return Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, total / GAMES])) as typeof totals;
}

interface Seated {
  game: OurGame;
  over(): boolean;
  /** Returns the number of moves sent. */
  playTurn(): Promise<number>;
}

async function seat(game: OurGame, by: Way["by"]): Promise<Seated> {
  const lines = by === "socket" ? await times(2, (seat) => game.listen(seat)) : [];
  let table = fold(JSON.parse(await http(`${game.url}/events`)).events);
  const pollOffTurn = (): Promise<string> | null =>
    by === "poll" && table.turn ? game.awaitTurn(1 - table.turn.seat) : null;
  let poll = pollOffTurn();
  return {
    game,
    over: () => table.turn === null,
    async playTurn() {
      const { seq, seat } = table.turn as NonNullable<typeof table.turn>;
      if (by === "list") await http(`${game.base}/v1/users/me/turns`, undefined, game.auth(seat));
      let moves = 0;
      for (; table.turn?.seq === seq; moves++) {
        const [move, key] = [{ ...normalMove(legalMoves(table)), playForced: true }, crypto.randomUUID()];
        lines[seat]?.send(JSON.stringify({ type: "move", move, idempotencyKey: key }));
        const [reply = await http(`${game.url}/moves`, move, { ...game.auth(seat), "idempotency-key": key })] =
          await Promise.all(lines.map((line) => line.next()));
        table = fold(JSON.parse(reply).events as GameEvent[], table);
      }
      // The winner of a round may have the first turn of the next.
      if (table.turn?.seat !== seat) {
        await poll;
        poll = pollOffTurn();
      }
      return moves;
    },
  };
}
