import type { GameEvent } from "../../contract/types.js";
import { Refusal, unavailable } from "../../platform/refusal.js";

/** Raise it only together with a migration in `open`, and keep a stored game of the old format as a fixture. */
export const FORMAT = 1;

/** Far below a row's 2 MB, and small enough that reading a page parses little beyond it. */
const EVENTS_PER_ROW = 500;

// Neither table has a second index, which would double the rows that each write is billed for.
const SCHEMA = `
  CREATE TABLE log (version INTEGER PRIMARY KEY, events TEXT NOT NULL, key TEXT, request TEXT, base INTEGER);
  CREATE TABLE records (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;`;

/** What lies beside the log. None of it is published while the game runs. */
export interface Meta {
  format: number;
  id: string;
  seed: string;
  tokenKey: string;
  /** Token labels that differ from their holder's name. */
  labels: Record<string, string>;
}

/** Digests of an idempotency key with its caller, and of the request it came with. */
export interface Stamp {
  key: string;
  request: string;
}

export function hasTable(sql: SqlStorage, name: string): boolean {
  return sql.exec("SELECT 1 FROM sqlite_master WHERE name = ?", name).toArray().length > 0;
}

/** One game's SQLite: the log, a row a command, and named JSON records. */
export class Store {
  private readonly sql: SqlStorage;

  constructor(private readonly storage: DurableObjectStorage) {
    this.sql = storage.sql;
  }

  /** Null when no game lives here. Looking writes nothing. */
  open(): Meta | null {
    if (!hasTable(this.sql, "records")) return null;
    const meta = this.get<Meta>("meta") as Meta;
    if (meta.format !== FORMAT) throw unavailable(`This release reads storage format ${FORMAT}, not ${meta.format}.`);
    return meta;
  }

  create(meta: Meta): void {
    this.write(SCHEMA);
    this.put("meta", meta);
  }

  transaction<Result>(work: () => Result): Result {
    try {
      return this.storage.transactionSync(work);
    } catch (error) {
      throw error instanceof Refusal ? error : unavailable(error);
    }
  }

  /** Appends one command's events after version `base`, and returns their JSON for the reply. */
  append(base: number, events: GameEvent[], stamp: Stamp | null): string {
    const text = JSON.stringify(events);
    if (events.length <= EVENTS_PER_ROW) {
      this.insert(base + events.length, text, stamp, base);
      return text;
    }
    this.transaction(() => {
      for (let start = 0; start < events.length; start += EVENTS_PER_ROW) {
        const end = Math.min(start + EVENTS_PER_ROW, events.length);
        this.insert(base + end, JSON.stringify(events.slice(start, end)), end === events.length ? stamp : null, base);
      }
    });
    return text;
  }

  allEvents(): GameEvent[] {
    return parseRows(this.sql.exec("SELECT events FROM log ORDER BY version"));
  }

  /** `upTo` must not be past the end of the log. */
  eventsBetween(after: number, upTo: number): GameEvent[] {
    if (after >= upTo) return [];
    const rows = this.sql.exec(
      `SELECT events FROM log WHERE version > ? AND version <= (SELECT min(version) FROM log WHERE version >= ?)
       ORDER BY version`,
      after,
      upTo,
    );
    return parseRows(rows).filter(({ seq }) => seq > after && seq <= upTo);
  }

  /** Each key in the log, with the version its command led to. */
  loggedKeys(): Iterable<[string, number]> {
    return this.sql.exec("SELECT key, version FROM log WHERE key IS NOT NULL").raw<[string, number]>();
  }

  loggedRequest(version: number): { request: string; base: number } {
    const query = "SELECT request, base FROM log WHERE version = ?";
    return this.sql.exec<{ request: string; base: number }>(query, version).one();
  }

  get<Value>(name: string): Value | undefined {
    const [row] = this.sql.exec<{ value: string }>("SELECT value FROM records WHERE name = ?", name).toArray();
    return row && JSON.parse(row.value);
  }

  /** The records named `<kind>:…`. */
  list<Value>(kind: string): Value[] {
    const query = "SELECT value FROM records WHERE name > ? AND name < ?";
    const rows = this.sql.exec<{ value: string }>(query, `${kind}:`, `${kind};`).toArray();
    return rows.map(({ value }) => JSON.parse(value));
  }

  put<Value>(name: string, value: Value): void {
    const query = "INSERT INTO records VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value";
    this.write(query, name, JSON.stringify(value));
  }

  remove(name: string): void {
    this.write("DELETE FROM records WHERE name = ?", name);
  }

  private insert(version: number, events: string, stamp: Stamp | null, base: number): void {
    const query = "INSERT INTO log VALUES (?, ?, ?, ?, ?)";
    this.write(query, version, events, stamp?.key ?? null, stamp?.request ?? null, base);
  }

  private write(query: string, ...values: SqlStorageValue[]): void {
    try {
      this.sql.exec(query, ...values);
    } catch (error) {
      throw unavailable(error);
    }
  }
}

function parseRows(rows: SqlStorageCursor<Record<string, SqlStorageValue>>): GameEvent[] {
  const events: GameEvent[] = [];
  for (const [text] of rows.raw<[string]>()) events.push(...JSON.parse(text));
  return events;
}
