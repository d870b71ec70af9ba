// One index serves every page: a page of all games is merged from one of each status.

import { GameStatus } from "../contract/game.js";
import { LIMITS } from "../contract/limits.js";
import type { SummaryPage } from "../contract/types.js";
import type { Database } from "../platform/database.js";
import type { News, SummaryQuery } from "./calls.js";

export const GAMES_TABLE = `
  CREATE TABLE games (
    instance TEXT PRIMARY KEY, status TEXT NOT NULL, created INTEGER NOT NULL, version INTEGER NOT NULL, news TEXT
  ) WITHOUT ROWID;
  CREATE INDEX games_by_status ON games (status, created, instance)`;

/** How long a game that has gone is remembered, so that a late word cannot list it again. */
const MEMORY_MS = 86_400_000;

type Entry = { instance: string; created: number; news: string };

/** Summaries, newest first, for a user or an app. It takes the same words in any order to the same end. */
export class GameList {
  constructor(private readonly database: Database) {}

  /** What the list holds of a game, if `version` is news to it. */
  before(instance: string, version: number): { held: News | null } | null {
    const query = "SELECT version, news FROM games WHERE instance = ?";
    const [row] = this.database.find<{ version: number; news: string | null }>(query, instance);
    return row && row.version >= version ? null : { held: JSON.parse(row?.news ?? "null") };
  }

  put({ instance, version, summary, counts }: News): void {
    this.write(
      instance,
      summary.status,
      Date.parse(summary.createdAt),
      version,
      JSON.stringify({ instance, version, summary, counts }),
    );
  }

  drop(instance: string, version: number): void {
    this.write(instance, "gone", Date.now(), version, null);
    this.database.run("DELETE FROM games WHERE status = 'gone' AND created < ?", Date.now() - MEMORY_MS);
  }

  page({ status, cursor, limit = LIMITS.usualPage }: SummaryQuery): SummaryPage {
    const [created = Number.MAX_SAFE_INTEGER, instance = ""] = cursor?.split("-") ?? [];
    const query = `SELECT instance, created, news FROM games WHERE status = ? AND (created, instance) < (?, ?)
      ORDER BY created DESC, instance DESC LIMIT ?`;
    const entries = (status ? [status] : GameStatus.options)
      .flatMap((one) => this.database.find<Entry>(query, one, Number(created), instance, limit + 1))
      .sort((one, other) => other.created - one.created || (one.instance < other.instance ? 1 : -1));
    const last = entries.length > limit ? entries[limit - 1] : undefined;
    return {
      games: entries.slice(0, limit).map(({ news }) => (JSON.parse(news) as News).summary),
      nextCursor: last ? `${last.created}-${last.instance}` : null,
    };
  }

  private write(...values: SqlStorageValue[]): void {
    this.database.create();
    this.database.run(
      `INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5)
       ON CONFLICT (instance) DO UPDATE SET status = ?2, created = ?3, version = ?4, news = ?5`,
      ...values,
    );
  }
}
