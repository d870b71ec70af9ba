import { toFault } from "../platform/api-error.js";
import { withTimeout } from "../platform/calls.js";
import { logFault } from "../platform/log.js";
import type { Subscription } from "./subscription.js";
import { DEFAULT_WATCHDOG_MS } from "./subscription.js";

const RETRY_SECONDS = [1, 2, 5, 10, 30];
const LAST_RETRY_SECONDS = 60;
const TIMEOUT_MS = 15_000;

export interface Checkpoint {
  cursor: number;
  failures: number;
  notBefore: number;
}

export const INITIAL_CHECKPOINT: Checkpoint = { cursor: 0, failures: 0, notBefore: 0 };

/** The receiving object. A repeated or late call must do it no harm. */
export interface ObjectSink {
  /** Sends all that has happened since `cursor`. */
  send(cursor: number): Promise<void>;
  save(checkpoint: Checkpoint): void;
  gameId: string;
}

/** Delivery to an object never gives up. */
export class ObjectSubscription implements Subscription {
  /** The cursor that the receiver should reach. */
  target = 0;
  watchdogMs = DEFAULT_WATCHDOG_MS;

  constructor(
    public checkpoint: Checkpoint,
    private readonly sink: ObjectSink,
  ) {}

  dueAt(): number | null {
    return this.checkpoint.cursor < this.target ? this.checkpoint.notBefore : null;
  }

  async deliver(stopped: AbortSignal): Promise<void> {
    const { target, checkpoint } = this;
    try {
      await withTimeout(TIMEOUT_MS, this.sink.send(checkpoint.cursor));
      this.checkpoint = { ...INITIAL_CHECKPOINT, cursor: target };
    } catch (error) {
      logFault(toFault(error), { during: "publishing", gameId: this.sink.gameId });
      const delay = (RETRY_SECONDS[checkpoint.failures] ?? LAST_RETRY_SECONDS) * 1000;
      this.checkpoint = { ...checkpoint, failures: checkpoint.failures + 1, notBefore: Date.now() + delay };
    }
    if (!stopped.aborted) this.sink.save(this.checkpoint);
  }
}
