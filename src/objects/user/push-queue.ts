import { isOver } from "../../engine/table.js";
import type { Alarm } from "../../platform/alarm.js";
import type { Database } from "../../platform/database.js";
import type { UserGameUpdate } from "../calls.js";

// `dueAt` is null once the game needs no more asking. The row then stays a while for `sent`, which is JSON.
export const PUSH_QUEUE_TABLE = `
  CREATE TABLE pushes (
    gameId TEXT PRIMARY KEY, app TEXT NOT NULL, userId TEXT NOT NULL, dueAt INTEGER, queuedAt INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0, sent TEXT NOT NULL DEFAULT '{}'
  ) WITHOUT ROWID`;

/** Nothing older is sent, so nothing older need be remembered. */
export const NOTICE_LIFETIME_MS = 86_400_000;

/** Time for a player who has just opened or joined a game to connect to it. */
const GRACE_MS = 2000;

/** A phone that is locked may leave its socket open, so one who seems to be at the table is looked for again. */
const AT_TABLE_DELAY_MS = 95_000;

export interface PushJob {
  gameId: string;
  app: string;
  userId: string;
  /** Rises with each update, so that one which comes during a run is not lost. */
  queuedAt: number;
  failures: number;
  /** By subscription: the time of the last notice that it was sent, or is not to be sent. */
  sent: Record<string, number>;
}

/** The games that may have something to tell a user. It holds no message, so a late attempt never sends a stale one. */
export class PushQueue {
  constructor(
    private readonly database: Database,
    private readonly alarm: Alarm,
  ) {}

  /** `subscriptions` are the ids of the user's. */
  add({ summary, userId, waits, isAtTable }: UserGameUpdate, subscriptions: string[]): void {
    if (!waits && !isOver(summary)) return;
    const now = Date.now();
    const dueAt = now + (isAtTable ? AT_TABLE_DELAY_MS : GRACE_MS);
    // In a live game this spares a row for each turn.
    if (isAtTable && waits && this.isDueBetween(summary.id, now + GRACE_MS, dueAt)) return;
    this.database.run(
      `INSERT INTO pushes (gameId, app, userId, dueAt, queuedAt) VALUES (?1, ?2, ?3, ?4, ?5)
       ON CONFLICT DO UPDATE SET dueAt = min(?4, coalesce(dueAt, ?4)), queuedAt = max(?5, queuedAt + 1), failures = 0`,
      ...[summary.id, summary.app, userId, dueAt, now],
    );
    if (waits || !isAtTable) this.alarm.scheduleBy(dueAt);
    else {
      // They saw the end.
      const sent = JSON.stringify(Object.fromEntries(subscriptions.map((id) => [id, now])));
      this.database.run("UPDATE pushes SET dueAt = NULL, sent = ? WHERE gameId = ?", sent, summary.id);
    }
  }

  due(limit: number): PushJob[] {
    const query = "SELECT * FROM pushes WHERE dueAt <= ? ORDER BY dueAt LIMIT ?";
    return this.database
      .rowsIfAny<Omit<PushJob, "sent"> & { sent: string }>(query, Date.now(), limit)
      .map((row) => ({ ...row, sent: JSON.parse(row.sent) }));
  }

  /** With a `dueAt`, the job runs again then. */
  finish({ gameId, queuedAt, failures, sent }: PushJob, dueAt: number | null): void {
    this.database.run(
      `UPDATE pushes SET dueAt = iif(queuedAt = ?2, ?3, dueAt), failures = ?4, sent = json_patch(sent, ?5)
       WHERE gameId = ?1`,
      ...[gameId, queuedAt, dueAt, failures, JSON.stringify(sent)],
    );
  }

  /** Sets the alarm for the next job, and forgets what is too old to be sent again. */
  schedule(): void {
    const oldest = Date.now() - 2 * NOTICE_LIFETIME_MS;
    this.database.rowsIfAny("DELETE FROM pushes WHERE dueAt IS NULL AND queuedAt < ?", oldest);
    const [next] = this.database.rowsIfAny<{ dueAt: number | null }>("SELECT min(dueAt) AS dueAt FROM pushes");
    if (next?.dueAt) this.alarm.scheduleBy(Math.max(next.dueAt, Date.now()));
  }

  clear(): void {
    this.database.rowsIfAny("DELETE FROM pushes");
  }

  private isDueBetween(gameId: string, from: number, to: number): boolean {
    return (
      this.database.rows("SELECT 1 FROM pushes WHERE gameId = ? AND dueAt BETWEEN ? AND ?", gameId, from, to).length > 0
    );
  }
}
