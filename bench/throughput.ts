import { floorMatch, type Match, ourMatch, peerMatch } from "./contestants.js";
import { median, percentile, printTable, timed, times } from "./figures.js";
import { startFloor, startOurs, startPeer } from "./servers.js";

const ROUNDS = 5;
const LOADS = [
  { atOnce: 1, batches: 4 },
  { atOnce: 16, batches: 1 },
];

interface Result {
  rate: number;
  median: number;
  p99: number;
  bytes: number;
}

/** Whole games, `atOnce` at a time. Opening them is not timed. */
async function measure(open: () => Promise<Match>, atOnce: number, batches: number): Promise<Result> {
  const delays: number[] = [];
  let [elapsed, moves, bytes] = [0, 0, 0];
  const play = async (match: Match): Promise<void> => {
    while (!match.over()) {
      const start = performance.now();
      const step = await match.step();
      delays.push(performance.now() - start);
      moves += step.moves;
      bytes += step.bytes;
    }
  };
  for (let batch = 0; batch < batches; batch++) {
    const matches = await times(atOnce, open);
    elapsed += await timed(() => Promise.all(matches.map(play)));
  }
  return {
    rate: (moves / elapsed) * 1000,
    median: median(delays),
    p99: percentile(delays, 0.99),
    bytes: bytes / moves,
  };
}

export async function throughput(): Promise<void> {
  const servers = await Promise.all([startOurs(), startFloor(), startPeer("memory"), startPeer("files")]);
  const [ours, floor, memory, files] = servers;
  const contestants = {
    "Ours, lean socket": () => ourMatch(ours.url, "socket"),
    "Floor, socket": () => floorMatch(floor.url, "socket"),
    "boardgame.io, memory": () => peerMatch(memory.url),
    "Ours, lean socket, `playForced`": () => ourMatch(ours.url, "socket", { playForced: true }),
    "Ours, lean socket, idempotency keys": () => ourMatch(ours.url, "socket", { keyed: true }),
    "Ours, HTTP": () => ourMatch(ours.url, "http"),
    "Floor, HTTP": () => floorMatch(floor.url, "http"),
    "boardgame.io, FlatFile": () => peerMatch(files.url),
  };
  type Name = keyof typeof contestants;
  const names = Object.keys(contestants) as Name[];
  const comparisons: [Name, Name][] = [
    ["Ours, lean socket", "Floor, socket"],
    ["Ours, lean socket", "boardgame.io, FlatFile"],
    ["Ours, lean socket", "boardgame.io, memory"],
    ["Ours, lean socket, `playForced`", "boardgame.io, memory"],
    ["Ours, HTTP", "Floor, HTTP"],
  ];

  for (const name of names) await measure(contestants[name], 6, 1);
  for (const { atOnce, batches } of LOADS) {
    // The contestants take turns, so that a slow moment of the machine falls on all of them.
    const rounds: Record<Name, Result>[] = [];
    while (rounds.length < ROUNDS) {
      const round = {} as Record<Name, Result>;
      for (const name of names) round[name] = await measure(contestants[name], atOnce, batches);
      rounds.push(round);
    }
    const typical = (name: Name, field: keyof Result): number => median(rounds.map((round) => round[name][field]));
    printTable(
      `Games at once: ${atOnce}`,
      ["Server", "Moves a second", "Median ms", "99th percentile ms", "Bytes a move"],
      names.map((name) => [
        name,
        ...(["rate", "median", "p99", "bytes"] as const).map((field) => typical(name, field)),
      ]),
    );
    printTable(
      `Ratios, games at once: ${atOnce}`,
      ["Server", "Against", "Median", "Lowest", "Highest"],
      comparisons.map(([one, other]) => {
        const ratios = rounds.map((round) => round[one].rate / round[other].rate);
        return [one, other, median(ratios), Math.min(...ratios), Math.max(...ratios)];
      }),
    );
  }
  await Promise.all(servers.map((server) => server.stop()));
}
