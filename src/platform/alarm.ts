/**
 * The object's one alarm. Each write is billed, so it is only ever moved earlier:
 * an alarm that rings too soon finds nothing due and is set again.
 */
export class Alarm {
  private time: number | null = null;

  constructor(private readonly storage: DurableObjectStorage) {}

  async load(): Promise<void> {
    this.time = await this.storage.getAlarm();
  }

  /** Called in the same synchronous run as the write that needs it, so the two are committed together. */
  ringBy(time: number): void {
    if (this.time !== null && this.time <= time) return;
    this.time = time;
    void this.storage.setAlarm(time);
  }

  /** The alarm has rung or been deleted. */
  forget(): void {
    this.time = null;
  }
}
