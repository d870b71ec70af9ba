import { within } from "../platform/calls.js";
import { report } from "../platform/log.js";
import { faultOf } from "../platform/refusal.js";
import type { Subscription } from "./subscription.js";
import { USUAL_WATCHDOG_MS } from "./subscription.js";

const RETRY_SECONDS = [1, 2, 5, 10, 30];
const LAST_RETRY_SECONDS = 60;
const PATIENCE_MS = 15_000;

export interface Progress {
  cursor: number;
  failures: number;
  notBefore: number;
}

export const UNSTARTED: Progress = { cursor: 0, failures: 0, notBefore: 0 };

/** Another object. It is told how things stand now and not each step, so a repeat or a late word changes nothing. */
export interface ObjectSink {
  tell(): Promise<void>;
  save(progress: Progress): void;
  gameId: string;
}

/** Delivery to an object never gives up. */
export class ObjectSubscription implements Subscription {
  /** The cursor that the sink should be at. */
  wanted = 0;
  watchdogMs = USUAL_WATCHDOG_MS;

  constructor(
    public progress: Progress,
    private readonly sink: ObjectSink,
  ) {}

  dueAt(): number | null {
    return this.progress.cursor < this.wanted ? this.progress.notBefore : null;
  }

  async deliver(stopped: AbortSignal): Promise<void> {
    const { wanted, progress } = this;
    try {
      await within(PATIENCE_MS, this.sink.tell());
      this.progress = { ...UNSTARTED, cursor: wanted };
    } catch (error) {
      report(faultOf(error), { during: "publishing", gameId: this.sink.gameId });
      const delay = (RETRY_SECONDS[progress.failures] ?? LAST_RETRY_SECONDS) * 1000;
      this.progress = { ...progress, failures: progress.failures + 1, notBefore: Date.now() + delay };
    }
    if (!stopped.aborted) this.sink.save(this.progress);
  }
}
