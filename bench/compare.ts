// This checkout against others, such as the last release. BENCH_AGAINST names their folders, each built, with commas.

import { basename } from "node:path";
import { type Match, ourMatch } from "./contestants.js";
import { type Bill, billFor, WAYS, written } from "./cost.js";
import { compareRounds, cpuRounds } from "./cpu.js";
import { printTable } from "./figures.js";
import { runtimeOf } from "./runtime.js";
import { RAM, startOurs } from "./servers.js";

const CLIENTS: Record<string, (url: string) => Promise<Match>> = {
  Sockets: (url) => ourMatch(url, "socket"),
  "Sockets, two users, keys": (url) => ourMatch(url, "socket", { users: true, keyed: true }),
  HTTP: (url) => ourMatch(url, "http"),
};

const COMPARED_WAYS = Object.entries(WAYS).slice(0, 5);

const others = (): string[] => process.env.BENCH_AGAINST?.split(",") ?? [];

export async function compareCpu(): Promise<void> {
  if (others().length === 0) return console.log("Name a built checkout in BENCH_AGAINST to compare with.");
  const servers = await Promise.all([".", ...others()].map((checkout) => startOurs({ within: RAM, checkout })));
  const runtimes = servers.map(({ url, pid }) => ({ url, pid: runtimeOf(pid).pid }));
  const rows: (string | number)[][] = [];
  for (const [client, open] of Object.entries(CLIENTS)) {
    const [ours = [], ...theirs] = await cpuRounds(runtimes.map(({ url, pid }) => ({ pid, open: () => open(url) })));
    for (const [index, other] of others().entries())
      rows.push([client, basename(other), ...compareRounds(ours, theirs[index] as number[])]);
  }
  await Promise.all(servers.map((server) => server.stop()));
  printTable(
    "The runtime's CPU for a move",
    ["Client", "Against", "Ours, µs", "Theirs, µs", "Ratio", "Lowest", "Highest"],
    rows,
  );
}

export async function compareRows(): Promise<void> {
  if (others().length === 0) return console.log("Name a built checkout in BENCH_AGAINST to compare with.");
  const rows: (string | number)[][] = [];
  for (const [name, way] of COMPARED_WAYS) {
    const ours = await billFor(way);
    for (const other of others()) {
      const theirs = await billFor(way, other);
      const [own, their] = [written(ours), written(theirs)];
      rows.push([
        name,
        basename(other),
        own,
        their,
        own / their,
        ours.rowsRead / theirs.rowsRead,
        ours.objectRequests / theirs.objectRequests,
        ours.secondsAwake / theirs.secondsAwake,
      ]);
    }
  }
  const head = [
    "Way",
    "Against",
    "Rows written, ours",
    "Theirs",
    "Ratio",
    "Rows read, ratio",
    "Object requests, ratio",
    "Time awake, ratio",
  ];
  printTable("What a game is billed", head, rows);
}

export async function compareCalls(): Promise<void> {
  if (others().length === 0) return console.log("Name a built checkout in BENCH_AGAINST to compare with.");
  const callsAMove = ({ objectCalls, openingCalls, moves }: Bill): number => (objectCalls - openingCalls) / moves;
  const rows: (string | number)[][] = [];
  for (const [name, way] of COMPARED_WAYS) {
    const ours = await billFor(way);
    for (const other of others()) {
      const theirs = await billFor(way, other);
      const [own, their] = [callsAMove(ours), callsAMove(theirs)];
      const counts = [ours.moves, theirs.moves, ours.openingCalls, theirs.openingCalls];
      rows.push([name, basename(other), own, their, own / their, ...counts]);
    }
  }
  const head = ["Way", "Against", "Calls a move", "Theirs", "Ratio", "Moves", "Theirs", "Calls before them", "Theirs"];
  printTable("Calls from one object to another, in a game", head, rows);
}
