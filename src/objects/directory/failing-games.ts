import { LIMITS } from "../../contract/limits.js";
import type { PartOf } from "../../contract/operations/index.js";
import type { WebhookHealth } from "../../contract/types.js";
import { receiverDigest } from "../../outbox/webhooks/app-webhook.js";
import type { Alarm } from "../../platform/alarm.js";
import { toFault } from "../../platform/api-error.js";
import { withTimeout } from "../../platform/calls.js";
import type { Database } from "../../platform/database.js";
import { logFault } from "../../platform/log.js";
import { Records } from "../../platform/records.js";
import { settingsOf } from "../../platform/settings.js";
import type { HealthUpdate, ObjectEnv } from "../calls.js";

// `game` is a `FailingGame` as JSON. After a recovery it is null for a few minutes, so that a late failure is ignored.
// `retryAt` is null unless the game is still to be asked for a retry.
export const FAILING_TABLE = `
  CREATE TABLE failing (
    instance TEXT PRIMARY KEY, app TEXT NOT NULL, version INTEGER NOT NULL, receiver TEXT NOT NULL, game TEXT,
    retryAt INTEGER
  ) WITHOUT ROWID;
  CREATE INDEX failing_to_retry ON failing (retryAt) WHERE retryAt IS NOT NULL;
  CREATE INDEX failing_recovered ON failing (version) WHERE game IS NULL`;

/** Nothing tells an object of a deploy, so while any game fails it looks at the settings this often. */
const SETTINGS_CHECK_MS = 4 * 60_000;
const RECOVERED_MS = 60_000;
const BATCH_GAP_MS = 1000;
const GAME_TIMEOUT_MS = 10_000;
const UNREACHED_RETRY_MS = 30_000;

/** The record of the receiver that every listed game is known to have. */
const CHECKED = "checkedReceiver";

type Job = { instance: string; gameId: string; version: number };

/** The games whose deliveries to the app's webhook fail, and the job of retrying them at a steady pace. */
export class FailingGames {
  private readonly records: Records;
  private nextBatchAt = 0;
  private nextCheckAt = 0;

  constructor(
    private readonly database: Database,
    private readonly alarm: Alarm,
    private readonly env: ObjectEnv,
  ) {
    this.records = new Records(database);
  }

  note({ app, instance, version, receiver, failing }: HealthUpdate): void {
    this.database.create();
    this.database.run(
      `INSERT INTO failing VALUES (?1, ?2, ?3, ?4, ?5, NULL)
       ON CONFLICT DO UPDATE SET version = ?3, receiver = ?4, game = ?5, retryAt = iif(?5 IS NULL, NULL, retryAt)
       WHERE version < ?3`,
      ...[instance, app, version, receiver, failing && JSON.stringify(failing)],
    );
    // A game may still run with the settings from before a deploy.
    if (failing && receiver !== this.records.get(CHECKED)) this.records.remove(CHECKED);
    this.alarm.scheduleBy(Date.now() + SETTINGS_CHECK_MS);
  }

  /** It stays if it has failed since that version. */
  remove(instance: string, version: number): void {
    this.database.rowsIfAny("DELETE FROM failing WHERE instance = ? AND version <= ?", instance, version);
  }

  page({ cursor = "", limit = LIMITS.usualPage }: PartOf<"getAppWebhook", "query">): Omit<WebhookHealth, "url"> {
    const query =
      "SELECT instance, game FROM failing WHERE instance > ? AND game IS NOT NULL ORDER BY instance LIMIT ?";
    const rows = this.database.rowsIfAny<{ instance: string; game: string }>(query, cursor, limit + 1);
    const [total] = this.database.rowsIfAny<{ count: number }>("SELECT count(game) AS count FROM failing");
    return {
      failing: total?.count ?? 0,
      games: rows.slice(0, limit).map(({ game }) => JSON.parse(game)),
      nextCursor: rows.length > limit ? (rows[limit - 1]?.instance as string) : null,
    };
  }

  retryAll(): void {
    this.database.rowsIfAny("UPDATE failing SET retryAt = ? WHERE retryAt IS NULL AND game IS NOT NULL", Date.now());
    this.scheduleBatch();
  }

  /** The alarm's work. */
  async run(): Promise<void> {
    this.database.rowsIfAny("DELETE FROM failing WHERE game IS NULL AND version <= ?", Date.now() - RECOVERED_MS);
    const app = this.database.rowsIfAny<{ app: string }>("SELECT app FROM failing LIMIT 1")[0]?.app;
    if (app === undefined) return;
    if (Date.now() >= this.nextCheckAt) this.retryIfSettingsChanged(app);
    if (Date.now() >= this.nextBatchAt) await this.runBatch();
    this.scheduleBatch();
    this.alarm.scheduleBy(this.nextCheckAt);
  }

  /** Also when the webhook is gone: each game then has nothing to retry, and leaves the list. */
  private retryIfSettingsChanged(app: string): void {
    const webhook = settingsOf(this.env).apps.get(app)?.webhook;
    const receiver = webhook ? receiverDigest(webhook) : "";
    if (receiver !== this.records.get(CHECKED)) {
      this.database.run(
        "UPDATE failing SET receiver = ?1, retryAt = coalesce(retryAt, ?2) WHERE receiver != ?1 AND game IS NOT NULL",
        ...[receiver, Date.now()],
      );
      this.records.put(CHECKED, receiver);
    }
    this.nextCheckAt = Date.now() + SETTINGS_CHECK_MS;
  }

  private async runBatch(): Promise<void> {
    const jobs = this.database.rows<Job>(
      "SELECT instance, game ->> 'gameId' AS gameId, version FROM failing WHERE retryAt <= ? ORDER BY retryAt LIMIT ?",
      ...[Date.now(), LIMITS.retriedGamesPerSecond],
    );
    if (jobs.length > 0) this.nextBatchAt = Date.now() + BATCH_GAP_MS;
    await Promise.all(jobs.map((job) => this.retry(job)));
  }

  private async retry({ instance, gameId, version }: Job): Promise<void> {
    let retryAt: number | null = null;
    try {
      const isRetrying = await withTimeout(GAME_TIMEOUT_MS, this.env.GAMES.getByName(gameId).retryAppWebhook(instance));
      if (!isRetrying) this.remove(instance, version);
    } catch (error) {
      logFault(toFault(error), { during: "retrying a webhook", gameId });
      retryAt = Date.now() + UNREACHED_RETRY_MS;
    }
    this.database.run("UPDATE failing SET retryAt = ? WHERE instance = ? AND game IS NOT NULL", retryAt, instance);
  }

  private scheduleBatch(): void {
    const query = "SELECT retryAt FROM failing WHERE retryAt IS NOT NULL ORDER BY retryAt LIMIT 1";
    const [next] = this.database.rowsIfAny<{ retryAt: number }>(query);
    if (next) this.alarm.scheduleBy(Math.max(next.retryAt, this.nextBatchAt, Date.now()));
  }
}
