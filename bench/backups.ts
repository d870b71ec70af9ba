// The command's own memory while it saves and restores a deployment, at two sizes.

import { execFile } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { printTable, times } from "./figures.js";
import { startOurs, tempFolder } from "./servers.js";
import { dropIdleConnections, http } from "./wire.js";

const SIZES = [1000, 10_000];

/** A heap this small would not hold the larger file. */
const HEAP_MIB = 48;
const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

async function command(
  server: { url: string; data: string },
  ...args: string[]
): Promise<[seconds: number, mib: number]> {
  const env = { ...process.env, TRASH_ADMIN_KEY: readFileSync(join(server.data, "admin.key"), "utf8") };
  const flags = [
    `--max-old-space-size=${HEAP_MIB}`,
    "--import",
    REPORT_PEAK,
    "dist/cli.js",
    ...args,
    "--url",
    server.url,
  ];
  const began = performance.now();
  const { stderr } = await promisify(execFile)(process.execPath, flags, { env });
  return [(performance.now() - began) / 1000, Number(stderr) / 1024];
}

export async function backups(): Promise<void> {
  const from = await startOurs();
  const file = join(tempFolder(), "games.jsonl");
  const rows: number[][] = [];
  let made = 0;
  for (const size of SIZES) {
    const request = { players: [{ bot: "normal" }, { bot: "normal" }], rules: { rowsToWin: 1 } };
    for (; made < size; made += 20) await times(20, () => http(`${from.url}/v1/games`, request));
    const saving = await command(from, "backup", "--out", file);
    const to = await startOurs();
    rows.push([size, statSync(file).size / 1024 / 1024, ...saving, ...(await command(to, "restore", file))]);
    await to.stop();
    dropIdleConnections();
  }
  await from.stop();
  printTable(
    "Backing up and restoring",
    ["Games", "File, MiB", "Backup, s", "Peak MiB", "Restore, s", "Peak MiB"],
    rows,
  );
}
