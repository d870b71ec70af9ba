// `npm run bench` runs every part; `npm run bench -- engine delays` runs those named.

import { cpus } from "node:os";
import { backups } from "./backups.js";
import { compareCalls, compareCpu, compareRows } from "./compare.js";
import { cost } from "./cost.js";
import { costly } from "./costly.js";
import { delays } from "./delays.js";
import { engineSpeed, footprint } from "./footprint.js";
import { lists } from "./lists.js";
import { longGames } from "./long-games.js";
import { notifications } from "./notifications.js";
import { comparePhone } from "./phone.js";
import { polls } from "./polls.js";
import { rateLimits } from "./rate-limits.js";
import { restart } from "./restart.js";
import { scale } from "./scale.js";
import { throughput } from "./throughput.js";
import { tokens } from "./tokens.js";

const PARTS = new Map(
  Object.entries({
    engine: engineSpeed,
    throughput,
    polls,
    tokens,
    "rate-limits": rateLimits,
    delays,
    long: longGames,
    footprint,
    cost,
    scale,
    restart,
    costly,
    lists,
    notifications,
    backups,
    "compare-cpu": compareCpu,
    "compare-rows": compareRows,
    "compare-calls": compareCalls,
    "compare-phone": comparePhone,
  }),
);

const asked = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
if (!asked.every((name) => PARTS.has(name))) {
  console.error(`Name any of: ${[...PARTS.keys()].join(", ")}.`);
  process.exit(2);
}

// The servers are stopped on exit, which a signal would otherwise skip.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
process.setMaxListeners(0);

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of asked) await PARTS.get(name)?.();
process.exit();
