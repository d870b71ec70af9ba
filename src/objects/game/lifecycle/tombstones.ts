import { sha256Hex } from "../../../engine/sha256.js";
import type { Checkpoint } from "../../../outbox/object-subscription.js";
import { INITIAL_CHECKPOINT, ObjectSubscription } from "../../../outbox/object-subscription.js";
import { wantsDeletions } from "../../../outbox/webhooks/app-webhook.js";
import type { Notice } from "../../../outbox/webhooks/deletion-notice.js";
import { DeletionNotice } from "../../../outbox/webhooks/deletion-notice.js";
import type { AppWebhook } from "../../../platform/apps.js";
import { settingsOf } from "../../../platform/settings.js";
import type { DeletedGame } from "../../calls.js";
import { FINAL_VERSION } from "../../calls.js";
import type { Services } from "../core/services.js";
import { parseSubscriptionName } from "../projections/index.js";
import type { RemovedGame } from "../projections/projection.js";
import type { Meta } from "../storage/store.js";
import { instanceOf } from "../storage/store.js";

export interface Removal extends RemovedGame {
  /** Names every object that may have been sent the game. */
  checkpoints: Record<string, Checkpoint>;
}

/** A deletion that one subscriber has not been sent yet. It holds no player's name, but for a feed it may hold users' ids. */
type Tombstone = { name: string } & (
  | { subscription: string; gone: DeletedGame; progress: Checkpoint }
  | { app: string; notice: Notice }
);

/**
 * Deleting a game wipes its data and stores a tombstone for each subscriber. The storage goes when the last is
 * delivered. The same idempotency key may create a new game here before that, so they can lie beside one.
 */
export class Tombstones {
  private isResumed = false;

  constructor(private readonly services: Services) {}

  /** Puts those that are stored into the outbox, once after the object wakes. */
  resume(): void {
    if (this.isResumed) return;
    const { database, records } = this.services.store;
    if (database.open()) for (const tombstone of records.list<Tombstone>("tombstone")) this.subscribe(tombstone);
    this.isResumed = true;
  }

  /** Wipes the game at once. */
  deleteGame(removal: Removal): void {
    const { store, outbox } = this.services;
    const notices = this.noticesFor(removal);
    const all = [...store.records.list<Tombstone>("tombstone"), ...tombstonesFor(removal), ...notices];
    if (all.length > 0) {
      store.database.transaction(() => {
        store.wipe();
        for (const tombstone of all) store.records.put(tombstone.name, tombstone);
      });
    } else this.erase();
    this.restartOutbox(all);
    outbox.deliverDue();
  }

  /**
   * For a restore. `write` wipes the storage and stores `restored`; the tombstones survive that. The lists are told to
   * drop the copy that was here, which may name users whom the new one does not. A lobby is not told, as it cannot tell
   * the two copies apart.
   */
  replace(here: Removal | null, restored: Meta, write: () => void): void {
    const { database, records } = this.services.store;
    const stored = database.open() ? records.list<Tombstone>("tombstone") : [];
    const closesRestored = (tombstone: Tombstone): boolean =>
      "gone" in tombstone &&
      tombstone.subscription.startsWith("lobby:") &&
      tombstone.gone.commitment === sha256Hex(restored.seed);
    const all = [...stored, ...(here ? tombstonesFor(here) : [])].filter((one) => !closesRestored(one));
    database.transaction(() => {
      write();
      for (const tombstone of all) records.put(tombstone.name, tombstone);
    });
    this.restartOutbox(all);
  }

  private restartOutbox(tombstones: Tombstone[]): void {
    this.services.outbox.clear();
    for (const tombstone of tombstones) this.subscribe(tombstone);
    this.isResumed = true;
  }

  private noticesFor({ meta, timestamp }: Removal): Tombstone[] {
    const { id: gameId, app, metadata = {} } = meta;
    const instance = instanceOf(meta);
    const webhook = app && settingsOf(this.services.env).apps.get(app)?.webhook;
    if (!webhook || !wantsDeletions(webhook)) return [];
    const deletion = { type: "game.deleted", timestamp, data: { gameId, metadata } } as const;
    return [{ name: `tombstone:${instance}:app`, app, notice: { id: `msg_${instance}`, deletion } }];
  }

  private subscribe(tombstone: Tombstone): void {
    const { env, store, outbox } = this.services;
    const { name } = tombstone;
    if ("notice" in tombstone) {
      const settings = (): { webhook?: AppWebhook; allowLoopback: boolean } => {
        const { apps, allowLoopback } = settingsOf(env);
        return { webhook: apps.get(tombstone.app)?.webhook, allowLoopback };
      };
      const save = (notice: Notice | null): void =>
        notice ? store.records.put(name, { ...tombstone, notice }) : this.drop(name);
      outbox.set(name, new DeletionNotice(tombstone.notice, settings, save));
      return;
    }
    const { gone } = tombstone;
    const [projection, object] = parseSubscriptionName(tombstone.subscription);
    const subscription = new ObjectSubscription(tombstone.progress, {
      gameId: gone.id,
      send: async () => projection?.sendDeletion(env, object, gone),
      save: (progress) =>
        progress.cursor === FINAL_VERSION ? this.drop(name) : store.records.put(name, { ...tombstone, progress }),
    });
    subscription.target = FINAL_VERSION;
    outbox.set(name, subscription);
  }

  private drop(name: string): void {
    const { store, outbox } = this.services;
    if (store.meta() || store.records.list("tombstone").length > 1) store.records.remove(name);
    else this.erase();
    outbox.remove(name);
  }

  /** The runtime holds every reply until this is durable, so nobody need await it. */
  private erase(): void {
    this.services.alarm.reset();
    void this.services.store.database.erase();
  }
}

function tombstonesFor(removal: Removal): Tombstone[] {
  const gone = toDeletedGame(removal.meta);
  return Object.entries(removal.checkpoints).flatMap(([subscription, { cursor }], index) => {
    const [projection, object] = parseSubscriptionName(subscription);
    const more = projection?.tombstone(removal, object, cursor);
    if (!more) return [];
    return {
      name: `tombstone:${gone.instance}:${index}`,
      subscription,
      gone: { ...gone, ...more },
      progress: INITIAL_CHECKPOINT,
    };
  });
}

function toDeletedGame(meta: Meta): DeletedGame {
  return { id: meta.id, instance: instanceOf(meta), commitment: sha256Hex(meta.seed) };
}
