import { DurableObject } from "cloudflare:workers";
import type { InputOf, PartOf } from "../../contract/operations/index.js";
import type { PushState } from "../../contract/push.js";
import type { Stats, User, UserPage, WebhookHealth } from "../../contract/types.js";
import { Alarm } from "../../platform/alarm.js";
import type { CallResult } from "../../platform/calls.js";
import { acceptListener, json, NO_CONTENT, toCallResult } from "../../platform/calls.js";
import { Database } from "../../platform/database.js";
import { RECORDS_TABLE } from "../../platform/records.js";
import { settingsOf } from "../../platform/settings.js";
import { closeSocket } from "../../platform/sockets.js";
import type {
  DeletedGame,
  DirectoryCalls,
  FeedBatch,
  FeedQuery,
  GameUpdate,
  HealthUpdate,
  ListEntry,
  Moderation,
  ObjectEnv,
  SummaryQuery,
} from "../calls.js";
import { FINAL_VERSION } from "../calls.js";
import { GAMES_TABLE, GameList } from "../game-list.js";
import { BLOCKS_TABLE, Blocks } from "./blocks.js";
import { FAILING_TABLE, FailingGames } from "./failing-games.js";
import { FEED_TABLES, Feed } from "./feed.js";
import { FeedPolls } from "./feed-polls.js";
import { FEED_USERS_TABLE, FeedUsers } from "./feed-users.js";
import { CODES_TABLE, JoinCodes } from "./join-codes.js";
import { METADATA_TABLE, MetadataIndex } from "./metadata-index.js";
import { Names, SEATS_MIGRATION } from "./names.js";
import { PUSH_TABLE, PushCopies } from "./push-copies.js";
import { SCORE_TABLES, Scores } from "./scores.js";
import { GameStats, STATS_MIGRATION } from "./stats.js";
import { backUpUsers, parseUserBackup } from "./user-backups.js";
import { addUsers, Users } from "./users.js";

/**
 * One app's games, users, leaderboard and feed, or a share of the games with no app, or of the join codes. It is sent
 * joins, starts, ends and deletions, and turns only for a feed that asks for them.
 */
export class DirectoryObject extends DurableObject<ObjectEnv> implements DirectoryCalls {
  readonly #database = new Database(this.ctx.storage, {
    migrations: [
      `${GAMES_TABLE}; ${SCORE_TABLES}`,
      SEATS_MIGRATION,
      (database) => {
        addUsers(database);
        database.run(BLOCKS_TABLE);
      },
      CODES_TABLE,
      `${RECORDS_TABLE}; ${FEED_TABLES}; ${FEED_USERS_TABLE}`,
      STATS_MIGRATION,
      METADATA_TABLE,
      FAILING_TABLE,
      PUSH_TABLE,
    ],
  });
  readonly #games = new GameList(this.#database);
  readonly #names = new Names(this.#database);
  readonly #users = new Users(this.#database, this.#names);
  readonly #scores = new Scores(this.#database, this.#users);
  readonly #blocks = new Blocks(this.#database, this.#users);
  readonly #pushCopies = new PushCopies(this.#database);
  readonly #codes = new JoinCodes(this.#database);
  readonly #stats = new GameStats(this.#database);
  readonly #metadata = new MetadataIndex(this.#database);
  readonly #alarm = new Alarm(this.ctx);
  readonly #failing = new FailingGames(this.#database, this.#alarm, this.env);
  readonly #feedUsers = new FeedUsers(this.#database);
  readonly #feed = new Feed(this.#database, this.#feedUsers, this.#alarm);
  readonly #feedPolls = new FeedPolls(this.ctx, this.#feed);

  async hear(news: GameUpdate): Promise<void> {
    this.#replace(news.instance, news.version, news);
  }

  async forget({ instance, isReplaced }: DeletedGame): Promise<void> {
    this.#replace(instance, FINAL_VERSION, null, isReplaced);
    this.#failing.remove(instance, FINAL_VERSION);
  }

  async entries(query: SummaryQuery): Promise<ListEntry[]> {
    return (query.metadata ? this.#metadata : this.#games).entries(query);
  }

  leaderboard(query: PartOf<"getLeaderboard", "query">): Promise<CallResult> {
    return toCallResult(() => json(200, this.#scores.page(query)));
  }

  async totals(userId: string): Promise<Pick<User, "played" | "won" | "rank">> {
    return this.#scores.totals(userId);
  }

  users({ app, ...query }: InputOf<"listUsers">): Promise<CallResult> {
    return toCallResult(() => {
      const { rows, nextCursor } = this.#users.search(query);
      const users = rows.map(({ userId, name, banned }) => {
        const id = userId as string;
        return { id, app, name, banned: banned === 1, ...this.#scores.totals(id) };
      });
      return json<UserPage>(200, { users, nextCursor });
    });
  }

  async noteModeration(key: string, moderation: Moderation): Promise<void> {
    this.#write(() => {
      const before = this.#users.byKey(key);
      if (before && before.changedAt >= moderation.changedAt) return;
      this.#users.setModeration(key, moderation);
      if (before?.userId && Boolean(before.banned) !== moderation.banned)
        this.#scores.setRanked(before.userId, !moderation.banned);
    });
  }

  async notePush(key: string, push: PushState): Promise<void> {
    this.#write(() => this.#pushCopies.note(key, push));
  }

  block(userId: string, otherId: string): Promise<CallResult> {
    return toCallResult(() => {
      this.#write(() => this.#blocks.add(userId, otherId));
      return NO_CONTENT;
    });
  }

  async unblock(userId: string, otherId: string): Promise<void> {
    this.#write(() => this.#blocks.remove(userId, otherId));
  }

  blocks(userId: string, query: PartOf<"listBlocks", "query">): Promise<CallResult> {
    return toCallResult(() => json(200, this.#blocks.page(userId, query)));
  }

  async blocksAmong(userIds: string[]): Promise<[string, string][]> {
    return this.#blocks.among(userIds);
  }

  mergeBlocks(guestId: string, userId: string): Promise<CallResult> {
    return toCallResult(() => {
      this.#write(() => this.#blocks.merge(guestId, userId));
      return NO_CONTENT;
    });
  }

  async eraseBlocks(userId: string): Promise<void> {
    this.#write(() => this.#blocks.erase(userId));
  }

  async noteWebhookHealth(update: HealthUpdate): Promise<void> {
    const isDeleted = !this.#games.ifNewer(update.instance, FINAL_VERSION);
    if (!isDeleted) this.#failing.note(update);
  }

  async failingGames(query: PartOf<"getAppWebhook", "query">): Promise<Omit<WebhookHealth, "url">> {
    return this.#failing.page(query);
  }

  async retryFailingGames(): Promise<void> {
    this.#failing.retryAll();
  }

  async stats(days?: number): Promise<Stats> {
    return this.#stats.read(days);
  }

  async appendToFeed(batch: FeedBatch): Promise<void> {
    if (this.#write(() => this.#feed.append(batch))) this.#feedPolls.answerAll();
  }

  feedPage(query: FeedQuery): Promise<CallResult> {
    return toCallResult(() => json(200, this.#feed.page(query)));
  }

  async replaceInFeed(app: string, userId: string, mergedInto: string | null): Promise<void> {
    this.#write(() => {
      this.#feedUsers.replace(userId, mergedInto);
      if (settingsOf(this.env).apps.get(app)?.feed) this.#feedUsers.remember(userId, mergedInto);
    });
  }

  async claimCode(code: string, gameId: string, expiresAt: number): Promise<boolean> {
    return this.#write(() => this.#codes.claim(code, gameId, expiresAt));
  }

  async gameOfCode(code: string): Promise<string | null> {
    return this.#codes.gameOf(code);
  }

  userBackups(input: InputOf<"listUserBackups">): Promise<CallResult> {
    return toCallResult(() => json(200, backUpUsers(this.#users, this.#blocks, this.#pushCopies, input)));
  }

  restoreUser(app: string, key: string, body: Uint8Array): Promise<CallResult> {
    return toCallResult(() => {
      const backup = parseUserBackup(app, key, body);
      this.#write(() => this.#blocks.restore(backup));
      return json(200, { ...backup.moderation, push: backup.push });
    });
  }

  /** A held poll of the feed. */
  override fetch(request: Request): Promise<Response> {
    return acceptListener<FeedQuery>(request, (query) => this.#feedPolls.hold(query));
  }

  override webSocketClose(socket: WebSocket): void {
    closeSocket(socket);
  }

  override alarm(): Promise<void> {
    return this.#alarm.handle(() => {
      this.#feed.sweep();
      return this.#failing.run();
    });
  }

  #write<Result>(work: () => Result): Result {
    this.#database.create();
    return this.#database.transaction(work);
  }

  /** The totals change with the list, in one transaction, so no game is missed or counted twice. */
  #replace(instance: string, version: number, news: GameUpdate | null, isReplaced = false): void {
    const before = this.#games.ifNewer(instance, version);
    if (!before) return;
    this.#database.transaction(() => {
      if (news) this.#games.upsertGame(news);
      else this.#games.markDeleted(instance, version);
      for (const userId of this.#names.replace(before.current, news)) this.#users.updateName(userId);
      if (before.current?.counts) this.#scores.count(before.current.summary, -1);
      if (news?.counts) this.#scores.count(news.summary, 1);
      this.#metadata.replace(before.current, news);
      if (news || isReplaced) this.#stats.replace(before.current?.summary, news?.summary);
      else this.#stats.noteDeleted(before.current?.summary);
    });
  }
}
