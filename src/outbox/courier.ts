import type { Alarm } from "../platform/alarm.js";
import type { Subscription } from "./subscription.js";

/** Delivers one subscription in order, one try at a time. */
export class Courier {
  underWay: Promise<void> | null = null;
  private readonly life = new AbortController();

  constructor(
    private readonly subscription: Subscription,
    private readonly alarm: Alarm,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Starts a try if one is due. Only the stored cursor and the alarm make it sure, as nobody awaits it. */
  nudge(): void {
    const due = this.life.signal.aborted ? null : this.subscription.dueAt();
    if (due === null) return;
    const now = Date.now();
    const starts = due <= now && !this.underWay && (this.subscription.mayStart?.() ?? true);
    this.alarm.ringBy(starts || this.underWay ? now + this.subscription.watchdogMs : Math.max(due, now));
    if (!starts) return;
    this.underWay = this.subscription
      .deliver(this.life.signal)
      .finally(() => {
        this.underWay = null;
      })
      .then(() => this.nudge())
      .catch(this.onError);
  }

  stop(): void {
    this.life.abort();
  }
}
