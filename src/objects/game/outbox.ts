import type { Source } from "../../outbox/webhooks/courier.js";
import { Courier } from "../../outbox/webhooks/courier.js";
import type { Hook } from "../../outbox/webhooks/hook.js";
import type { Records } from "../../platform/records.js";

/** `order` keeps a list of webhooks in the order they were added. */
type StoredHook = Hook & { order: number };

export function storeHook(records: Records, hook: Hook, order: number): void {
  records.put<StoredHook>(`webhook:${hook.id}`, { ...hook, order });
}

/** A game's webhooks, each with the courier that delivers it. */
export class Outbox {
  private readonly entries = new Map<string, { courier: Courier; order: number }>();

  constructor(
    private readonly records: Records,
    private readonly source: Source,
  ) {
    for (const { order, ...hook } of records
      .list<StoredHook>("webhook")
      .sort((one, other) => one.order - other.order)) {
      this.entries.set(hook.id, { courier: new Courier(hook, source), order });
    }
  }

  get hooks(): Hook[] {
    return [...this.entries.values()].map(({ courier }) => courier.hook);
  }

  /** Writes a webhook's progress, and returns its place in the list. */
  save(hook: Hook): number {
    const order =
      this.entries.get(hook.id)?.order ?? Math.max(-1, ...[...this.entries.values()].map(({ order }) => order)) + 1;
    storeHook(this.records, hook, order);
    return order;
  }

  /** Adds a webhook, or starts one afresh and drops any try that is under way. */
  put(hook: Hook): () => void {
    const order = this.save(hook);
    return () => {
      this.entries.get(hook.id)?.courier.stop();
      this.entries.set(hook.id, { courier: new Courier(hook, this.source), order });
    };
  }

  remove(id: string): void {
    this.records.remove(`webhook:${id}`);
    this.entries.get(id)?.courier.stop();
    this.entries.delete(id);
  }

  nudge(): void {
    for (const { courier } of this.entries.values()) courier.nudge();
  }

  stop(): void {
    for (const { courier } of this.entries.values()) courier.stop();
  }
}
