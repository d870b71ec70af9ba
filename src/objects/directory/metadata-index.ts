import { LIMITS } from "../../contract/limits.js";
import type { Database } from "../../platform/database.js";
import { Records } from "../../platform/records.js";
import type { GameUpdate, ListEntry, SummaryQuery } from "../calls.js";
import { positionOf } from "../game-list.js";

export const METADATA_TABLE = `CREATE TABLE metadata (
  key TEXT, value TEXT, created INTEGER, instance TEXT, PRIMARY KEY (key, value, created, instance)
) WITHOUT ROWID`;

/** Finds an app's games by a pair of their metadata. Each pair is a row, so it is built only when an app first asks. */
export class MetadataIndex {
  private readonly records: Records;

  constructor(private readonly database: Database) {
    this.records = new Records(database);
  }

  /** A game's metadata never changes, so only its first update and its deletion matter. */
  replace(before: GameUpdate | null, after: GameUpdate | null): void {
    const game = before ?? after;
    if (!game || (before && after) || !this.isBuilt) return;
    const statement = after
      ? "INSERT INTO metadata VALUES (?, ?, ?, ?)"
      : "DELETE FROM metadata WHERE (key, value, created, instance) = (?, ?, ?, ?)";
    for (const pair of Object.entries(game.summary.metadata ?? {}))
      this.database.run(statement, ...pair, Date.parse(game.summary.createdAt), game.instance);
  }

  /** A page's worth and one more. */
  entries({ metadata = {}, status, cursor, limit = LIMITS.usualPage }: SummaryQuery): ListEntry[] {
    if (!this.database.open()) return [];
    if (!this.isBuilt) this.database.transaction(() => this.build());
    return this.database.rows(
      `SELECT instance, metadata.created, news FROM metadata CROSS JOIN games USING (instance)
       WHERE (key, value) = (?1, ?2) AND (metadata.created, instance) < (?3, ?4) AND status = coalesce(?5, status)
       ORDER BY metadata.created DESC, instance DESC LIMIT ?6`,
      ...[...Object.entries(metadata).flat(), ...positionOf(cursor), status ?? null, limit + 1],
    );
  }

  private get isBuilt(): boolean {
    return this.records.get("metadataIndex") === true;
  }

  private build(): void {
    this.database.run(
      "INSERT INTO metadata SELECT key, value, created, instance FROM games, json_each(news, '$.summary.metadata')",
    );
    this.records.put("metadataIndex", true);
  }
}
