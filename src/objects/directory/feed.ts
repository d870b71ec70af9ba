import { LIMITS } from "../../contract/limits.js";
import type { FeedEvent, FeedPage } from "../../contract/types.js";
import type { Alarm } from "../../platform/alarm.js";
import { apiError } from "../../platform/api-error.js";
import type { Database } from "../../platform/database.js";
import { randomHex } from "../../platform/random-hex.js";
import { Records } from "../../platform/records.js";
import { type FeedBatch, type FeedQuery, FINAL_VERSION } from "../calls.js";
import type { FeedUsers } from "./feed-users.js";

// `feed_games` holds once what a game's events share, the version up to which they are in the feed, and the `seq` of
// the last turn whose reminder is.
export const FEED_TABLES = `
  CREATE TABLE feed (
    id INTEGER PRIMARY KEY, instance TEXT NOT NULL, type TEXT NOT NULL, timestamp TEXT NOT NULL, seq INTEGER,
    seat INTEGER, userId TEXT, expiresAt INTEGER NOT NULL
  );
  CREATE INDEX feed_by_user ON feed (userId) WHERE userId IS NOT NULL;
  CREATE TABLE feed_games (
    instance TEXT PRIMARY KEY, gameId TEXT NOT NULL, metadata TEXT NOT NULL, version INTEGER NOT NULL,
    lastId INTEGER NOT NULL, reminded INTEGER NOT NULL
  ) WITHOUT ROWID`;

/** Expired events wait this long, so that one alarm drops many. */
const SWEEP_DELAY_MS = 3_600_000;
const EVENTS_PER_SWEEP = 5000;

interface State {
  /** It is in every cursor, so that one from another deployment is refused. */
  epoch: string;
  /** The id of the last event that has expired. */
  dropped: number;
}

type Row = Pick<FeedEvent, "type" | "timestamp"> &
  Omit<FeedEvent["data"], "metadata"> & { id: number; metadata: string };

/** One ordered list of what happened in an app's games. */
export class Feed {
  private readonly records: Records;

  constructor(
    private readonly database: Database,
    private readonly users: FeedUsers,
    private readonly alarm: Alarm,
  ) {
    this.records = new Records(database);
  }

  /** Adds the events that are new, and says whether there were any. Call it in a transaction. */
  append({ gameId, instance, metadata, version, days, entries }: FeedBatch): boolean {
    const query = "SELECT version, reminded FROM feed_games WHERE instance = ?";
    const [known = { version: 0, reminded: 0 }] = this.database.rows<{ version: number; reminded: number }>(
      query,
      instance,
    );
    if (version < known.version) return false;
    const fresh = entries.filter(
      ({ type, seq }) => (seq ?? FINAL_VERSION) > (type === "turn.expiring" ? known.reminded : known.version),
    );
    if (fresh.length === 0) return false;
    const reminded = fresh.find(({ type }) => type === "turn.expiring")?.seq ?? known.reminded;
    const expiresAt = Date.now() + days * 86_400_000;
    let id = this.lastId;
    for (const entry of fresh) {
      const values = [entry.type, entry.timestamp, entry.seq, entry.seat, this.users.currentId(instance, entry)];
      this.database.run("INSERT INTO feed VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ++id, instance, ...values, expiresAt);
    }
    this.database.run(
      "INSERT INTO feed_games VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET version = ?4, lastId = ?5, reminded = ?6",
      ...[instance, gameId, JSON.stringify(metadata), version, id, reminded],
    );
    this.alarm.scheduleBy(expiresAt + SWEEP_DELAY_MS);
    return true;
  }

  page({ after, limit = LIMITS.feedPage }: FeedQuery): FeedPage {
    const from = this.idOf(after);
    const rows = this.database.rows<Row>(
      `SELECT id, type, timestamp, gameId, seq, seat, userId, metadata FROM feed CROSS JOIN feed_games USING (instance)
       WHERE id > ? ORDER BY id LIMIT ?`,
      ...[from, limit + 1],
    );
    const { epoch } = this.state;
    const events = rows.slice(0, limit).map(({ id, type, timestamp, ...data }) => ({
      id: `${epoch}-${id}`,
      type,
      timestamp,
      data: { ...data, metadata: JSON.parse(data.metadata) },
    }));
    return { events, cursor: events.at(-1)?.id ?? `${epoch}-${from}`, hasMore: rows.length > limit };
  }

  /** Drops expired events from the start, so that what is kept has no gap. */
  sweep(): void {
    const [oldest] = this.oldest(1);
    if (!oldest) return;
    const dueAt = oldest.expiresAt + SWEEP_DELAY_MS;
    if (dueAt > Date.now()) this.alarm.scheduleBy(dueAt);
    else this.dropExpired();
  }

  private dropExpired(): void {
    const rows = this.oldest(EVENTS_PER_SWEEP);
    const firstKept = rows.find(({ expiresAt }) => expiresAt > Date.now());
    const dropped = firstKept ? firstKept.id - 1 : (rows.at(-1)?.id as number);
    this.database.transaction(() => {
      this.database.run(
        "DELETE FROM feed_games WHERE lastId <= ?1 AND instance IN (SELECT instance FROM feed WHERE id <= ?1)",
        dropped,
      );
      this.database.run("DELETE FROM feed WHERE id <= ?", dropped);
      this.records.put<State>("feed", { ...this.state, dropped });
    });
    this.alarm.scheduleBy(firstKept ? firstKept.expiresAt + SWEEP_DELAY_MS : Date.now());
  }

  private oldest(count: number): { id: number; expiresAt: number }[] {
    return this.database.rowsIfAny("SELECT id, expiresAt FROM feed ORDER BY id LIMIT ?", count);
  }

  private idOf(after: string | undefined): number {
    const { epoch, dropped } = this.state;
    if (after === undefined) return dropped;
    if (after === "now") return this.lastId;
    const id = Number(after.split("-")[1]);
    const isOurs = after.startsWith(`${epoch}-`) && id <= this.lastId;
    if (isOurs && id >= dropped) return id;
    const why = isOurs
      ? "The event after this cursor is no longer kept."
      : "This cursor is of another feed, or from before a restore.";
    throw apiError("cursor_expired", `${why} Take a new one with after=now, and then catch up from GET /v1/games.`);
  }

  private get lastId(): number {
    return this.database.column<number>("SELECT max(id) FROM feed")[0] ?? this.state.dropped;
  }

  /** It is made on first use. */
  private get state(): State {
    this.database.create();
    const stored = this.records.get<State>("feed");
    if (stored) return stored;
    const state = { epoch: randomHex(6), dropped: 0 };
    this.records.put("feed", state);
    return state;
  }
}
