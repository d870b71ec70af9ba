import type { Schema } from "../../../platform/database.js";
import { Database } from "../../../platform/database.js";
import { RECORDS_TABLE, Records } from "../../../platform/records.js";
import type { TokenReplacement } from "../../calls.js";
import { LOG_TABLE, Log } from "./log.js";
import { FORMAT, MIGRATIONS, type Migration } from "./migrations.js";
import { derive } from "./token-key.js";

/** What lies beside the log. None of it is published while the game runs. */
export interface Meta {
  id: string;
  seed: string;
  tokenKey: string;
  /** Token labels that differ from their holder's name. */
  labels: Record<string, string>;
  /** As in the log, for when that is damaged. */
  app?: string;
  /** The user who opened it, and is its host until the start. */
  creator?: string;
  /** In a rematch, by seat: when the games before it first named that seat's user. */
  usersSince?: (string | undefined)[];
  /** Set on restore, so that projections treat this copy as a new game. */
  restored?: string;
  restoredAt?: number;
  /** A match request with `awayAfter` opened it. */
  liveSearch?: boolean;
  /** Its app had a feed when it was created, so the feed gets its events from the first on. */
  createdWithFeed?: true;
  /** For the app alone. */
  metadata?: Record<string, string>;
  /** It was opened with an API key. */
  trusted?: boolean;
  /** The tokens replaced since the game ended, for its rematch. */
  replacements?: TokenReplacement[];
  /** By seat, and -1 for the host's: when the host last replaced that token, here or in a game before. */
  hostReplacedAt?: Record<number, number>;
  /** The serial of the last replacement by the host that came here in the form of release 1.1. */
  followed?: number;
}

/** Tells apart games that had the same id one after another. Sandboxes may even share a commitment. */
export function instanceOf({ id, tokenKey, restored = "" }: Meta): string {
  return derive(tokenKey, `instance:${id}${restored}`);
}

/** Runs a step on an object's own records, and writes those that it changes. */
function migrateStored(step: Migration): (database: Database) => void {
  return (database) => {
    const records = new Records(database);
    if (!records.get<Meta>("meta")?.id) return;
    const before = new Map(records.allRaw().map(({ name, value }) => [name, value]));
    const after = new Map(before);
    step(after, () => new Log(database).allIfIntact() ?? []);
    for (const name of before.keys()) if (!after.has(name)) records.remove(name);
    for (const [name, text] of after) if (text !== before.get(name)) records.put(name, JSON.parse(text));
  };
}

const SCHEMA: Schema = {
  migrations: [`${LOG_TABLE}; ${RECORDS_TABLE}`, ...MIGRATIONS.map(migrateStored)],
  // The number is a field of `meta`, where it costs no row of its own. `setMeta` writes it for a new game.
  format: {
    read: (database) =>
      database.hasTable("records") ? (new Records(database).get<{ format: number }>("meta")?.format ?? 0) : 0,
    write: (database, format) =>
      database.run(`UPDATE records SET value = json_set(value, '$.format', ${format}) WHERE name = 'meta'`),
  },
};

/** One game's SQLite: the log, and named records beside it. */
export class Store {
  readonly database: Database;
  readonly log: Log;
  readonly records: Records;

  constructor(storage: DurableObjectStorage) {
    this.database = new Database(storage, SCHEMA);
    this.log = new Log(this.database);
    this.records = new Records(this.database);
  }

  /** Null when no game lives here. */
  meta(): Meta | null {
    const meta = this.database.open() ? this.records.get<Meta>("meta") : undefined;
    return meta?.id ? meta : null;
  }

  /** Leaves empty tables. Dropping one spares a billed write for each of its rows. */
  wipe(): void {
    this.database.run(`DROP TABLE IF EXISTS log; DROP TABLE records; ${LOG_TABLE}; ${RECORDS_TABLE}`);
    this.records.put("meta", { format: FORMAT });
  }

  updateMeta(fields: Partial<Meta>): void {
    this.setMeta({ ...(this.meta() as Meta), ...fields });
  }

  setMeta(meta: Meta): void {
    this.records.put("meta", { ...meta, format: FORMAT });
  }
}
