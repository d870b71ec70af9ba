import type { ChatMessage } from "../contract/types.js";
import type { Deployment } from "./deployment.js";
import { recall, remember } from "./memory.js";

const BUBBLE_MS = 6000;
const LINES_KEPT = 30;

/** What has been said at a table, as far as this visitor wants to hear it. */
export class Chat {
  muted = recall<boolean>("muted") ?? false;
  private messages: ChatMessage[] = [];

  constructor(
    private readonly ownSeat: () => number | null,
    private readonly deployment: Deployment,
  ) {}

  get heard(): ChatMessage[] {
    return this.muted ? this.messages.filter(({ seat }) => seat === this.ownSeat()) : this.messages;
  }

  /** Those that are new enough to show by their seats. */
  get fresh(): ChatMessage[] {
    const since = (this.deployment.now ?? Date.now()) - BUBBLE_MS;
    return this.heard.filter(({ at }) => Date.parse(at) > since);
  }

  add(message: ChatMessage): void {
    this.messages = [...this.messages, message].slice(-LINES_KEPT);
  }

  toggleMute(): void {
    this.muted = !this.muted;
    remember("muted", this.muted);
  }
}
