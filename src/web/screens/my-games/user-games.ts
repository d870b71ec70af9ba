import { backOff, sleep } from "../../../client/backoff.js";
import { isTransient } from "../../../client/error.js";
import { LIMITS } from "../../../contract/limits.js";
import type { Game, Leaderboard, Summary, SummaryPage, User } from "../../../contract/types.js";
import type { AnyClient } from "../../game/new-games.js";

/** A new turn or invitation ends the wait at once. Other changes, such as a resignation, show within this time. */
const REFRESH_SECONDS = 5;
const LEADERBOARD_MS = 60_000;
/** The server caches the leaderboard, but asks one object for every user's rank. */
const RANK_MS = 600_000;
/** Totals follow a game within this time. */
const LAG_MS = 2000;
const PAGE_SIZE = 10;

/** What a game and its summary have in common. */
export type Listed = Pick<Summary, "id" | "rematchOf"> & { players: Omit<Summary["players"][number], "place">[] };

/** A user's games and the leaderboard, kept fresh while the tab is visible. */
export class UserGames {
  me: User | null = null;
  waiting: Game[] = [];
  games: Summary[] = [];
  leaders: Leaderboard["entries"] = [];
  hasMore = false;
  failure: unknown = null;
  #pages = 1;
  #finished = "";
  #rankDueAt = 0;
  #leadersDueAt = 0;
  #following = new AbortController();

  constructor(
    private readonly trash: AnyClient,
    private readonly onChange: () => void,
  ) {
    this.refresh();
  }

  refresh(): void {
    this.close();
    this.#following = new AbortController();
    const { signal } = this.#following;
    this.#follow(signal).catch(() => {});
  }

  /** A game's seats, without the one that this user has or is offered. */
  othersIn({ players }: Listed): Listed["players"] {
    return players.filter(({ userId, reservedFor }) => (userId ?? reservedFor?.userId) !== this.me?.id);
  }

  showMore(): void {
    this.#pages++;
    this.refresh();
  }

  close(): void {
    this.#following.abort();
  }

  async #follow(signal: AbortSignal): Promise<void> {
    let cursor: string | undefined;
    for (let failures = 0; ; ) {
      try {
        const turns = await this.trash.listUserTurns("me", { cursor, wait: cursor ? REFRESH_SECONDS : 0 }, { signal });
        const games = await this.#readGames(signal);
        await this.#readTotals(games, signal);
        Object.assign(this, { games, waiting: turns.games, failure: null });
        [cursor, failures] = [turns.cursor, 0];
        this.onChange();
        for (; document.hidden; cursor = undefined) await sleep(1000, signal);
      } catch (error) {
        if (signal.aborted) return;
        [this.failure, cursor] = [error, undefined];
        this.onChange();
        if (!isTransient(error)) return;
        await backOff(++failures, error, signal);
      }
    }
  }

  /** Games that are under way come first, however old. */
  async #readGames(signal: AbortSignal): Promise<Summary[]> {
    const newest: Summary[] = [];
    let cursor: string | null | undefined;
    for (let page = 0; page < this.#pages && cursor !== null; page++) {
      const next: SummaryPage = await this.trash.listUserGames("me", { cursor, limit: PAGE_SIZE }, { signal });
      newest.push(...next.games);
      cursor = next.nextCursor;
    }
    this.hasMore = cursor !== null;
    const playing = this.hasMore
      ? (await this.trash.listUserGames("me", { status: "playing", limit: LIMITS.gamesPerPage }, { signal })).games
      : newest.filter(({ status }) => status === "playing");
    return [...new Map([...playing, ...newest].map((game) => [game.id, game])).values()];
  }

  /** When they are due, and twice after a game of this user's ends, as the first read may be too early. */
  async #readTotals(games: Summary[], signal: AbortSignal): Promise<void> {
    const finished = games.flatMap(({ id, status }) => (status === "finished" ? id : [])).join();
    // The screen opens anew after a game, so at its first read any finished game may have just ended.
    const hasEnded = finished !== this.#finished;
    const now = Date.now();
    if (!hasEnded && now < Math.min(this.#leadersDueAt, this.#rankDueAt)) return;
    const knownMe = hasEnded || now >= this.#rankDueAt ? null : this.me;
    const me = knownMe ?? (await this.trash.getUser("me", {}, { signal }));
    const { entries } = await this.trash.getLeaderboard(me.app, { limit: PAGE_SIZE }, { signal });
    Object.assign(this, { me, leaders: entries });
    this.#finished = finished;
    this.#leadersDueAt = now + LEADERBOARD_MS;
    if (!knownMe) this.#rankDueAt = now + (hasEnded ? LAG_MS : RANK_MS);
  }
}
