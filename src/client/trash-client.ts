import type { OperationId, PartOf } from "../contract/operations/index.js";
import type * as Api from "../contract/types.js";
import { WAIT_SECONDS } from "../contract/vocabulary.js";
import { TrashError } from "./error.js";
import { GameClient } from "./game-client.js";
import { PlayerClient } from "./player-client.js";
import type { CallOptions } from "./transport.js";
import type { UserTokenSource } from "./user-token.js";

export interface FeedOptions {
  /** An event's `id`, or `now`. Default: from the oldest event that is kept. */
  after?: string;
  app?: string;
  signal?: AbortSignal;
}

/** A deployment of Trash API. Each method is named after its operation in the contract. */
export class TrashClient<UserToken extends UserTokenSource | undefined = undefined> extends PlayerClient<UserToken> {
  /** A game to act on with a seat's token or the host's, or with none as the client's user or a watcher. It makes no request. */
  override game(id: string, token?: string | null): GameClient {
    return new GameClient(this.transport, id, token);
  }

  listLobbyGames(
    lobby: string,
    query: PartOf<"listLobbyGames", "query"> = {},
    options?: CallOptions,
  ): Promise<Api.GamePage> {
    return this.transport.call("GET /v1/lobbies/{lobby}/games", { ...options, path: { lobby }, query });
  }

  /** Each game that waits for the user's move or answer, again whenever it has changed. It outlasts any outage. */
  async *turns({ userId = "me", signal }: { userId?: string; signal?: AbortSignal } = {}): AsyncGenerator<Api.Game> {
    const patient = { signal, retries: Number.POSITIVE_INFINITY };
    let last: Api.Turns | undefined;
    for (;;) {
      const offered = last?.games ?? [];
      last = await this.listUserTurns(userId, { wait: WAIT_SECONDS, cursor: last?.cursor }, patient);
      yield* last.games.filter(
        ({ id, version }) => !offered.some((game) => game.id === id && game.version === version),
      );
    }
  }

  listUserInvitations(
    userId = "me",
    query: PartOf<"listUserInvitations", "query"> = {},
    options?: CallOptions,
  ): Promise<Api.SummaryPage> {
    return this.transport.call("GET /v1/users/{userId}/invitations", { ...options, path: { userId }, query });
  }

  createUserToken(userId: string, body: Api.NewUserToken = {}, options?: CallOptions): Promise<Api.UserToken> {
    return this.transport.call("POST /v1/users/{userId}/token", { ...options, path: { userId }, body });
  }

  async eraseUser(userId: string, query: PartOf<"eraseUser", "query"> = {}, options?: CallOptions): Promise<void> {
    await this.transport.call("DELETE /v1/users/{userId}", { ...options, path: { userId }, query });
  }

  addPushSubscription(
    userId: string,
    body: Api.NewPushSubscription,
    options?: CallOptions,
  ): Promise<Api.AddedPushSubscription> {
    return this.transport.call("POST /v1/users/{userId}/push-subscriptions", { ...options, path: { userId }, body });
  }

  listPushSubscriptions(
    userId = "me",
    query: PartOf<"listPushSubscriptions", "query"> = {},
    options?: CallOptions,
  ): Promise<Api.PushSubscriptionList> {
    return this.transport.call("GET /v1/users/{userId}/push-subscriptions", { ...options, path: { userId }, query });
  }

  async removePushSubscription(
    userId: string,
    subscriptionId: string,
    query: PartOf<"removePushSubscription", "query"> = {},
    options?: CallOptions,
  ): Promise<void> {
    const path = { userId, subscriptionId };
    await this.transport.call("DELETE /v1/users/{userId}/push-subscriptions/{subscriptionId}", {
      ...options,
      path,
      query,
    });
  }

  listApps(options?: CallOptions): Promise<Api.AppList> {
    return this.transport.call("GET /v1/apps", { ...options });
  }

  listGames(query: PartOf<"listGames", "query"> = {}, options?: CallOptions): Promise<Api.SummaryPage> {
    const { metadata = {}, ...others } = query;
    const pairs = Object.entries(metadata).map(([key, value]) => [`metadata.${key}`, value]);
    return this.transport.call("GET /v1/games", { ...options, query: { ...others, ...Object.fromEntries(pairs) } });
  }

  listAppEvents(
    app: string,
    query: PartOf<"listAppEvents", "query"> = {},
    options?: CallOptions,
  ): Promise<Api.FeedPage> {
    return this.transport.call("GET /v1/apps/{app}/events", { ...options, path: { app }, query });
  }

  /**
   * Each event of the app's feed, as it comes. It outlasts any outage. To go on after a restart, give the `id` of the
   * last event that you handled as `after`. Only the admin key needs `app`.
   */
  async *events({ after, app, signal }: FeedOptions = {}): AsyncGenerator<Api.FeedEvent> {
    const patient = { signal, retries: Number.POSITIVE_INFINITY };
    const id = app ?? (await this.#ownApp(patient));
    // A request for `now` is not held, or its retry would skip what happened during the outage.
    for (let cursor = after; ; ) {
      const page = await this.listAppEvents(id, { after: cursor, wait: cursor === "now" ? 0 : WAIT_SECONDS }, patient);
      cursor = page.cursor;
      yield* page.events;
    }
  }

  async #ownApp(options: CallOptions): Promise<string> {
    const { apps, admin } = await this.listApps(options);
    if (!admin && apps[0]) return apps[0].id;
    throw new TrashError("invalid_request", "With the admin key, give `app`.", { status: 422 });
  }

  getStats(app: string, query: PartOf<"getStats", "query"> = {}, options?: CallOptions): Promise<Api.Stats> {
    return this.transport.call("GET /v1/apps/{app}/stats", { ...options, path: { app }, query });
  }

  getAppWebhook(
    app: string,
    query: PartOf<"getAppWebhook", "query"> = {},
    options?: CallOptions,
  ): Promise<Api.WebhookHealth> {
    return this.transport.call("GET /v1/apps/{app}/webhook", { ...options, path: { app }, query });
  }

  async retryAppWebhook(app: string, options?: CallOptions): Promise<void> {
    await this.transport.call("POST /v1/apps/{app}/webhook/retry", { ...options, path: { app } });
  }

  testAppWebhook(app: string, options?: CallOptions): Promise<Api.WebhookTestResult> {
    return this.transport.call("POST /v1/apps/{app}/webhook/test", { ...options, path: { app } });
  }

  getOEmbed(query: PartOf<"getOEmbed", "query">, options?: CallOptions): Promise<Api.OEmbed> {
    return this.transport.call("GET /oembed", { ...options, query });
  }

  async renameUser(
    userId: string,
    body: Api.UserName,
    query: PartOf<"renameUser", "query"> = {},
    options?: CallOptions,
  ): Promise<void> {
    await this.transport.call("PATCH /v1/users/{userId}", { ...options, path: { userId }, query, body });
  }

  async banUser(userId: string, query: PartOf<"banUser", "query"> = {}, options?: CallOptions): Promise<void> {
    await this.transport.call("PUT /v1/users/{userId}/ban", { ...options, path: { userId }, query });
  }

  async unbanUser(userId: string, query: PartOf<"unbanUser", "query"> = {}, options?: CallOptions): Promise<void> {
    await this.transport.call("DELETE /v1/users/{userId}/ban", { ...options, path: { userId }, query });
  }

  listUsers(app: string, query: PartOf<"listUsers", "query"> = {}, options?: CallOptions): Promise<Api.UserPage> {
    return this.transport.call("GET /v1/apps/{app}/users", { ...options, path: { app }, query });
  }

  listUserBackups(
    app: string,
    query: PartOf<"listUserBackups", "query"> = {},
    options?: CallOptions,
  ): Promise<Api.UserBackupPage> {
    return this.transport.call("GET /v1/apps/{app}/user-backups", { ...options, path: { app }, query });
  }

  async restoreUserBackup(body: Api.UserBackup, options?: CallOptions): Promise<void> {
    const path = { app: body.app, key: body.key };
    await this.transport.call("PUT /v1/apps/{app}/user-backups/{key}", { ...options, path, body });
  }
}

/** Fails to compile, naming the operation, when one has no method. */
type None<Missing extends never> = Missing;
export type OperationsWithoutMethod = None<Exclude<OperationId, keyof TrashClient | keyof GameClient>>;
