import type { FetchCounts } from "../../../outbox/fetch-budget.js";
import { APP_WEBHOOK_ID, appWebhook, withoutSettings } from "../../../outbox/webhooks/app-webhook.js";
import { type StoredWebhook, startAtCurrentTurn } from "../../../outbox/webhooks/stored-webhook.js";
import { WebhookSubscription } from "../../../outbox/webhooks/subscription.js";
import type { AppWebhook } from "../../../platform/apps.js";
import type { Records } from "../../../platform/records.js";
import { settingsOf } from "../../../platform/settings.js";
import { type LiveGame, perGame } from "../core/feature.js";
import type { Services } from "../core/services.js";
import type { Meta } from "../storage/store.js";

/** `order` is its place in the list. `tally` is the game's fetch counts, which cost no row of their own here. */
type WebhookRecord = StoredWebhook & { order: number; tally?: FetchCounts };

export const webhooksOf = perGame((game) => new WebhookList(game));

/** For a new game. They, and its app's webhook, are sent its events from the first on. */
export function storeFirstWebhooks(services: Services, meta: Meta, hooks: StoredWebhook[]): void {
  const settings = appSettingsOf(services, meta);
  const all = settings ? [...hooks, appWebhook(settings, {})] : hooks;
  for (const [order, hook] of all.entries()) storeWebhook(services.store.records, hook, order);
}

function storeWebhook(records: Records, hook: StoredWebhook, order: number, tally?: FetchCounts): void {
  const stored = hook.id === APP_WEBHOOK_ID ? withoutSettings(hook) : hook;
  records.put<WebhookRecord>(`webhook:${hook.id}`, { ...stored, order, tally });
}

function appSettingsOf({ env }: Services, { app }: Meta): AppWebhook | undefined {
  return app === undefined ? undefined : settingsOf(env).apps.get(app)?.webhook;
}

/** A game's webhooks: their records, and their subscriptions in the outbox. */
class WebhookList {
  private readonly entries = new Map<string, { subscription: WebhookSubscription; order: number }>();
  private appSettings: AppWebhook | undefined;

  constructor(private readonly game: LiveGame) {
    this.reload();
  }

  get all(): StoredWebhook[] {
    const entries = [...this.entries.values()].sort((one, other) => one.order - other.order);
    return entries.map(({ subscription }) => subscription.hook);
  }

  get ofApp(): StoredWebhook | undefined {
    return this.entries.get(APP_WEBHOOK_ID)?.subscription.hook;
  }

  /** Reads the records, and drops every delivery that was prepared or is in flight. */
  reload(): void {
    const { store, outbox } = this.game.services;
    for (const id of [...this.entries.keys()]) this.unsubscribe(id);
    this.appSettings = undefined;
    let lastAttemptAt = "";
    for (const { order, tally, ...hook } of store.records.list<WebhookRecord>("webhook")) {
      if (hook.id !== APP_WEBHOOK_ID) this.subscribe(hook, order);
      const at = hook.lastAttempt?.at ?? "";
      if (!tally || at <= lastAttemptAt) continue;
      outbox.fetchBudget.counts = tally;
      lastAttemptAt = at;
    }
  }

  /** Adds, changes or removes the app's webhook, as `APPS` has it. */
  syncAppWebhook(): void {
    const { services, meta, table } = this.game;
    const settings = appSettingsOf(services, meta);
    if (settings === this.appSettings) return;
    if (settings) {
      const stored = services.store.records.get<WebhookRecord>(`webhook:${APP_WEBHOOK_ID}`);
      const hook = appWebhook(settings, meta.metadata ?? {}, stored);
      if (stored) this.subscribe(hook, stored.order);
      else this.put(startAtCurrentTurn(hook, table))();
    } else this.remove(APP_WEBHOOK_ID)();
    this.appSettings = settings;
  }

  /** Adds a webhook, or restarts one. It is a `StagedWrite`. */
  put(hook: StoredWebhook): () => void {
    const order = this.save(hook);
    return () => this.subscribe(hook, order);
  }

  /** It is a `StagedWrite`. */
  remove(id: string): () => void {
    this.game.services.store.records.remove(`webhook:${id}`);
    return () => this.unsubscribe(id);
  }

  checkpointSkipped(): void {
    for (const { subscription } of this.entries.values()) subscription.checkpointSkipped();
  }

  private subscribe(hook: StoredWebhook, order: number): void {
    const { game } = this;
    const { env, outbox } = game.services;
    const subscription = new WebhookSubscription(hook, {
      game,
      fetchBudget: outbox.fetchBudget,
      trusted: game.meta.trusted ?? false,
      allowsLoopback: () => settingsOf(env).allowLoopback,
      save: (changed) => this.save(changed),
      // The app's directory lists the games in which its webhook fails.
      onHealthChange: () => hook.id === APP_WEBHOOK_ID && game.reconcile(),
    });
    this.entries.set(hook.id, { subscription, order });
    outbox.set(`webhook:${hook.id}`, subscription);
  }

  private unsubscribe(id: string): void {
    this.game.services.outbox.remove(`webhook:${id}`);
    this.entries.delete(id);
  }

  /** Returns the webhook's place in the list. */
  private save(hook: StoredWebhook): number {
    const { store, outbox } = this.game.services;
    const order =
      this.entries.get(hook.id)?.order ?? Math.max(-1, ...[...this.entries.values()].map(({ order }) => order)) + 1;
    storeWebhook(store.records, hook, order, outbox.fetchBudget.counts);
    return order;
  }
}
