import { TrashError } from "../../client/error.js";
import { TrashClient } from "../../client/trash-client.js";
import type { UserTokenSource } from "../../client/user-token.js";
import type { NewPushSubscription } from "../../contract/types.js";
import type { App } from "../screens/screen.js";
import { readChoice, readRecipient, writeChoice, writeRecipient } from "../storage/push.js";
import { scopeFor, subscribe, unsubscribe } from "./browser-push.js";
import { gameUrlFor } from "./game-url.js";

/** The server may have lost a subscription, as after a restore, so it is sent again now and then. */
const SEND_AGAIN_MS = 86_400_000;

/** Keeps the browser's subscription, and the server's copy of it, in line with what the visitor has chosen. */
export class Subscription {
  readonly scope: string;
  readonly #trash: TrashClient<UserTokenSource | undefined>;

  constructor(
    private readonly app: App,
    private readonly worker: URL,
  ) {
    const { config, userToken } = app;
    this.scope = scopeFor(worker, config.api);
    this.#trash = new TrashClient(config.api, { userToken, retries: 2, timeoutMs: 10_000 });
  }

  get isWanted(): boolean {
    return readChoice(this.app.seats.owner)?.isOn === true && Notification.permission === "granted";
  }

  get isActive(): boolean {
    const { config, seats } = this.app;
    return (
      this.isWanted && readRecipient(config.api)?.owner === seats.owner && readChoice(seats.owner)?.saved !== undefined
    );
  }

  /** It is idempotent. Tabs and elements take turns, as they share the one subscription. */
  async reconcile(): Promise<void> {
    const { config, seats, server } = this.app;
    await navigator.locks.request(`trash-push ${config.api}`, async () => {
      const recipient = readRecipient(config.api);
      if (!this.isWanted || recipient?.owner !== seats.owner || recipient.scope !== this.scope) {
        await unsubscribe(recipient?.scope ?? this.scope);
        writeRecipient(config.api, null);
      }
      if (!this.isWanted) await this.#removeFromServer();
      else if (server.pushKey) await this.#subscribe(server.pushKey);
    });
  }

  async #subscribe(pushKey: string): Promise<void> {
    const { config, seats, view } = this.app;
    const subscription = await subscribe(this.worker, this.scope, pushKey);
    const [{ endpoint }, lang] = [subscription, view.language];
    const saved = readChoice(seats.owner)?.saved;
    if (saved?.endpoint !== endpoint) await this.#removeFromServer();
    else if (saved.lang === lang && Date.now() - saved.at < SEND_AGAIN_MS) return;
    const id = await this.#addToServer({
      ...(subscription.toJSON() as NewPushSubscription),
      lang,
      gameUrl: gameUrlFor(config),
    });
    writeChoice(seats.owner, {
      isOn: false,
      ...readChoice(seats.owner),
      saved: { id, endpoint, lang, at: Date.now() },
    });
    writeRecipient(config.api, { owner: seats.owner, scope: this.scope });
  }

  /** A full list loses its oldest. A player has no other way to remove a browser that they no longer have. */
  async #addToServer(body: NewPushSubscription): Promise<string> {
    try {
      return (await this.#trash.addPushSubscription("me", body)).id;
    } catch (error) {
      if (!(error instanceof TrashError && error.code === "limit_reached")) throw error;
      const { subscriptions } = await this.#trash.listPushSubscriptions("me");
      const [oldest] = subscriptions.sort((one, other) => one.createdAt.localeCompare(other.createdAt));
      if (oldest) await this.#trash.removePushSubscription("me", oldest.id);
      return (await this.#trash.addPushSubscription("me", body)).id;
    }
  }

  async #removeFromServer(): Promise<void> {
    const { owner } = this.app.seats;
    const saved = readChoice(owner)?.saved;
    if (!saved) return;
    await this.#trash.removePushSubscription("me", saved.id).catch((error) => {
      if (!(error instanceof TrashError && error.status === 404)) throw error;
    });
    writeChoice(owner, { isOn: readChoice(owner)?.isOn ?? false });
  }
}
