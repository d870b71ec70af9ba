import { LIMITS } from "../../contract/limits.js";
import type { Delivery, GameEvent } from "../../contract/types.js";
import { toGame } from "../../engine/document.js";
import { sha256Hex } from "../../engine/sha256.js";
import type { Table } from "../../engine/table.js";
import type { FetchBudget } from "../fetch-budget.js";
import type { GameView } from "../game-view.js";
import type { Subscription } from "../subscription.js";
import { DEFAULT_WATCHDOG_MS } from "../subscription.js";
import { APP_WEBHOOK_ID } from "./app-webhook.js";
import { afterAttempt, disabledOverLimit } from "./schedule.js";
import { logFailedAttempt, type Message, sendWebhook } from "./send.js";
import { deliveredUpTo, isPending, type StoredWebhook } from "./stored-webhook.js";
import { textSinceLastTurn } from "./text.js";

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

/** Delivers a webhook's events one by one. */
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
    if (status === "disabled" || !this.nextEvent()) return null;
    return nextAttemptAt ? Date.parse(nextAttemptAt) : 0;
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
    const event = this.nextEvent() as GameEvent;
    const attempt = await sendWebhook(this.hook, this.messageFor(event), this.source.allowsLoopback(), stopped);
    if (stopped.aborted) return;

    const { healthVersion } = this.hook;
    const hook = afterAttempt(this.hook, event.seq, attempt, Date.now(), Math.random());
    this.save(hook);
    if (attempt.error === null) this.queue.shift();
    else logFailedAttempt(this.source.game.id, hook, attempt);
    if (hook.healthVersion !== healthVersion) this.source.onHealthChange();
  }

  private save(hook: StoredWebhook): void {
    this.source.save(hook);
    this.hook = hook;
  }

  /** Made from the log alone, so every retry has the same id and body. */
  private messageFor(event: GameEvent): Message {
    const gameId = this.source.game.id;
    this.lastTable = this.source.game.tableAt(event.seq, this.lastTable);
    const { metadata, text: language, seat } = this.hook;
    const text = language && textSinceLastTurn(this.source.game, this.lastTable, event, seat, language);
    const delivery: Delivery = {
      type: event.type,
      timestamp: event.at,
      data: { gameId, event, game: toGame(gameId, this.lastTable), metadata, text },
    };
    // A deleted game's id can be used again, so the app's webhook needs something else to tell the two games apart.
    const hookId = this.hook.id === APP_WEBHOOK_ID ? this.lastTable.createdAt : this.hook.id;
    const id = `msg_${sha256Hex(`${gameId}:${hookId}:${event.seq}`).slice(0, 32)}`;
    return { id, body: JSON.stringify(delivery) };
  }
}
