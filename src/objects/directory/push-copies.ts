import type { PushState } from "../../contract/push.js";
import type { Database } from "../../platform/database.js";

export const PUSH_TABLE = "CREATE TABLE push (key TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID";

/** Copies of the users' push subscriptions. A backup could not find them otherwise, as objects cannot be listed. */
export class PushCopies {
  constructor(private readonly database: Database) {}

  note(key: string, push: PushState): void {
    this.database.run(
      "INSERT INTO push VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2 WHERE state ->> 'changedAt' < ?3",
      ...[key, JSON.stringify(push), push.changedAt],
    );
  }

  /** In the order of their keys. */
  toBackUp(afterKey: string, limit: number): Map<string, PushState> {
    const query = "SELECT key, state FROM push WHERE key > ? ORDER BY key LIMIT ?";
    const rows = this.database.rowsIfAny<{ key: string; state: string }>(query, afterKey, limit);
    return new Map(rows.map(({ key, state }) => [key, JSON.parse(state)]));
  }
}
