import { LIMITS } from "../../contract/limits.js";
import type { Game } from "../../contract/types.js";
import { openSeats } from "../../engine/table.js";
import { upcastStored } from "../../engine/upcast.js";
import type { Alarm } from "../../platform/alarm.js";
import { Database } from "../../platform/database.js";
import type { DeletedGame } from "../calls.js";
import { listedUntil, matchSettingsDigest } from "../listing.js";

const HOUR_MS = 3_600_000;
const CLOSED_MS = LIMITS.listedMinutes * 60_000;
const SET_ASIDE_MS = 60_000;
const PLACES_A_MILLISECOND = 100;

const MIGRATIONS = [
  `CREATE TABLE listings (
     place INTEGER PRIMARY KEY AUTOINCREMENT, gameId TEXT NOT NULL UNIQUE, settings TEXT NOT NULL, expires INTEGER NOT NULL
   );
   CREATE INDEX listings_by_settings ON listings (settings, place);
   CREATE TABLE matches (key TEXT PRIMARY KEY, request TEXT NOT NULL, gameId TEXT NOT NULL, expires INTEGER NOT NULL)
     WITHOUT ROWID`,
  // A listing from format 1 has no document until its game is asked. `closed` keeps a late update from listing a game again.
  `ALTER TABLE listings ADD COLUMN document TEXT;
   ALTER TABLE listings ADD COLUMN asideUntil INTEGER NOT NULL DEFAULT 0;
   CREATE TABLE closed (commitment TEXT PRIMARY KEY, expires INTEGER NOT NULL) WITHOUT ROWID`,
];

export type Listing = { place: number; gameId: string; game: Game | null };

/** The game that a match request was sent to. */
export type Match = { request: string; gameId: string };

/** A lobby's SQLite: the latest document of each game that waits there. */
export class Listings {
  private readonly database: Database;

  constructor(
    storage: DurableObjectStorage,
    private readonly alarm: Alarm,
  ) {
    this.database = new Database(storage, { migrations: MIGRATIONS });
  }

  /** Updates may come twice or out of order, with the same result. */
  upsertGame(game: Game, live = false, restoredAt = 0): void {
    const { commitment } = game.fairness;
    const known = this.documentOf(game.id);
    const isSame = known?.fairness.commitment === commitment;
    // A live search outlasts the hour, and a reply to a join does not say that it is one.
    if (!isSame && listedUntil(game, live) <= Date.now()) return;
    if (restoredAt)
      this.database.rowsIfAny(
        "DELETE FROM closed WHERE commitment = ? AND expires <= ?",
        commitment,
        restoredAt + CLOSED_MS,
      );
    if (this.database.rowsIfAny("SELECT 1 FROM closed WHERE commitment = ?", commitment).length > 0) return;
    if (game.status !== "waiting") {
      this.close({ id: game.id, commitment });
      return;
    }
    if (known && (isSame ? known.version >= game.version : known.createdAt > game.createdAt)) return;
    if (known && !isSame) this.remove(game.id);
    this.write(
      `INSERT INTO listings (gameId, settings, expires, document, asideUntil, place) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
       ON CONFLICT (gameId) DO UPDATE SET settings = ?2, expires = max(expires, ?3), document = ?4, asideUntil = ?5`,
      game.id,
      matchSettingsDigest(game.players.length, game),
      listedUntil(game, live),
      JSON.stringify(game),
      openSeats(game).some(({ reservedFor }) => !reservedFor) ? 0 : listedUntil(game, live),
      this.placeFor(game),
    );
  }

  close({ id, commitment }: Pick<DeletedGame, "id" | "commitment">): void {
    if ((this.documentOf(id)?.fairness.commitment ?? commitment) === commitment) this.remove(id);
    this.write("INSERT OR REPLACE INTO closed VALUES (?, ?)", commitment, Date.now() + CLOSED_MS);
  }

  remove(gameId: string): void {
    this.database.rowsIfAny("DELETE FROM listings WHERE gameId = ?", gameId);
  }

  /** Keeps matches away from a game that could not be reached. */
  skipForAWhile(gameId: string): void {
    this.database.rowsIfAny("UPDATE listings SET asideUntil = ? WHERE gameId = ?", Date.now() + SET_ASIDE_MS, gameId);
  }

  /** A private game is matched, but not shown. */
  after(place: number, limit: number): Listing[] {
    const query = `SELECT place, gameId, document FROM listings
      WHERE place > ? AND expires > ? AND document ->> 'visibility' IS NOT 'private' ORDER BY place LIMIT ?`;
    return this.database
      .rowsIfAny<{ place: number; gameId: string; document: string | null }>(query, place, Date.now(), limit)
      .map(({ document, ...listing }) => ({
        ...listing,
        game: document === null ? null : upcastStored.document(JSON.parse(document)),
      }));
  }

  first(settings: string, order: "ASC" | "DESC", except: string[]): string | undefined {
    const query = `SELECT gameId FROM listings WHERE settings = ?1 AND expires > ?2 AND asideUntil <= ?2
      AND gameId NOT IN (SELECT value FROM json_each(?3)) ORDER BY place ${order} LIMIT 1`;
    return this.database.rowsIfAny<{ gameId: string }>(query, settings, Date.now(), JSON.stringify(except))[0]?.gameId;
  }

  matchFor(key: string): Match | undefined {
    return this.database.rowsIfAny<Match>("SELECT request, gameId FROM matches WHERE key = ?", key)[0];
  }

  saveMatch(key: string, { request, gameId }: Match): void {
    const expires = Date.now() + LIMITS.matchKeyHours * HOUR_MS;
    this.write("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?)", key, request, gameId, expires);
  }

  /** Drops what has expired, and the whole database once nothing is left, so an idle lobby costs nothing. */
  async sweep(): Promise<void> {
    const left = ["listings", "matches", "closed"].flatMap((table) => {
      this.database.rowsIfAny(`DELETE FROM ${table} WHERE expires <= ?`, Date.now());
      return this.database.rowsIfAny(`SELECT 1 FROM ${table} LIMIT 1`);
    });
    if (left.length > 0) this.alarm.scheduleBy(Date.now() + HOUR_MS);
    else await this.database.erase();
  }

  /** By the time of creation, so that the order does not depend on when a game was heard of, or restored. */
  private placeFor({ createdAt }: Game): number {
    let place = Date.parse(createdAt) * PLACES_A_MILLISECOND;
    while (this.database.rowsIfAny("SELECT 1 FROM listings WHERE place = ?", place).length > 0) place++;
    return place;
  }

  private documentOf(gameId: string): Game | null {
    const [row] = this.database.rowsIfAny<{ document: string | null }>(
      "SELECT document FROM listings WHERE gameId = ?",
      gameId,
    );
    return JSON.parse(row?.document ?? "null");
  }

  private write(query: string, ...values: SqlStorageValue[]): void {
    this.database.create();
    this.database.run(query, ...values);
    this.alarm.scheduleBy(Date.now() + HOUR_MS);
  }
}
