import type { Database } from "./database.js";

export const RECORDS_TABLE = "CREATE TABLE records (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID";

/** JSON values by name. A name is `<kind>` or `<kind>:<id>`. */
export class Records {
  constructor(private readonly database: Database) {}

  get<Value>(name: string): Value | undefined {
    const [text] = this.database.column<string>("SELECT value FROM records WHERE name = ?", name);
    return text === undefined ? undefined : JSON.parse(text);
  }

  list<Value>(kind: string): Value[] {
    const query = "SELECT value FROM records WHERE name > ? AND name < ?";
    return this.database.column<string>(query, `${kind}:`, `${kind};`).map((text) => JSON.parse(text));
  }

  put<Value>(name: string, value: Value): void {
    const query = "INSERT INTO records VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value";
    this.database.run(query, name, JSON.stringify(value));
  }

  remove(name: string): void {
    this.database.run("DELETE FROM records WHERE name = ?", name);
  }
}
