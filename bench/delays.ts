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
  receiver.stop();
  await server.stop();
}
