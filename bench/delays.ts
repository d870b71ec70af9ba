import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { median, printTable, timed, times } from "./figures.js";
import { OurGame } from "./our-game.js";
import { startReceiver } from "./receiver.js";
import { startOurs } from "./servers.js";
import { http } from "./wire.js";

const TURNS = 100;
const SETTLE_MS = 8;

/** Sets a channel up, and gives a function that starts to wait for the next turn's news. */
type Channel = (game: OurGame) => Promise<() => Promise<unknown>>;

export async function delays(): Promise<void> {
  const server = await startOurs();
  let onDelivery = (): void => {};
  const receiver = await startReceiver(() => onDelivery());
  const delivery = (): Promise<void> =>
    new Promise((resolve) => {
      onDelivery = resolve;
    });

  const channels: Record<string, Channel> = {
    "Long poll": async (game) => () => http(`${game.url}/events?wait=60&after=${game.game.version}`),
    Stream: async ({ url, game }) => {
      const [stream] = await once(
        get(`${url}/stream?after=${game.version}`).on("error", () => {}),
        "response",
      );
      stream.on("error", () => {}).resume();
      await sleep(SETTLE_MS);
      return () => once(stream, "data");
    },
    Socket: async (game) => (await game.listen()).next,
    Webhook: async (game) => {
      const first = delivery();
      await http(`${game.url}/webhooks`, { url: receiver.url }, { authorization: `Bearer ${game.created.hostToken}` });
      await first;
      return delivery;
    },
    "The last of 500 sockets": async (game) => {
      const lines = await times(500, () => game.listen());
      return () => Promise.all(lines.map((line) => line.next()));
    },
  };

  const rows: (string | number)[][] = [];
  for (const [name, open] of Object.entries(channels)) {
    // A game that nobody listens to takes each turn too, and gives the round trip to compare with.
    const request = { sandbox: { seed: "delays" } };
    const [game, unheard] = [await OurGame.create(server.url, request), await OurGame.create(server.url, request)];
    const hear = await open(game);
    const [heard, roundTrips]: [number[], number[]] = [[], []];
    for (let turn = 0; turn < TURNS; turn++) {
      const news = hear();
      await sleep(SETTLE_MS);
      const move = game.move({ type: "auto" });
      heard.push(await timed(() => news));
      await move;
      await sleep(SETTLE_MS);
      roundTrips.push(await timed(() => unheard.move({ type: "auto" })));
    }
    rows.push([name, median(heard), median(roundTrips), median(heard) / median(roundTrips)]);
  }
  printTable("From a move to its news", ["Channel", "Median ms", "A move's round trip, ms", "Ratio"], rows);
  await turnPolls(server.url);
  receiver.stop();
  await server.stop();
}

/** Two users take turns in two games. In one each waits by the game's own poll, and in the other by their list. */
async function turnPolls(base: string): Promise<void> {
  const request = { sandbox: { seed: "delays" } };
  const paths = [(game: OurGame) => `${game.url}/turn?wait=60`, () => `${base}/v1/users/me/turns?wait=60`];
  const ways = await times(2, async (way) => ({
    game: await OurGame.createForUsers(base, request),
    ms: [] as number[],
    way,
  }));
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { game, ms, way } of ways) {
      const seat = game.game.turn?.seat as number;
      const stop = new AbortController();
      const news = fetch(paths[way]?.(game) as string, { headers: game.auth(1 - seat), signal: stop.signal });
      await sleep(3 * SETTLE_MS);
      const move = game.move({ type: "auto" });
      const read = news.then((reply) => reply.text()).catch(() => "");
      const heard = await timed(() =>
        Promise.race([read, move.then(async () => game.game.turn?.seat === seat || read)]),
      );
      await move;
      // A new round may give the same player two turns in a row.
      if (game.game.turn?.seat === seat) stop.abort();
      else ms.push(heard);
    }
  }
  const [own = 0, list = 0] = ways.map(({ ms }) => median(ms));
  printTable(
    "From a move to the opponent's poll",
    ["The game's `turn`, ms", "The user's `turns`, ms", "Ratio"],
    [[own, list, list / own]],
  );
}
