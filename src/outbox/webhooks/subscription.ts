import { LIMITS } from "../../contract/limits.js";
import type { GameEvent } from "../../contract/types.js";
import type { Table } from "../../engine/table.js";
import type { FetchBudget } from "../fetch-budget.js";
import type { GameView } from "../game-view.js";
import type { Subscription } from "../subscription.js";
import { DEFAULT_WATCHDOG_MS } from "../subscription.js";
import { APP_WEBHOOK_ID } from "./app-webhook.js";
import { eventMessage, reminderMessage } from "./messages.js";
import { afterAttempt, disabledOverLimit } from "./schedule.js";
import { logFailedAttempt, type Message, sendWebhook } from "./send.js";
import { deliveredUpTo, isPending, nextReminder, type StoredWebhook } from "./stored-webhook.js";

/** What delivery needs of a game. */
export interface WebhookSource {
  game: GameView;
  fetchBudget: FetchBudget;
  /** The game was opened with an API key. */
  trusted: boolean;
  allowsLoopback(): boolean;
  save(hook: StoredWebhook): void;
  /** Called after a failed attempt, and after the success that follows. */
  onHealthChange(): void;
}

const EVENTS_PER_READ = 100;
const QUIET_EVENTS = 8;
const DELIVERIES_PER_WATCHDOG = 4;
const LONGEST_WATCHDOG_MS = 3_600_000;

/** Delivers a webhook's events one by one, and then the open turn's reminder when that is due. */
export class WebhookSubscription implements Subscription {
  private queue: GameEvent[] = [];
  private scanned: number;
  /** The table of the last notification, so that a backlog is folded once and not once for each. */
  private lastTable: Table | null = null;

  constructor(
    public hook: StoredWebhook,
    private readonly source: WebhookSource,
  ) {
    this.scanned = deliveredUpTo(hook);
  }

  dueAt(): number | null {
    const { status, nextAttemptAt } = this.hook;
    if (status === "disabled") return null;
    const dueAt = this.nextEvent() ? 0 : nextReminder(this.hook, this.source.game.table)?.dueAt;
    return dueAt === undefined ? null : Math.max(dueAt, nextAttemptAt ? Date.parse(nextAttemptAt) : 0);
  }

  /**
   * The watchdog spans several deliveries, as each write of the alarm is billed. The cost is a later retry after a
   * crash in an attempt's first second.
   */
  get watchdogMs(): number {
    const { lastAttempt, failures } = this.hook;
    const gap = lastAttempt && failures === 0 ? Date.now() - Date.parse(lastAttempt.at) : 0;
    const longest = Math.min(
      LONGEST_WATCHDOG_MS,
      (this.source.game.table.timer?.seconds ?? Number.POSITIVE_INFINITY) * 250,
    );
    return Math.max(DEFAULT_WATCHDOG_MS, Math.min(gap * DELIVERIES_PER_WATCHDOG, longest));
  }

  /** Moves the stored cursor past events that were of no interest, so that waking need not look through them. */
  checkpointSkipped(): void {
    const upTo = this.queue.length === 0 && this.hook.status === "active" ? this.scanned : 0;
    if (upTo <= this.hook.cursor + QUIET_EVENTS || this.hook.catchUp !== null) return;
    try {
      this.save({ ...this.hook, cursor: upTo });
    } catch {
      // The move is already stored, so this failure must not fail its request.
    }
  }

  mayStart(): boolean {
    return this.source.fetchBudget.take();
  }

  private nextEvent(): GameEvent | undefined {
    const { table } = this.source.game;
    while (this.queue.length === 0 && this.scanned < table.version) {
      const upTo = Math.min(this.scanned + EVENTS_PER_READ, table.version);
      this.queue = this.source.game
        .eventsBetween(this.scanned, upTo)
        .filter((event) => isPending(this.hook, event, table));
      this.scanned = upTo;
    }
    return this.queue[0];
  }

  async deliver(stopped: AbortSignal): Promise<void> {
    const limited = !this.source.trusted && this.hook.id !== APP_WEBHOOK_ID;
    if (limited && this.source.fetchBudget.counts.sent++ >= LIMITS.deliveriesPerRequest) {
      this.save(disabledOverLimit(this.hook, Date.now()));
      return;
    }
    const { game } = this.source;
    const event = this.nextEvent();
    const reminder = event ? null : nextReminder(this.hook, game.table);
    const message = reminder ? reminderMessage(game, this.hook, reminder) : this.messageFor(event as GameEvent);
    const attempt = await sendWebhook(this.hook, message, this.source.allowsLoopback(), stopped);
    if (stopped.aborted) return;

    const { healthVersion } = this.hook;
    const hook = afterAttempt(this.hook, event?.seq ?? 0, attempt, Date.now(), Math.random());
    if (reminder && attempt.error === null) hook.reminded = reminder.seq;
    this.save(hook);
    if (attempt.error !== null) logFailedAttempt(game.id, hook, attempt);
    else if (event) this.queue.shift();
    if (hook.healthVersion !== healthVersion) this.source.onHealthChange();
  }

  private save(hook: StoredWebhook): void {
    this.source.save(hook);
    this.hook = hook;
  }

  private messageFor(event: GameEvent): Message {
    this.lastTable = this.source.game.tableAt(event.seq, this.lastTable);
    return eventMessage(this.source.game, this.hook, event, this.lastTable);
  }
}
