import { median, printTable, timed } from "./figures.js";
import { OurGame, people } from "./our-game.js";
import { startProbe } from "./servers.js";
import { http } from "./wire.js";

/** With this seed, normal play takes more than 10,000 events. */
const LONG_GAME = { players: people(12), rules: { wild: [], decks: 8 }, sandbox: { seed: "long" } };
const LENGTHS = [100, 1000, 2500, 5000, 10_000];
const WAKES = 15;
const MOVES_COMPARED = 300;

export async function longGames(): Promise<void> {
  const server = await startProbe();
  const game = await OurGame.create(server.url, LONG_GAME);

  const rows: (string | number)[][] = [];
  for (const length of LENGTHS) {
    await game.playUntil(length);
    const [waking, exporting]: [number[], number[]] = [[], []];
    for (let wake = 0; wake < WAKES; wake++) {
      await game.probe("evict");
      waking.push(await timed(() => http(game.url)));
      exporting.push(await timed(() => http(`${game.url}/export`)));
    }
    rows.push([String(game.game.version), median(waking), median(exporting)]);
  }
  printTable(
    "Waking a game that was played one move a row",
    ["Events", "First read after eviction, ms", "Export, ms"],
    rows,
  );

  const young = await OurGame.create(server.url, LONG_GAME);
  const [early, late]: [number[], number[]] = [[], []];
  while (late.length < MOVES_COMPARED && game.game.turn) {
    early.push(await timed(() => young.move()));
    late.push(await timed(() => game.move()));
  }
  printTable(
    "A move in a twelve-player game",
    ["At its start, ms", "After 10,000 events, ms", "Ratio"],
    [[median(early), median(late), median(late) / median(early)]],
  );
  await server.stop();
}
