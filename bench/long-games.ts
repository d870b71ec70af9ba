import { median, printTable, timed } from "./figures.js";
import { OurGame, people } from "./our-game.js";
import { rowsReadOn, startProbe } from "./servers.js";

/** With this seed, normal play takes more than 10,000 events. */
const LONG_GAME = { players: people(12), rules: { wild: [], decks: 8 }, sandbox: { seed: "long" } };
const LENGTHS = [100, 1000, 10_000];
/** More than lie between two snapshots, so that the worst is among them. */
const WAKES = 50;
const MOVES_COMPARED = 300;

export async function longGames(): Promise<void> {
  const server = await startProbe();
  const game = await OurGame.create(server.url, LONG_GAME);

  const rows: (string | number)[][] = [];
  for (const length of LENGTHS) {
    await game.playUntil(length);
    const [waking, read]: [number[], number[]] = [[], []];
    for (let wake = 0; wake < WAKES; wake++) {
      await game.probe("evict");
      const before = await rowsReadOn(server.url);
      waking.push(await timed(() => game.move()));
      read.push((await rowsReadOn(server.url)) - before);
    }
    rows.push([length, median(waking), median(read), Math.max(...read)]);
  }
  printTable("A move with a key that wakes its game", ["Events", "Median ms", "Rows read, median", "Most"], rows);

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
