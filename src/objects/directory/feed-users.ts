import type { Database } from "../../platform/database.js";
import type { FeedEntry } from "../calls.js";
import { userKey } from "../user-object-name.js";

// `key` stands for the old id. `userId` is the new one, or null after an erasure.
export const FEED_USERS_TABLE = `
  CREATE TABLE feed_users (key TEXT, at INTEGER, userId TEXT, PRIMARY KEY (key, at)) WITHOUT ROWID;
  CREATE INDEX feed_users_by_time ON feed_users (at);
  CREATE INDEX feed_users_by_id ON feed_users (userId) WHERE userId IS NOT NULL`;

/** A game that was down may send events from before an erasure or a merge this much later. */
const REMEMBERED_MS = 86_400_000;

/** Brings erasures and merges to the feed. The games cannot, as the feed outlasts one that is deleted. */
export class FeedUsers {
  constructor(private readonly database: Database) {}

  /** In the events that are stored. A game in which both the guest and the user sat stays as it is. */
  replace(userId: string, mergedInto: string | null): void {
    this.database.run(
      `UPDATE feed SET userId = ?2 WHERE userId = ?1 AND instance NOT IN (
         SELECT instance FROM seats WHERE userId = ?1 INTERSECT SELECT instance FROM seats WHERE userId = ?2)`,
      ...[userId, mergedInto],
    );
    this.database.run("UPDATE feed_users SET userId = ?2 WHERE userId = ?1", userId, mergedInto);
  }

  /** For the events that are still on their way. */
  remember(userId: string, mergedInto: string | null): void {
    this.database.run("DELETE FROM feed_users WHERE at < ?", Date.now() - REMEMBERED_MS);
    this.database.run("INSERT OR REPLACE INTO feed_users VALUES (?, ?, ?)", userKey(userId), Date.now(), mergedInto);
  }

  /** A seat that was taken after the erasure or the merge keeps its id. */
  currentId(instance: string, { userId, since = "" }: FeedEntry): string | null {
    if (userId === null) return null;
    const query = "SELECT userId FROM feed_users WHERE key = ? AND at >= ? ORDER BY at";
    for (const newId of this.database.column<string | null>(query, userKey(userId), Date.parse(since) || 0))
      if (newId === null || !this.bothSat(instance, userId, newId)) return newId;
    return userId;
  }

  private bothSat(instance: string, guestId: string, userId: string): boolean {
    const query = "SELECT 1 FROM seats WHERE userId IN (?, ?) AND instance = ?";
    return this.database.rows(query, guestId, userId, instance).length === 2;
  }
}
