import type { Stats, Summary } from "../../contract/types.js";
import type { Database } from "../../platform/database.js";

// `waiting` and `playing` are kept under the day of each game's creation, so that a change is as a rule one row.
export const STATS_MIGRATION = `
  CREATE TABLE stats (
    date TEXT PRIMARY KEY, created INTEGER, waiting INTEGER, playing INTEGER, finished INTEGER, cancelled INTEGER
  ) WITHOUT ROWID;
  WITH summaries AS (SELECT status, news ->> '$.summary.createdAt' AS createdAt, news ->> '$.summary.endedAt' AS endedAt
    FROM games WHERE news ->> '$.summary.app' IS NOT NULL)
  INSERT INTO stats SELECT substr(at, 1, 10), sum(kind = 'created'), sum(kind = 'waiting'), sum(kind = 'playing'),
    sum(kind = 'finished'), sum(kind = 'cancelled')
  FROM (SELECT 'created' AS kind, createdAt AS at FROM summaries
    UNION ALL SELECT status, coalesce(endedAt, createdAt) FROM summaries) GROUP BY 1`;

const DAY_MS = 86_400_000;
const NONE = { created: 0, waiting: 0, playing: 0, finished: 0, cancelled: 0 };

type Counts = typeof NONE;

/** One game in one count of one day. */
type Mark = [kind: keyof Counts, time: string];

function marksOf(summary: Summary | undefined): Mark[] {
  if (!summary?.app) return [];
  const { status, createdAt, endedAt } = summary;
  return [
    ["created", createdAt],
    [status, endedAt ?? createdAt],
  ];
}

/** How many games an app has, and has had on each day. */
export class GameStats {
  constructor(private readonly database: Database) {}

  replace(before: Summary | undefined, after: Summary | undefined): void {
    this.write(marksOf(before), marksOf(after));
  }

  /** A deleted game stays in the days on which it began and ended. */
  noteDeleted(summary: Summary | undefined): void {
    this.write(
      marksOf(summary).filter(([kind]) => kind === "waiting" || kind === "playing"),
      [],
    );
  }

  read(count = 30): Stats {
    const rows = this.database.rowsIfAny<Counts & { date: string }>("SELECT * FROM stats");
    const byDate = new Map(rows.map((row) => [row.date, row]));
    const days = Array.from({ length: count }, (_, index) => {
      const date = new Date(Date.now() - (count - 1 - index) * DAY_MS).toISOString().slice(0, 10);
      const { created, finished, cancelled } = byDate.get(date) ?? NONE;
      return { date, created, finished, cancelled };
    });
    const total = (kind: keyof Counts): number => rows.reduce((sum, row) => sum + row[kind], 0);
    return { waiting: total("waiting"), playing: total("playing"), days };
  }

  private write(removed: Mark[], added: Mark[]): void {
    const changes = new Map<string, Counts>();
    const add = ([kind, time]: Mark, step: number): void => {
      const counts = changes.get(time.slice(0, 10)) ?? NONE;
      changes.set(time.slice(0, 10), { ...counts, [kind]: counts[kind] + step });
    };
    for (const mark of removed) add(mark, -1);
    for (const mark of added) add(mark, 1);
    for (const [date, counts] of changes) {
      if (Object.values(counts).every((step) => step === 0)) continue;
      this.database.run(
        `INSERT INTO stats VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET created = created + ?2,
         waiting = waiting + ?3, playing = playing + ?4, finished = finished + ?5, cancelled = cancelled + ?6`,
        ...[date, counts.created, counts.waiting, counts.playing, counts.finished, counts.cancelled],
      );
    }
  }
}
