import type { PushMessage } from "../../contract/types.js";
import { delayAskedFor } from "../../outbox/post.js";
import { sendPush } from "../../outbox/web-push.js";
import { toFault } from "../../platform/api-error.js";
import { withTimeout } from "../../platform/calls.js";
import type { Database } from "../../platform/database.js";
import { logFailure, logFault } from "../../platform/log.js";
import { Records } from "../../platform/records.js";
import { settingsOf } from "../../platform/settings.js";
import type { Vapid } from "../../platform/vapid.js";
import { languageOf } from "../../words/language.js";
import { notificationText } from "../../words/notification.js";
import type { NotificationSubject, ObjectEnv, StoredPushSubscription, SubjectReply } from "../calls.js";
import { GAME_TIMEOUT_MS, RETRY_MS } from "./job-limits.js";
import { AT_TABLE_DELAY_MS, type PushJob, type PushQueue, SUBJECT_LIFETIME_MS } from "./push-queue.js";
import type { PushSubscriptions } from "./push-subscriptions.js";

/** With ten subscriptions, that stays within the 50 fetches that Cloudflare's free plan gives an invocation. */
const JOBS_PER_ALARM = 4;
const LONGEST_RETRY_MS = 3_600_000;
const LONGEST_TTL_SECONDS = 7 * 86_400;

/** By subscription: the time that its push service has asked us to wait for. */
type Holds = Record<string, number>;

const ENDS: NotificationSubject["kind"][] = ["won", "lost", "cancelled"];

/** Works through a user's `PushQueue` from the alarm: asks each game what there is to tell, and tells each browser. */
export class PushSender {
  private readonly records: Records;

  constructor(
    database: Database,
    private readonly queue: PushQueue,
    private readonly subscriptions: PushSubscriptions,
    private readonly env: ObjectEnv,
  ) {
    this.records = new Records(database);
  }

  async runBatch(): Promise<void> {
    await Promise.all(this.queue.due(JOBS_PER_ALARM).map((job) => this.run(job)));
    this.queue.schedule();
    await this.subscriptions.publish();
  }

  private async run(job: PushJob): Promise<void> {
    let dueAt: number | null;
    try {
      dueAt = await this.notify(job);
    } catch (error) {
      logFault(toFault(error), { during: "pushing", gameId: job.gameId });
      dueAt = Date.now() < job.queuedAt + SUBJECT_LIFETIME_MS ? retryTime(job.failures++) : null;
    }
    this.queue.finish(job, dueAt);
  }

  /** Gives the time at which to run the job again, or null if it is done. */
  private async notify(job: PushJob): Promise<number | null> {
    const { vapid } = settingsOf(this.env);
    const reply = vapid && (await this.ask(job.gameId, job.userId));
    const subject = reply?.subject;
    if (!vapid || !subject || subject.at + SUBJECT_LIFETIME_MS < Date.now()) return null;
    const isOwed = ({ id, createdAt }: StoredPushSubscription): boolean =>
      subject.at > (job.handledUpTo[id] ?? createdAt - 1);
    if (!this.subscriptions.all.some(isOwed)) return null;

    // They may yet leave with the game still waiting. Each look is twice as late, so an open tab costs little.
    if (reply.isAtTable && !ENDS.includes(subject.kind))
      return Date.now() + Math.max(AT_TABLE_DELAY_MS, Date.now() - subject.at);
    const isWanted =
      !reply.isAtTable && !(await this.seesRematch(job, subject)) && !(await this.isBlocked(job, subject));
    const retries = await Promise.all(
      this.subscriptions.all.filter(isOwed).map(async (subscription) => {
        const retryAt = isWanted ? await this.send(job, subject, subscription, vapid) : null;
        if (retryAt === null) job.handledUpTo[subscription.id] = subject.at;
        return retryAt ?? [];
      }),
    );
    if (retries.flat().length === 0) return null;
    job.failures++;
    return Math.min(...retries.flat());
  }

  private ask(gameId: string, userId: string): Promise<SubjectReply | null> {
    return withTimeout(GAME_TIMEOUT_MS, this.env.GAMES.getByName(gameId).notificationFor(userId));
  }

  /** The offer of a rematch shows at the table of the game before. */
  private async seesRematch({ userId }: PushJob, { kind, rematchOf }: NotificationSubject): Promise<boolean> {
    if (!rematchOf || (kind !== "rematch" && kind !== "cancelled")) return false;
    return (await this.ask(rematchOf, userId))?.isAtTable ?? false;
  }

  /** One who is blocked still hears of a game that they play, or the silence would tell them of the block. */
  private async isBlocked({ app, userId }: PushJob, { kind, userIds }: NotificationSubject): Promise<boolean> {
    if (userIds.length === 0) return false;
    const call = this.env.DIRECTORIES.getByName(app).blocksAmong([userId, ...userIds]);
    const isOffer = kind === "invitation" || kind === "rematch";
    return (await withTimeout(GAME_TIMEOUT_MS, call)).some(
      ([owner, other]) => owner === userId || (isOffer && other === userId),
    );
  }

  /** Gives the time of a retry, or null if there is to be none. */
  private async send(
    job: PushJob,
    subject: NotificationSubject,
    subscription: StoredPushSubscription,
    vapid: Vapid,
  ): Promise<number | null> {
    const { id } = subscription;
    const heldUntil = this.holds[id];
    if (heldUntil) return heldUntil;
    const { apps, allowLoopback } = settingsOf(this.env);
    const message = messageOf(
      job.gameId,
      subject,
      subscription.lang,
      apps.get(job.app)?.gameUrl ?? subscription.gameUrl,
    );
    const attempt = await sendPush(subscription, { message, ttlSeconds: ttlOf(subject) }, vapid, allowLoopback);
    const { status, error } = attempt;
    if (error === null) return null;

    logFailure({ during: "push", gameId: job.gameId }, { level: "warn", code: "push_failed", status });
    if (status === 404 || status === 410) this.subscriptions.remove([id]);
    // Any other refusal, such as 413, is of this message, and would only be repeated.
    if (status !== null && status !== 429 && status < 500) return null;
    const until = Date.now() + Math.min(delayAskedFor(attempt, Date.now()), SUBJECT_LIFETIME_MS);
    if (until > Date.now()) this.records.put<Holds>("pushHolds", { ...this.holds, [id]: until });
    // Anyone may run the service, so only its first `Retry-After` can shorten the backoff.
    return until > Date.now() && job.failures === 0 ? until : Math.max(until, retryTime(job.failures));
  }

  private get holds(): Holds {
    const stored = this.records.get<Holds>("pushHolds") ?? {};
    return Object.fromEntries(Object.entries(stored).filter(([, until]) => until > Date.now()));
  }
}

function retryTime(failures: number): number {
  return Date.now() + Math.min(RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
}

/** A turn that has run out is no news. */
function ttlOf({ deadline }: NotificationSubject): number {
  const left = deadline ? Math.ceil((Date.parse(deadline) - Date.now()) / 1000) : LONGEST_TTL_SECONDS;
  return Math.max(0, Math.min(left, LONGEST_TTL_SECONDS));
}

/** The tag makes each message of a game take the place of the last. */
function messageOf(gameId: string, subject: NotificationSubject, languageTag: string, gameUrl: string): PushMessage {
  const lang = languageOf(languageTag);
  const navigate = gameUrl.replaceAll("{gameId}", gameId);
  return { web_push: 8030, notification: { ...notificationText(lang, subject), navigate, tag: gameId, lang } };
}
