import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { run, tempFolder } from "./process.js";

// Node 20 has no SQLite of its own.
const DUMP = `
import sqlite3, sys
for path in sys.argv[1:]:
    database = sqlite3.connect(path)
    for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        for row in database.execute('SELECT * FROM "%s"' % table):
            print(table, row)
`;

/** Every row of every table in a data folder, as text. */
export async function everyRow(data) {
  const copy = tempFolder();
  cpSync(data, copy, { recursive: true });
  const files = readdirSync(copy, { recursive: true }).filter((name) => name.endsWith(".sqlite"));
  const { code, stdout, stderr } = await run("python3", ["-c", DUMP, ...files.map((name) => join(copy, name))]);
  if (code !== 0) throw new Error(stderr);
  return stdout;
}
