import { backOff } from "../../client/backoff.js";
import { PlayerClient } from "../../client/player-client.js";

/** A slower reply says too little about the server's time, so it is asked again. */
const QUICK_REPLY_MS = 1500;
const MAX_SLOW_REPLIES = 3;

/** Whether the server answers, what its time is, and what it allows. */
export class ServerStatus {
  /** Null until the server has answered or failed to. */
  reachable: boolean | null = null;
  anonymousGames = true;
  /** For Web Push, if the server sends any. */
  pushKey?: string | null;
  /** A client with no user, for watching. */
  readonly anonymous: PlayerClient;
  /** How far this device's clock is ahead of the server's. */
  #offset: number | null = null;
  #checking = false;

  constructor(
    api: string,
    private readonly onChange: () => void,
    private readonly signal: AbortSignal,
  ) {
    this.anonymous = new PlayerClient(api, { retries: 0, timeoutMs: 5000 });
  }

  /** The server's time, whatever this device's clock says. Null until it is known. */
  get now(): number | null {
    return this.#offset === null ? null : Date.now() - this.#offset;
  }

  /** Asks until the server answers. */
  async check(): Promise<void> {
    if (this.#checking) return;
    this.#checking = true;
    const { signal } = this;
    for (let [failures, slowReplies] = [0, 0]; this.#checking && !signal.aborted; ) {
      const sent = Date.now();
      const health = await this.anonymous.getHealth({ signal }).catch(() => null);
      const took = Date.now() - sent;
      this.reachable = health !== null;
      if (health) {
        this.anonymousGames = health.anonymousGames;
        this.pushKey = health.pushKey;
        this.#checking = took > QUICK_REPLY_MS && ++slowReplies < MAX_SLOW_REPLIES;
        if (!this.#checking) this.#offset = sent + took / 2 - Date.parse(health.time);
      }
      this.onChange();
      if (!health) await backOff(Math.min(failures++, 3), null, signal).catch(() => {});
    }
  }
}
