// What it costs the server when players over HTTP await each turn by a held poll.

import type { Match } from "./contestants.js";
import { compareRounds, cpuRounds } from "./cpu.js";
import { printTable } from "./figures.js";
import { OurGame } from "./our-game.js";
import { runtimeOf } from "./runtime.js";
import { RAM, startOurs } from "./servers.js";

export async function polls(): Promise<void> {
  const server = await startOurs({ within: RAM });
  const { pid } = runtimeOf(server.pid);
  const rows: (string | number)[][] = [];
  for (const playForced of [false, true]) {
    const [polled = [], plain = []] = await cpuRounds(
      [true, false].map((isPolled) => ({ pid, open: () => httpMatch(server.url, playForced, isPolled) })),
    );
    rows.push([playForced ? "With `playForced`" : "Card by card", ...compareRounds(polled, plain)]);
  }
  await server.stop();
  printTable(
    "The runtime's CPU for a move over HTTP, with a held poll for each turn",
    ["Moves", "With polls, µs", "Without, µs", "Ratio", "Lowest", "Highest"],
    rows,
  );
}

async function httpMatch(base: string, playForced: boolean, isPolled: boolean): Promise<Match> {
  const game = await OurGame.create(base);
  const seatOnTurn = (): number | undefined => game.game.turn?.seat;
  let poll: Promise<string> | null = null;
  return {
    over: () => seatOnTurn() === undefined,
    close() {},
    async step() {
      const seat = seatOnTurn() as number;
      if (isPolled) poll ??= game.awaitTurn(1 - seat);
      await game.move({ playForced });
      if (seatOnTurn() !== seat) {
        await poll;
        poll = null;
      }
      return { moves: 1, bytes: 0 };
    },
  };
}
