// workerd's list of when to wake each object: a SQLite file for each class. An object keeps its alarm's time in its
// own database too, and that is the one which counts, so a later time here only delays the ring.

import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "node-sqlite3-wasm";

const NS_PER_MS = 1_000_000;

export interface ScheduledAlarm {
  file: string;
  objectId: string;
  time: number;
}

/** Earliest first. Like `saveAlarms`, it is only for a data folder whose runtime is stopped. */
export async function readAlarms(data: string): Promise<ScheduledAlarm[]> {
  const files = readdirSync(data).map((folder) => join(data, folder, "metadata.sqlite"));
  const alarms: ScheduledAlarm[][] = [];
  for (const file of files.filter((path) => existsSync(path))) {
    const rows = await inTransaction(file, (database) =>
      database.all(`SELECT actor_id, scheduled_time / ${NS_PER_MS} AS time FROM _cf_ALARM`),
    );
    alarms.push(rows.map((row) => ({ file, objectId: String(row.actor_id), time: Number(row.time) })));
  }
  return alarms.flat().sort((one, other) => one.time - other.time);
}

export async function saveAlarms(alarms: ScheduledAlarm[]): Promise<void> {
  for (const file of new Set(alarms.map((alarm) => alarm.file))) {
    await inTransaction(file, (database) => {
      for (const { objectId, time } of alarms.filter((alarm) => alarm.file === file)) {
        const ns = BigInt(time) * BigInt(NS_PER_MS);
        database.run("UPDATE _cf_ALARM SET scheduled_time = ? WHERE actor_id = ?", [ns, objectId]);
      }
    });
  }
}

async function inTransaction<Result>(file: string, work: (database: Database) => Result): Promise<Result> {
  const { default: sqlite } = await import("node-sqlite3-wasm");
  // The library locks by making this folder, which a killed server leaves behind.
  rmSync(`${file}.lock`, { recursive: true, force: true });
  const database = new sqlite.Database(file);
  try {
    // It reads a write-ahead log only in exclusive mode.
    database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN");
    const result = work(database);
    database.exec("COMMIT");
    return result;
  } finally {
    database.close();
  }
}
