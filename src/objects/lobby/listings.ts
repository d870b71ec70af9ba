import { LIMITS } from "../../contract/limits.js";
import type { Alarm } from "../../platform/alarm.js";
import { Database } from "../../platform/database.js";

const LISTED_MS = LIMITS.listedMinutes * 60_000;
const KEY_MS = LIMITS.matchKeyHours * 3_600_000;

// AUTOINCREMENT never gives a place twice, so a page cursor stays good when its listing goes.
const TABLES = `
  CREATE TABLE listings (
    place INTEGER PRIMARY KEY AUTOINCREMENT, gameId TEXT NOT NULL UNIQUE, settings TEXT NOT NULL, expires INTEGER NOT NULL
  );
  CREATE INDEX listings_by_settings ON listings (settings, place);
  CREATE TABLE matches (key TEXT PRIMARY KEY, request TEXT NOT NULL, gameId TEXT NOT NULL, expires INTEGER NOT NULL)
    WITHOUT ROWID`;

export type Listing = { place: number; gameId: string };

/** The game that a match request was sent to. */
export type Match = { request: string; gameId: string };

/** A lobby's SQLite. Listings are only hints: each game says for itself whether it still waits. */
export class Listings {
  private readonly database: Database;

  constructor(
    storage: DurableObjectStorage,
    private readonly alarm: Alarm,
  ) {
    this.database = new Database(storage, { migrations: [TABLES] });
  }

  add(gameId: string, settings: string, createdAt: number): void {
    const query = "INSERT OR IGNORE INTO listings (gameId, settings, expires) VALUES (?, ?, ?)";
    this.write(query, gameId, settings, createdAt + LISTED_MS);
  }

  remove(gameId: string): void {
    this.database.find("DELETE FROM listings WHERE gameId = ?", gameId);
  }

  after(place: number, limit: number): Listing[] {
    const query = "SELECT place, gameId FROM listings WHERE place > ? AND expires > ? ORDER BY place LIMIT ?";
    return this.database.find<Listing>(query, place, Date.now(), limit);
  }

  oldest(settings: string): string | undefined {
    const query = "SELECT place, gameId FROM listings WHERE settings = ? AND expires > ? ORDER BY place LIMIT 1";
    return this.database.find<Listing>(query, settings, Date.now())[0]?.gameId;
  }

  matchFor(key: string): Match | undefined {
    return this.database.find<Match>("SELECT request, gameId FROM matches WHERE key = ?", key)[0];
  }

  noteMatch(key: string, { request, gameId }: Match): void {
    this.write("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?)", key, request, gameId, Date.now() + KEY_MS);
  }

  /** Drops what has expired, and the whole database once nothing is left, so an idle lobby costs nothing. */
  async sweep(): Promise<void> {
    this.database.find("DELETE FROM listings WHERE expires <= ?", Date.now());
    this.database.find("DELETE FROM matches WHERE expires <= ?", Date.now());
    if (this.database.find("SELECT 1 FROM listings UNION ALL SELECT 1 FROM matches LIMIT 1").length > 0) {
      this.alarm.ringBy(Date.now() + LISTED_MS);
    } else await this.database.erase();
  }

  private write(query: string, ...values: SqlStorageValue[]): void {
    this.database.create();
    this.database.run(query, ...values);
    this.alarm.ringBy(Date.now() + LISTED_MS);
  }
}
