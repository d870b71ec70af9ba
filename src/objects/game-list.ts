// One index serves every page: a page of all games is merged from one of each status.

import { GameStatus } from "../contract/game.js";
import { LIMITS } from "../contract/limits.js";
import type { Summary, SummaryPage } from "../contract/types.js";
import { upcastStored } from "../engine/upcast.js";
import type { Database } from "../platform/database.js";
import type { GameUpdate, ListEntry, SummaryQuery } from "./calls.js";

export const GAMES_TABLE = `
  CREATE TABLE games (
    instance TEXT PRIMARY KEY, status TEXT NOT NULL, created INTEGER NOT NULL, version INTEGER NOT NULL, news TEXT
  ) WITHOUT ROWID;
  CREATE INDEX games_by_status ON games (status, created, instance)`;

/** How long a deleted game is remembered, so that a late update cannot list it again. */
const TOMBSTONE_MS = 86_400_000;

/** A game is listed under its status, or apart from those while the user is only invited to it. */
type ListName = Summary["status"] | "invited";

export type ListQuery = Omit<SummaryQuery, "status"> & { status?: ListName };

export type GameVersion = { id: string; instance: string; version: number };

const KNOWN_LISTS: (ListName | "hidden")[] = [...GameStatus.options, "invited", "hidden"];

const newestFirst = (one: ListEntry, other: ListEntry): number =>
  other.created - one.created || (one.instance < other.instance ? 1 : -1);

/** The sort keys that a page starts after. */
export function positionOf(cursor: string | undefined): [created: number, instance: string] {
  const [created = Number.MAX_SAFE_INTEGER, instance = ""] = cursor?.split("-") ?? [];
  return [Number(created), instance];
}

/** The entries may come from several lists. */
export function toPage(entries: ListEntry[], limit: number = LIMITS.usualPage): SummaryPage {
  const sorted = entries.toSorted(newestFirst);
  const last = sorted.length > limit ? sorted[limit - 1] : undefined;
  return {
    games: sorted.slice(0, limit).map(({ news }) => upcastStored.summary((JSON.parse(news) as GameUpdate).summary)),
    nextCursor: last ? `${last.created}-${last.instance}` : null,
  };
}

/** Summaries, newest first, for a user or an app. Updates may come twice or out of order, with the same result. */
export class GameList {
  constructor(private readonly database: Database) {}

  /** The game's current entry, if `version` is later than that. */
  ifNewer(instance: string, version: number): { current: GameUpdate | null } | null {
    const query = "SELECT version, news FROM games WHERE instance = ?";
    const [row] = this.database.rowsIfAny<{ version: number; news: string | null }>(query, instance);
    return row && row.version >= version ? null : { current: JSON.parse(row?.news ?? "null") };
  }

  upsertGame({ instance, version, summary, counts }: GameUpdate, list: ListName = summary.status): void {
    this.write(
      instance,
      list,
      Date.parse(summary.createdAt),
      version,
      JSON.stringify({ instance, version, summary, counts }),
    );
  }

  markDeleted(instance: string, version: number): void {
    this.write(instance, "gone", Date.now(), version, null);
    this.database.run("DELETE FROM games WHERE status = 'gone' AND created < ?", Date.now() - TOMBSTONE_MS);
  }

  /** Keeps only the id of a game whose log names the user though they have no seat, for when they are erased. */
  keepIdOnly({ instance, version, summary: { id } }: GameUpdate): void {
    this.write(instance, "hidden", Date.now(), version, JSON.stringify({ summary: { id } }));
  }

  /** The games of which only the id is kept, and that were last heard of after `since`. */
  idsOnly(since: number): GameVersion[] {
    const query = `SELECT instance, version, json_extract(news, '$.summary.id') AS id FROM games
      WHERE status = 'hidden' AND created > ?`;
    return this.database.rowsIfAny(query, since);
  }

  /** Every game that names the user, or with `lists`, those in one of them. */
  known(lists = KNOWN_LISTS): GameVersion[] {
    const query = `SELECT instance, version, json_extract(news, '$.summary.id') AS id FROM games
      WHERE status IN (SELECT value FROM json_each(?))`;
    return this.database.rowsIfAny(query, JSON.stringify(lists));
  }

  isKnown(instance: string): boolean {
    const query = "SELECT 1 FROM games WHERE instance = ? AND status IN (SELECT value FROM json_each(?))";
    return this.database.rowsIfAny(query, instance, JSON.stringify(KNOWN_LISTS)).length > 0;
  }

  /** Every game that names the user, except those in which this other user has a seat. */
  knownWithout(otherId: string): GameVersion[] {
    const query = `SELECT instance FROM games
      WHERE EXISTS (SELECT 1 FROM json_each(news, '$.summary.players') WHERE value ->> 'userId' = ?)`;
    const shared = new Set(this.database.rowsIfAny<{ instance: string }>(query, otherId).map((row) => row.instance));
    return this.known().filter(({ instance }) => !shared.has(instance));
  }

  /** The invitations to games in which this other user sits. */
  invitationsFrom(otherId: string): GameVersion[] {
    const query = `SELECT instance, version, json_extract(news, '$.summary.id') AS id FROM games WHERE status = 'invited'
      AND EXISTS (SELECT 1 FROM json_each(news, '$.summary.players') WHERE value ->> 'userId' = ?)`;
    return this.database.rowsIfAny(query, otherId);
  }

  /** Takes a game out of the lists, and keeps its id until the user is erased from it. */
  markForErasure({ instance, version, summary: { id } }: GameUpdate): void {
    this.write(instance, "erasing", 0, version, JSON.stringify({ summary: { id } }));
  }

  markAllForErasure(): void {
    this.database.run(`UPDATE games SET status = 'erasing', created = 0,
      news = json_object('summary', json_object('id', json_extract(news, '$.summary.id'))) WHERE news IS NOT NULL`);
  }

  /** In an order that never changes. */
  markedForErasure(after: string, limit: number): GameVersion[] {
    const query = `SELECT instance, version, json_extract(news, '$.summary.id') AS id FROM games
      WHERE status = 'erasing' AND created = 0 AND instance > ? ORDER BY instance LIMIT ?`;
    return this.database.rowsIfAny(query, after, limit);
  }

  /** A later update may have come meanwhile, and then stays. */
  unmark(instance: string, version: number): void {
    this.database.run("DELETE FROM games WHERE instance = ? AND version = ? AND status = 'erasing'", instance, version);
  }

  get isEmpty(): boolean {
    return this.database.rowsIfAny("SELECT 1 FROM games WHERE news IS NOT NULL LIMIT 1").length === 0;
  }

  /** With `metadata` it looks into each game, which suits a user's list. An app's has `MetadataIndex`. */
  entries({ status, cursor, metadata = {}, limit = LIMITS.usualPage }: ListQuery): ListEntry[] {
    const [pair = [null, null]] = Object.entries(metadata);
    const query = `SELECT instance, created, news FROM games WHERE status = ?1 AND (created, instance) < (?2, ?3)
      AND (?4 IS NULL OR (?4, ?5) IN (SELECT key, value FROM json_each(news, '$.summary.metadata')))
      ORDER BY created DESC, instance DESC LIMIT ?6`;
    return (status ? [status] : GameStatus.options)
      .flatMap((one) => this.database.rowsIfAny<ListEntry>(query, one, ...positionOf(cursor), ...pair, limit + 1))
      .sort(newestFirst)
      .slice(0, limit + 1);
  }

  private write(...values: SqlStorageValue[]): void {
    this.database.create();
    this.database.run(
      `INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5)
       ON CONFLICT (instance) DO UPDATE SET status = ?2, created = ?3, version = ?4, news = ?5`,
      ...values,
    );
  }
}
