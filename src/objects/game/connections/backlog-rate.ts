import { LIMITS } from "../../../contract/limits.js";
import { ApiError } from "../../../platform/api-error.js";

const MINUTE_MS = 60_000;

/** Paces a game's streams that are far behind. It is kept in memory, so a game that has slept starts afresh. */
export class BacklogRate {
  private events = 0;
  private resetsAt = 0;

  charge(events: number, now: number): void {
    if (now >= this.resetsAt) [this.events, this.resetsAt] = [0, now + MINUTE_MS];
    this.events += events;
    if (this.events <= LIMITS.streamedBacklogEventsPerMinute) return;
    const detail = "Too many streams are catching up. Wait for Retry-After, or read …/events.";
    throw new ApiError({ code: "rate_limited", detail, retryAfter: Math.ceil((this.resetsAt - now) / 1000) });
  }
}
