import { DurableObject } from "cloudflare:workers";
import { LIMITS } from "../../contract/limits.js";
import type { PushState } from "../../contract/push.js";
import type { Game, SummaryPage, Turns } from "../../contract/types.js";
import { Alarm } from "../../platform/alarm.js";
import { apiError } from "../../platform/api-error.js";
import type { CallResult, Reply } from "../../platform/calls.js";
import { acceptListener, json, NO_CONTENT, toCallResult } from "../../platform/calls.js";
import { Database } from "../../platform/database.js";
import { digest } from "../../platform/hashing.js";
import { RECORDS_TABLE } from "../../platform/records.js";
import { acceptSocket, closeSocket, openSockets, POLL_AGAIN, send } from "../../platform/sockets.js";
import type {
  DeletedGame,
  InvitationQuery,
  Merge,
  Moderation,
  ObjectEnv,
  Profile,
  StoredPushSubscription,
  SummaryQuery,
  TurnsQuery,
  UserCalls,
  UserChange,
  UserGameUpdate,
} from "../calls.js";
import { FINAL_VERSION } from "../calls.js";
import { GAMES_TABLE, GameList, type ListQuery, toPage } from "../game-list.js";
import { userKey } from "../user-object-name.js";
import { Erasure } from "./erasure.js";
import { CHANGES_TABLE, GameChanges } from "./game-changes.js";
import { UserModeration } from "./moderation.js";
import { PushQueue } from "./push-queue.js";
import { PushSender } from "./push-sender.js";
import { PushSubscriptions } from "./push-subscriptions.js";
import { RecentBlocks } from "./recent-blocks.js";
import { RecentMerge } from "./recent-merge.js";
import { SENT_TABLE, SentInvitations } from "./sent-invitations.js";
import { INVITATION_COLUMN, TURN_FLAGS_TABLE, TurnFlags } from "./turn-flags.js";

/** A read is repeated if a game was flagged during it, up to this many times. */
const MAX_READS = 3;
const FINGERPRINT = 8;

/** One user of one app: their games, those that wait for them, their name and ban, and their notifications. */
export class UserObject extends DurableObject<ObjectEnv> implements UserCalls {
  readonly #database = new Database(this.ctx.storage, {
    migrations: [
      `${GAMES_TABLE}; ${TURN_FLAGS_TABLE}`,
      RECORDS_TABLE,
      `${INVITATION_COLUMN}; ${SENT_TABLE}; ${CHANGES_TABLE}`,
    ],
  });
  readonly #games = new GameList(this.#database);
  readonly #turnFlags = new TurnFlags(this.#database, this.env);
  readonly #sent = new SentInvitations(this.#database);
  readonly #alarm = new Alarm(this.ctx);
  readonly #erasure = new Erasure(this.#database, this.#games, this.#alarm, this.env);
  readonly #changes = new GameChanges(this.#database, this.#games, this.#alarm, this.env);
  readonly #moderation = new UserModeration(this.#database, this.#alarm, this.env);
  readonly #merge = new RecentMerge(this.#database, this.#alarm);
  readonly #blocks = new RecentBlocks();
  readonly #subscriptions = new PushSubscriptions(this.#database, this.#alarm, this.env);
  readonly #pushQueue = new PushQueue(this.#database, this.#alarm);
  readonly #pushSender = new PushSender(this.#database, this.#pushQueue, this.#subscriptions, this.env);

  async hear(update: UserGameUpdate): Promise<boolean> {
    const { instance, version } = update;
    if (this.#erasure.covers(update)) {
      if (this.#games.ifNewer(instance, version)) this.#erasure.add(update);
      return false;
    }
    this.#upsertGame(update);
    const subscriptions = this.#subscriptions.all.map(({ id }) => id);
    if (subscriptions.length > 0 && !this.#moderation.current?.banned) this.#pushQueue.add(update, subscriptions);
    return subscriptions.length > 0;
  }

  /** The game's flag is left to the next read, as a new game may have its id by now. */
  async forget({ id, instance }: DeletedGame): Promise<void> {
    this.#sent.replace(id, instance, []);
    this.#games.markDeleted(instance, FINAL_VERSION);
  }

  page(query: SummaryQuery, withMetadata: boolean): Promise<CallResult> {
    return toCallResult(() => pageReply(this.#page(query), withMetadata));
  }

  invitations(userId: string, query: InvitationQuery, withMetadata: boolean): Promise<CallResult> {
    return toCallResult(async () => {
      await this.#listOlderInvitations(userId);
      return pageReply(this.#page({ ...query, status: "invited" }), withMetadata);
    });
  }

  addInvitations(gameId: string, invitees: string[]): Promise<CallResult> {
    return toCallResult(() => {
      this.#sent.add(gameId, invitees);
      return NO_CONTENT;
    });
  }

  async profile(userId: string): Promise<Profile> {
    const moderation = this.#moderation.current;
    const newest = this.#page({ limit: 1 }).games[0]?.players.find((player) => player.userId === userId);
    return { name: moderation?.name ?? newest?.name ?? null, erasing: this.#erasure.isRunning, moderation };
  }

  async moderate(app: string, userId: string, decision: Partial<Pick<Moderation, "name" | "banned">>): Promise<void> {
    const { name, banned } = decision;
    this.#moderation.decide(app, userId, decision);
    if (name) this.#changes.add(this.#games.known(), userId, { name });
    if (banned) {
      this.#changes.add(this.#games.known(["waiting", "playing", "invited", "hidden"]), userId, { withdraw: true });
      this.#sent.clear();
    }
    await this.#moderation.publish();
  }

  async restoreModeration(app: string, key: string, moderation: Moderation): Promise<void> {
    this.#moderation.restore({ app, key }, moderation);
    await this.#moderation.publish();
  }

  async pushSubscriptions(): Promise<StoredPushSubscription[]> {
    return this.#subscriptions.all;
  }

  addPushSubscriptions(
    app: string,
    userId: string,
    added: StoredPushSubscription[],
    overLimit: "refuse" | "skip",
  ): Promise<CallResult> {
    return toCallResult(async () => {
      // A game that has flagged the user sends no further turn until it is asked.
      if (this.#subscriptions.add({ app, key: userKey(userId) }, added, overLimit))
        await Promise.all([this.#subscriptions.publish(), this.#turnFlags.waiting(userId)]);
      return NO_CONTENT;
    });
  }

  async removePushSubscriptions(ids: string[]): Promise<void> {
    this.#subscriptions.remove(ids);
    if (this.#subscriptions.all.length === 0) this.#pushQueue.clear();
    await this.#subscriptions.publish();
  }

  async restorePush(app: string, key: string, push: PushState): Promise<void> {
    this.#subscriptions.restore({ app, key }, push);
    await this.#subscriptions.publish();
  }

  async declineFrom(userId: string, otherId: string): Promise<void> {
    this.#blocks.add(otherId);
    await this.#listOlderInvitations(userId);
    this.#changes.add(this.#games.invitationsFrom(otherId), userId, { decline: true });
  }

  async merge(guestId: string, mergeInto: Merge): Promise<void> {
    this.#merge.begin(mergeInto);
    // The game checks this too, but could no longer tell if the user were erased before the job reached it.
    this.#changes.add(this.#games.knownWithout(mergeInto.userId), guestId, { mergeInto });
  }

  async erase(userId: string): Promise<void> {
    this.#erasure.begin(userId);
    this.#turnFlags.clearAll();
    this.#sent.clear();
    this.#changes.clear();
    this.#moderation.erase();
    const subscriptions = this.#subscriptions.all.map(({ id }) => id);
    await Promise.all([this.#moderation.publish(), this.removePushSubscriptions(subscriptions)]);
  }

  override alarm(): Promise<void> {
    return this.#alarm.handle(async () => {
      this.#merge.expire();
      await Promise.all([this.#moderation.publish(), this.#changes.runBatch(), this.#pushSender.runBatch()]);
      const records = [this.#moderation.current, this.#merge.current, this.#subscriptions.current];
      await this.#erasure.runBatch(records.some(Boolean) || !this.#changes.isEmpty);
    });
  }

  turns({ userId }: TurnsQuery): Promise<CallResult> {
    return toCallResult(async () => turnsReply((await this.#turnFlags.waiting(userId)).games));
  }

  /** A held poll. The last read and the start of the wait are one step, so no new flag is missed. */
  override fetch(request: Request): Promise<Response> {
    return acceptListener<TurnsQuery>(request, async ({ userId, cursor = "" }) => {
      for (let reads = 1; ; reads++) {
        const { flagCount } = this.#turnFlags;
        const { games, whole } = await this.#turnFlags.waiting(userId);
        if (games.some((game) => !cursor.includes(fingerprintOf(game)))) return turnsReply(games);
        if (flagCount === this.#turnFlags.flagCount && (whole || games.length > 0)) return this.#listen();
        if (reads === MAX_READS) return turnsReply(games);
      }
    });
  }

  override webSocketClose(socket: WebSocket): void {
    closeSocket(socket);
  }

  #upsertGame(update: UserGameUpdate): void {
    const { instance, version, summary, userId } = update;
    const seated = summary.players.some((player) => player.userId === userId);
    if (this.#games.ifNewer(instance, version)) {
      const mergeInto = this.#missedMerge(update);
      if (seated) this.#games.upsertGame(update);
      else if (update.waits) this.#games.upsertGame(update, "invited");
      else this.#games.keepIdOnly(update);
      this.#sent.replace(summary.id, instance, update.invited ?? []);
      if (!update.waits) this.#turnFlags.clear(summary.id);
      this.#catchUp(update, mergeInto);
    }
    if (!update.waits) return;
    this.#turnFlags.flag(summary.id, summary.status === "waiting");
    // Each held poll asks again.
    for (const socket of openSockets(this.ctx)) {
      send(socket, POLL_AGAIN);
      closeSocket(socket);
    }
  }

  /** The merge has already dealt with the games that were known then. */
  #missedMerge(update: UserGameUpdate): Merge | undefined {
    const merge = this.#merge.covering(update);
    return merge && !this.#games.isKnown(update.instance) ? merge : undefined;
  }

  /** Queues what a game has missed of a rename, a ban, a block or a merge. */
  #catchUp(update: UserGameUpdate, mergeInto: Merge | undefined): void {
    const { instance, version, summary, userId } = update;
    const isBlocked = update.waits && summary.status === "waiting" && this.#blocks.covers(summary);
    const decline: UserChange | null = isBlocked ? { decline: true } : null;
    for (const change of [this.#moderation.changeFor(update), decline, mergeInto && { mergeInto }])
      if (change) this.#changes.add([{ id: summary.id, instance, version }], userId, change);
  }

  /** Release 1.1 kept only the id of a game that the user is invited to, and its flag. */
  async #listOlderInvitations(userId: string): Promise<void> {
    const ids = this.#games.idsOnly(Date.now() - LIMITS.invitationDays * 86_400_000).map(({ id }) => id);
    for (const action of await this.#turnFlags.askAbout(ids, userId)) {
      const update = action?.update;
      // The row has this version already, and is only being listed.
      if (update && !this.#erasure.isRunning && this.#games.ifNewer(update.instance, update.version + 1))
        this.#games.upsertGame(update, "invited");
    }
  }

  #page(query: ListQuery): SummaryPage {
    return toPage(this.#games.entries(query), query.limit);
  }

  #listen(): WebSocket {
    if (openSockets(this.ctx).length < LIMITS.pollsPerUser) return acceptSocket(this.ctx).client;
    throw apiError("limit_reached", `This user has ${LIMITS.pollsPerUser} held polls. Ask without \`wait\`.`);
  }
}

function pageReply({ games, nextCursor }: SummaryPage, withMetadata: boolean): Reply {
  return json<SummaryPage>(200, {
    games: withMetadata ? games : games.map(({ metadata: _metadata, ...game }) => game),
    nextCursor,
  });
}

function fingerprintOf({ id, version }: Game): string {
  return digest(id, version).slice(0, FINGERPRINT);
}

/** The cursor names what the reply holds, so nothing need be stored for it. */
function turnsReply(games: Game[]): Reply {
  return json<Turns>(200, { games, cursor: `t${games.map(fingerprintOf).join("")}` });
}
