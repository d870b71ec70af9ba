/** A seat stays online this long after a poll ends, so that it does not flicker between two polls. */
const LINGER_MS = 3000;

/** The seats that sockets are told are online. It sets no timer, which would keep the object awake and billed. */
export class Online {
  /** Until when each seat lingers. */
  private readonly lingering = new Map<number, number>();

  constructor(
    private readonly present: () => Iterable<number>,
    private readonly tell: (online: number[], except?: WebSocket) => void,
  ) {}

  get seats(): number[] {
    return [...new Set([...this.present(), ...this.lingering.keys()])].sort((one, other) => one - other);
  }

  /** When `expire` next has work. */
  get expiresAt(): number | null {
    return this.lingering.size > 0 ? Math.min(...this.lingering.values()) : null;
  }

  /** Tells the sockets if `change` alters who is online. */
  watch(change: () => void, except?: WebSocket): void {
    const before = this.seats.join();
    change();
    const { seats } = this;
    if (seats.join() !== before) this.tell(seats, except);
  }

  linger(seat: number): void {
    this.lingering.set(seat, Date.now() + LINGER_MS);
  }

  /** The seat has a poll again. */
  stopLingering(seat: number): void {
    this.lingering.delete(seat);
  }

  expire(): void {
    this.watch(() => {
      for (const [seat, until] of this.lingering) if (until <= Date.now()) this.lingering.delete(seat);
    });
  }
}
