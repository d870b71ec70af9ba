import type { FailingGame } from "../../../contract/types.js";
import { receiverDigest } from "../../../outbox/webhooks/app-webhook.js";
import {
  deliveredUpTo,
  isFailing,
  NO_FAILURES,
  type StoredWebhook,
  toWebhook,
} from "../../../outbox/webhooks/stored-webhook.js";
import type { LiveGame } from "../core/feature.js";
import { webhooksOf } from "../features/webhook-list.js";
import { instanceOf } from "../storage/store.js";
import type { Projection } from "./projection.js";

/** The app's list of games whose deliveries fail. A game in which none has failed sends nothing. */
export const webhookHealth: Projection = {
  targets(game) {
    const hook = webhooksOf(game).ofApp;
    const upTo = hook ? versionOf(game, hook) : 0;
    return upTo > 0 ? [{ name: game.meta.app as string, upTo }] : [];
  },
  async send(game, app) {
    const hook = webhooksOf(game).ofApp;
    if (!hook) return;
    await game.services.env.DIRECTORIES.getByName(app).noteWebhookHealth({
      app,
      instance: instanceOf(game.meta),
      version: versionOf(game, hook),
      receiver: receiverDigest(hook),
      failing: failureOf(game, hook),
    });
  },
  // The directory drops the game when it hears of the deletion for its list of games.
  tombstone: () => null,
  sendDeletion: async () => {},
};

/** Asked by the directory. It says whether anything is left to deliver. */
export function retryAppWebhook(game: LiveGame): boolean {
  const list = webhooksOf(game);
  list.syncAppWebhook();
  const hook = list.ofApp;
  if (!hook || !failureOf(game, hook)) return false;
  game.writeRecords(() => list.put({ ...hook, ...NO_FAILURES, status: "active" }));
  return failureOf(game, list.ofApp as StoredWebhook) !== null;
}

function versionOf(game: LiveGame, hook: StoredWebhook): number {
  // A reminder that has failed ends with its turn, and no success follows it.
  const hasLapsed = game.table.timer?.remindBefore && isFailing(hook) && !failureOf(game, hook);
  return (hook.healthVersion ?? Number(isFailing(hook))) + (hasLapsed ? 0.5 : 0);
}

function failureOf(game: LiveGame, hook: StoredWebhook): FailingGame | null {
  if (!isFailing(hook)) return null;
  const { status, pending, lastAttempt } = toWebhook(hook, game.eventsBetween(deliveredUpTo(hook)), game.table);
  // A reminder ends with its turn, but a webhook that it has disabled stays so.
  return lastAttempt && (pending > 0 || status === "disabled")
    ? { gameId: game.id, status, pending, lastAttempt }
    : null;
}
