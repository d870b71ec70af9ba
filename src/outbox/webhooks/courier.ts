import type { Delivery, GameEvent } from "../../contract/types.js";
import { toGame } from "../../engine/document.js";
import { sha256Hex } from "../../engine/random.js";
import type { Table } from "../../engine/table.js";
import { logFailure, report } from "../../platform/log.js";
import { faultOf } from "../../platform/refusal.js";
import { type Hook, isPending, settledUpTo } from "./hook.js";
import { afterAttempt } from "./schedule.js";
import { type Message, send } from "./send.js";

/** What delivery needs of a game. */
export interface Source {
  readonly id: string;
  readonly table: Table;
  readonly allowLoopback: boolean;
  eventsBetween(after: number, upTo: number): GameEvent[];
  tableAt(version: number, earlier: Table | null): Table;
  saveHook(hook: Hook): void;
  wakeBy(time: number): void;
}

/** While a delivery is under way the alarm stays this near, so a crash delays it no longer. */
const WATCHDOG_MS = 5000;
const EVENTS_PER_READ = 100;

/** Delivers one webhook's notifications in order, one at a time. */
export class Courier {
  private queue: GameEvent[] = [];
  private scanned: number;
  /** The table of the last notification, so that a backlog is folded once and not once for each. */
  private lastTable: Table | null = null;
  private inFlight: AbortController | null = null;
  private stopped = false;

  constructor(
    public hook: Hook,
    private readonly source: Source,
  ) {
    this.scanned = settledUpTo(hook);
  }

  /** Starts a delivery if one is due, and makes sure the alarm will come back for what is left. */
  nudge(): void {
    if (this.stopped || this.hook.status === "disabled") return;
    const event = this.nextEvent();
    if (!event) return;
    const now = Date.now();
    const due = this.hook.nextAttemptAt ? Date.parse(this.hook.nextAttemptAt) : now;
    this.source.wakeBy(due > now ? due : now + WATCHDOG_MS);
    if (due > now || this.inFlight) return;
    this.deliver(event).catch((error) => report(faultOf(error), { during: "webhook", gameId: this.source.id }));
  }

  stop(): void {
    this.stopped = true;
    this.inFlight?.abort();
  }

  private nextEvent(): GameEvent | undefined {
    const { table } = this.source;
    while (this.queue.length === 0 && this.scanned < table.version) {
      const upTo = Math.min(this.scanned + EVENTS_PER_READ, table.version);
      this.queue = this.source.eventsBetween(this.scanned, upTo).filter((event) => isPending(this.hook, event, table));
      this.scanned = upTo;
    }
    return this.queue[0];
  }

  private async deliver(event: GameEvent): Promise<void> {
    const message = this.messageFor(event);
    this.inFlight = new AbortController();
    const attempt = await send(this.hook, message, this.source.allowLoopback, this.inFlight);
    this.inFlight = null;
    if (this.stopped) return;

    const hook = afterAttempt(this.hook, event.seq, attempt, Date.now(), Math.random());
    this.source.saveHook(hook);
    this.hook = hook;
    if (attempt.error === null) this.queue.shift();
    else {
      const fields = { level: "warn", code: "webhook_failed", webhook: hook.id, status: attempt.status };
      logFailure({ during: "webhook", gameId: this.source.id }, fields);
    }
    this.nudge();
  }

  /** Made from the log alone, so every retry has the same id and body. */
  private messageFor(event: GameEvent): Message {
    const gameId = this.source.id;
    this.lastTable = this.source.tableAt(event.seq, this.lastTable);
    const delivery: Delivery = {
      type: event.type,
      timestamp: event.at,
      data: { gameId, event, game: toGame(gameId, this.lastTable), metadata: this.hook.metadata },
    };
    const id = `msg_${sha256Hex(`${gameId}:${this.hook.id}:${event.seq}`).slice(0, 32)}`;
    return { id, body: JSON.stringify(delivery) };
  }
}
