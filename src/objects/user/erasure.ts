import type { Alarm } from "../../platform/alarm.js";
import { replyOf, within } from "../../platform/calls.js";
import type { Database } from "../../platform/database.js";
import { report } from "../../platform/log.js";
import { Records } from "../../platform/records.js";
import { faultOf } from "../../platform/refusal.js";
import type { ObjectEnv } from "../calls.js";
import { FINAL } from "../calls.js";
import type { GameList } from "../game-list.js";

const GAMES_PER_ALARM = 20;
const RETRY_MS = 30_000;
const PATIENCE_MS = 10_000;

/** A word that a game sent before it was erased has come by then, and a game that crashed has spoken again. */
const LAST_WORDS_MS = 6000;

interface Job {
  userId: string;
  /** The last game of this pass. Each pass begins anew, with those that failed or were heard of meanwhile. */
  after: string;
  quietSince: number | null;
}

/** Erases a user from every game that names them, from the alarm, and last of all erases their object. */
export class Erasure {
  private readonly records: Records;

  constructor(
    private readonly database: Database,
    private readonly games: GameList,
    private readonly alarm: Alarm,
    private readonly env: ObjectEnv,
  ) {
    this.records = new Records(database);
  }

  get isUnderWay(): boolean {
    return this.job !== undefined;
  }

  begin(userId: string): void {
    this.database.create();
    this.save({ userId, after: "", quietSince: null }, 0);
  }

  async goOn(): Promise<void> {
    const { job } = this;
    if (!job) return;
    const batch = this.games.known(job.after, GAMES_PER_ALARM);
    if (batch.length > 0) {
      const done = await Promise.all(batch.map((game) => this.eraseFrom(game, job.userId)));
      this.save(
        { ...job, after: batch.at(-1)?.instance as string, quietSince: null },
        done.includes(true) ? 0 : RETRY_MS,
      );
    } else if (job.after !== "") this.save({ ...job, after: "" }, 0);
    else if (job.quietSince === null || Date.now() < job.quietSince + LAST_WORDS_MS) {
      this.save({ ...job, quietSince: job.quietSince ?? Date.now() }, LAST_WORDS_MS);
    } else await this.database.erase();
  }

  private async eraseFrom({ instance, id }: { instance: string; id: string }, userId: string): Promise<boolean> {
    try {
      replyOf(await within(PATIENCE_MS, this.env.GAMES.getByName(id).eraseUser(userId)));
      this.games.drop(instance, FINAL);
      return true;
    } catch (error) {
      report(faultOf(error), { during: "erasing", gameId: id });
      return false;
    }
  }

  private get job(): Job | undefined {
    return this.database.open() ? this.records.get<Job>("erasure") : undefined;
  }

  private save(job: Job, nextInMs: number): void {
    this.records.put("erasure", job);
    this.alarm.ringBy(Date.now() + nextInMs);
  }
}
