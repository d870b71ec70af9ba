import { LIMITS } from "../../contract/limits.js";
import { refuse } from "../../platform/refusal.js";
import type { Reply } from "./protocol.js";
import type { Stamp, Store } from "./store.js";

/** The reply to a keyed request that appended no event. */
interface KeptReply extends Stamp {
  reply: Reply;
  order: number;
}

/** Where a key's first request left its mark: a stretch of the log, or a kept reply. */
export type Receipt = { base: number; version: number } | { reply: Reply };

export function requireSameRequest(first: string, again: string): void {
  if (first === again) return;
  throw refuse("idempotency_key_reused", "This Idempotency-Key was used for a different request. Use a new key.");
}

/** Finds the first use of an idempotency key. The keys are read on first need, so plain reads never pay for them. */
export class Receipts {
  private loggedKeys: Map<string, number> | undefined;
  /** Oldest first, each with its place in that order. */
  private keptKeys: Map<string, number> | undefined;

  constructor(private readonly store: Store) {}

  find({ key, request }: Stamp): Receipt | null {
    this.loggedKeys ??= new Map(this.store.loggedKeys());
    const version = this.loggedKeys.get(key);
    if (version !== undefined) {
      const first = this.store.loggedRequest(version);
      requireSameRequest(first.request, request);
      return { base: first.base, version };
    }
    const first = this.kept().has(key) && this.store.get<KeptReply>(`reply:${key}`);
    if (!first) return null;
    requireSameRequest(first.request, request);
    return { reply: first.reply };
  }

  noteLogged({ key }: Stamp, version: number): void {
    this.loggedKeys?.set(key, version);
  }

  /** Stores `reply` and makes `change` in one transaction. `change` must touch memory only after its own writes. */
  keep(stamp: Stamp | null, reply: Reply, change?: () => void): Reply {
    if (!stamp) {
      change?.();
      return reply;
    }
    const kept = this.kept();
    const order = Math.max(0, ...kept.values()) + 1;
    const [oldest] = kept.size >= LIMITS.storedReplies ? kept.keys() : [];
    this.store.transaction(() => {
      if (oldest) this.store.remove(`reply:${oldest}`);
      this.store.put<KeptReply>(`reply:${stamp.key}`, { ...stamp, reply, order });
      change?.();
    });
    if (oldest) kept.delete(oldest);
    kept.set(stamp.key, order);
    return reply;
  }

  private kept(): Map<string, number> {
    this.keptKeys ??= new Map(
      this.store
        .list<KeptReply>("reply")
        .sort((one, other) => one.order - other.order)
        .map(({ key, order }) => [key, order]),
    );
    return this.keptKeys;
  }
}
