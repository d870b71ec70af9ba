const WIDTH = 30;
const REDRAW_MS = 100;

/** A bar on a terminal, and nothing in a pipe or a log. */
export class Progress {
  private drawnAt = 0;

  show(share: number, label: string): void {
    if (!process.stderr.isTTY || Date.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = Date.now();
    const filled = Math.round(Math.min(share || 0, 1) * WIDTH);
    process.stderr.write(`\r\x1b[K[${"#".repeat(filled).padEnd(WIDTH, "·")}] ${label}`);
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }
}
