import { sleep } from "../client/backoff.js";
import type { EventType, GameEvent } from "../contract/types.js";
import { evolve, fold } from "../engine/evolve.js";
import type { Table } from "../engine/table.js";

/** How long an event stays before the next is shown: slow enough for a child to follow. */
const HOLD_MS: Partial<Record<EventType, number>> = {
  "card.drawn": 900,
  "card.placed": 950,
  "card.discarded": 600,
  "turn.started": 350,
  "turn.timed_out": 1200,
  "player.resigned": 1200,
  "stock.reshuffled": 1200,
  "row.completed": 1300,
  "round.ended": 2000,
  "round.started": 900,
};

/** The share of a running timer that showing earlier moves may use up. */
const MOST_OF_TIMER = 0.2;

export interface Frame {
  table: Table;
  event: GameEvent;
  /** It follows directly on the frame before, so its card can be seen to move. */
  stepped: boolean;
}

/** The log as far as it is known, shown one event at a time. */
export class Playback {
  readonly log: GameEvent[] = [];
  frame: Frame | null = null;
  private latest: Table | null = null;
  private shownAt = 0;
  private waiting: AbortController | null = null;

  constructor(
    private readonly pace: () => number,
    private readonly onFrame: (frame: Frame) => void,
  ) {}

  /** Events that are known and not yet shown. */
  get backlog(): number {
    return this.log.length - (this.frame?.table.version ?? 0);
  }

  /** The event that ended the game, which only a `rematch.created` can follow. */
  get ending(): GameEvent | undefined {
    return this.log.findLast(({ type }) => type === "game.finished" || type === "game.cancelled");
  }

  /** A move's reply and the socket both bring the same events, so only what continues the log is taken. */
  add(events: readonly GameEvent[]): void {
    const known = this.log.length;
    for (const event of events) if (event.seq === this.log.length + 1) this.log.push(event);
    if (this.log.length === known) return;
    this.latest = fold(this.log.slice(known), this.latest);
    if (known === 0) this.skip();
    else if (!this.waiting) void this.play();
  }

  skip(): void {
    this.stop();
    if (this.backlog > 0)
      this.show({ table: this.latest as Table, event: this.log.at(-1) as GameEvent, stepped: false });
  }

  /** The visitor has acted on what is shown, so the answer need not wait for them to take it in. */
  endHold(): void {
    this.shownAt = 0;
  }

  stop(): void {
    this.waiting?.abort();
    this.waiting = null;
  }

  /** Any moment of the game, for a replay. */
  frameAt(version: number, stepped: boolean): Frame {
    return { table: fold(this.log.slice(0, version)), event: this.log[version - 1] as GameEvent, stepped };
  }

  private async play(): Promise<void> {
    const waiting = new AbortController();
    this.waiting = waiting;
    while (this.backlog > 0) {
      const { table, event } = this.frame as Frame;
      const rest = this.shownAt + this.holdFor(event) - Date.now();
      if (rest > 0) await sleep(rest, waiting.signal).catch(() => {});
      if (waiting.signal.aborted) return;
      const next = this.log[table.version] as GameEvent;
      this.show({ table: evolve(table, next), event: next, stepped: true });
    }
    this.waiting = null;
  }

  private holdFor({ type }: GameEvent): number {
    // Nobody is watching a hidden tab, and its page should hear of the turn at once.
    if (document.hidden) return 0;
    const usual = (HOLD_MS[type] ?? 0) * this.pace();
    const timer = this.latest?.turn ? this.latest.timer : null;
    if (!timer) return usual;
    const commandLength = this.log.length - this.log.findLastIndex(({ at }) => at !== this.latest?.updatedAt);
    return Math.min(usual, (timer.seconds * 1000 * MOST_OF_TIMER) / Math.max(this.backlog, commandLength));
  }

  private show(frame: Frame): void {
    this.frame = frame;
    this.shownAt = Date.now();
    this.onFrame(frame);
  }
}
