import type { GameClient } from "../client/game-client.js";
import { TrashClient } from "../client/trash-client.js";

/** What a deployment says of itself. */
export class Deployment {
  /** False until it has answered or failed to. */
  asked = false;
  anonymousGames = true;
  /** How far this device's clock is ahead of the server's. */
  private lead: number | null = null;
  private readonly trash: TrashClient;

  constructor(
    api: string,
    private readonly onChange: () => void,
  ) {
    this.trash = new TrashClient(api, { retries: 0, timeoutMs: 5000 });
  }

  /** The server's time, whatever this device's clock says. */
  get now(): number | null {
    return this.lead === null ? null : Date.now() - this.lead;
  }

  watch(gameId: string): GameClient {
    return this.trash.game(gameId);
  }

  async ask(): Promise<void> {
    const sent = Date.now();
    const health = await this.trash.getHealth().catch(() => null);
    if (health) {
      this.lead = (sent + Date.now()) / 2 - Date.parse(health.time);
      this.anonymousGames = health.anonymousGames;
    }
    this.asked = true;
    this.onChange();
  }
}
