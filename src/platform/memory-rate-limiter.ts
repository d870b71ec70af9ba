export interface Rate {
  limit: number;
  /** In seconds. */
  period: number;
}

/** Stands in for Cloudflare's rate limiter where one isolate sees every request. It counts in fixed windows. */
export class MemoryRateLimiter {
  private readonly counts = new Map<string, number>();
  private window = 0;

  constructor(private readonly rate: Rate) {}

  async limit({ key }: { key: string }): Promise<{ success: boolean }> {
    const window = Math.floor(Date.now() / (this.rate.period * 1000));
    if (window !== this.window) this.counts.clear();
    this.window = window;
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return { success: count <= this.rate.limit };
  }
}
