import { toFault } from "./api-error.js";
import { logFault } from "./log.js";

const RETRY_MS = 10_000;

/**
 * The object's one alarm. Each write is billed, so it is only ever moved earlier:
 * an alarm that rings too soon finds nothing due and is set again.
 */
export class Alarm {
  private time: number | null = null;
  /** Its time had passed when the object woke. After a restart, the local server may be holding it in a long queue. */
  private overdue = false;

  constructor(private readonly ctx: DurableObjectState) {
    void ctx.blockConcurrencyWhile(async () => {
      this.time = await ctx.storage.getAlarm();
      this.overdue = this.time !== null && this.time < Date.now();
    });
  }

  /**
   * Runs an alarm's work, and sets the alarm again if that throws, as Cloudflare stops retrying after six failures.
   * Constructors must not throw either, so they read no settings and no storage.
   */
  async handle(work: () => unknown): Promise<void> {
    this.reset();
    try {
      await work();
    } catch (error) {
      logFault(toFault(error), { during: "alarm", gameId: this.ctx.id.name });
      this.scheduleBy(Date.now() + RETRY_MS);
    }
  }

  /** Called in the same synchronous run as the write that needs it, so the two are committed together. */
  scheduleBy(time: number): void {
    // Setting it again takes it out of that queue, so a game that somebody has come back to keeps time.
    if (this.overdue) this.set(Date.now());
    else if (this.time === null || time < this.time) this.set(time);
  }

  /** The alarm has rung or been deleted. */
  reset(): void {
    this.time = null;
    this.overdue = false;
  }

  private set(time: number): void {
    this.time = time;
    this.overdue = false;
    void this.ctx.storage.setAlarm(time);
  }
}
