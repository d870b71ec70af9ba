import { isOver } from "../../engine/table.js";
import type { Alarm } from "../../platform/alarm.js";
import type { Database } from "../../platform/database.js";
import { Records } from "../../platform/records.js";
import type { UserGameUpdate } from "../calls.js";

/** Nothing older is sent, so nothing much older need be remembered. */
export const SUBJECT_LIFETIME_MS = 86_400_000;

/** Time for a player who has just opened or joined a game to connect to it. */
const GRACE_MS = 2000;

/** A phone that is locked may leave its socket open, so one who seems to be at the table is looked for again. */
export const AT_TABLE_DELAY_MS = 95_000;

export interface PushJob {
  gameId: string;
  app: string;
  userId: string;
  /** Null once the game needs no more asking. The job then stays a while, for `handledUpTo`. */
  dueAt: number | null;
  /** Rises with each update, so that one which comes during a run is not lost. */
  queuedAt: number;
  failures: number;
  /** By subscription: the time of the last subject that it was sent, or is not to be sent. */
  handledUpTo: Record<string, number>;
}

/**
 * The games that may have something to tell a user. It holds no message, so a late attempt never sends a stale one.
 * The jobs are records, as a table of their own would cost every user its rows.
 */
export class PushQueue {
  private readonly records: Records;

  constructor(
    private readonly database: Database,
    private readonly alarm: Alarm,
  ) {
    this.records = new Records(database);
  }

  /** `subscriptions` are the ids of the user's. */
  add({ summary, userId, waits, isAtTable }: UserGameUpdate, subscriptions: string[]): void {
    if (!waits && !isOver(summary)) return;
    const now = Date.now();
    const before = this.get(summary.id);
    const queuedAt = Math.max(now, (before?.queuedAt ?? 0) + 1);
    const job = {
      gameId: summary.id,
      app: summary.app as string,
      userId,
      queuedAt,
      failures: 0,
      handledUpTo: before?.handledUpTo ?? {},
    };
    const queuedFor = before?.dueAt ?? Number.POSITIVE_INFINITY;

    if (!isAtTable) this.put({ ...job, dueAt: Math.min(queuedFor, now + GRACE_MS) });
    // They have seen the end.
    else if (!waits)
      this.put({ ...job, dueAt: null, handledUpTo: Object.fromEntries(subscriptions.map((id) => [id, now])) });
    // In a live game one job serves many turns.
    else if (queuedFor <= now || queuedFor > now + AT_TABLE_DELAY_MS)
      this.put({ ...job, dueAt: now + AT_TABLE_DELAY_MS });
  }

  due(limit: number): PushJob[] {
    return this.waiting()
      .filter(({ dueAt }) => dueAt <= Date.now())
      .slice(0, limit);
  }

  /** With a `dueAt`, the job runs again then. */
  finish(job: PushJob, dueAt: number | null): void {
    const stored = this.get(job.gameId);
    if (stored?.queuedAt === job.queuedAt) this.put({ ...job, dueAt });
    // An update that came meanwhile has its own time.
    else if (stored?.dueAt) this.put({ ...stored, handledUpTo: job.handledUpTo });
  }

  /** Sets the alarm for the next job, and forgets those that are too old to be sent again. */
  schedule(): void {
    const oldest = Date.now() - 2 * SUBJECT_LIFETIME_MS;
    for (const job of this.all()) if (job.dueAt === null && job.queuedAt < oldest) this.remove(job);
    const [next] = this.waiting();
    if (next) this.alarm.scheduleBy(Math.max(next.dueAt, Date.now()));
  }

  clear(): void {
    for (const job of this.all()) this.remove(job);
  }

  /** Soonest first. */
  private waiting(): (PushJob & { dueAt: number })[] {
    const jobs = this.all().flatMap(({ dueAt, ...job }) => (dueAt === null ? [] : { ...job, dueAt }));
    return jobs.sort((one, other) => one.dueAt - other.dueAt);
  }

  private all(): PushJob[] {
    return this.database.open() ? this.records.list("pushJob") : [];
  }

  private get(gameId: string): PushJob | undefined {
    return this.records.get(`pushJob:${gameId}`);
  }

  private put(job: PushJob): void {
    this.records.put(`pushJob:${job.gameId}`, job);
    if (job.dueAt !== null) this.alarm.scheduleBy(job.dueAt);
  }

  private remove({ gameId }: PushJob): void {
    this.records.remove(`pushJob:${gameId}`);
  }
}
