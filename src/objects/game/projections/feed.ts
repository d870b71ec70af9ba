import { FEED_EVENTS } from "../../../contract/feed.js";
import type { GameEvent } from "../../../contract/types.js";
import { dueReminder } from "../../../engine/reminder.js";
import type { Table } from "../../../engine/table.js";
import { unavailable } from "../../../platform/api-error.js";
import type { AppFeed } from "../../../platform/apps.js";
import { settingsOf } from "../../../platform/settings.js";
import { type DeletedGame, type FeedBatch, type FeedEntry, FINAL_VERSION, type ObjectEnv } from "../../calls.js";
import type { LiveGame } from "../core/feature.js";
import { instanceOf, type Meta } from "../storage/store.js";
import { type Projection, reminderStep } from "./projection.js";
import { userFirstSeenAt } from "./user.js";

/** The app's feed. Unlike the other projections it is sent events, so its cursor is a place in the log. */
export const feed: Projection = {
  targets({ table, meta, services }) {
    const settings = feedOf(services.env, meta.app);
    return settings ? [{ name: meta.app as string, upTo: lastOfInterest(table, settings.events) }] : [];
  },
  // A restored game's past is not news, and nor is that of a game from before the feed.
  firstCursor: ({ table, meta }) => (meta.createdWithFeed && !meta.restored ? 0 : lastOfInterest(table, FEED_EVENTS)),

  async send(game, app, cursor) {
    const { table, meta, services } = game;
    const settings = feedOf(services.env, app);
    const batch =
      settings &&
      toBatch(meta, table.version, settings, [...entriesAfter(game, cursor), ...reminderAfter(game, cursor)]);
    if (!batch) return;
    // A retry of its creation can give a deleted game's id to a new one, and a reader must hear of the deletion first.
    if (services.store.records.list<{ gone?: DeletedGame }>("tombstone").some(({ gone }) => gone?.feed))
      throw unavailable("The feed has yet to hear of the last game with this id.");
    await services.env.DIRECTORIES.getByName(app).appendToFeed(batch);
  },

  tombstone({ env, meta, game, isReplaced, timestamp }, app, cursor) {
    const settings = feedOf(env, app);
    if (!settings) return null;
    const entries = game ? entriesIfIntact(game, cursor) : [];
    if (!isReplaced) entries.push({ type: "game.deleted", timestamp, seq: null, seat: null, userId: null });
    const batch = toBatch(meta, FINAL_VERSION, settings, entries);
    return batch && { feed: batch };
  },
  sendDeletion: (env, app, deleted) => env.DIRECTORIES.getByName(app).appendToFeed(deleted.feed as FeedBatch),
};

export function feedOf(env: ObjectEnv, app: string | undefined): AppFeed | undefined {
  return app === undefined ? undefined : settingsOf(env).apps.get(app)?.feed;
}

/** The feed wants no event after this `seq`. It comes from the table, so that waking need not read the log. */
function lastOfInterest(table: Table, events: readonly string[]): number {
  const { version, summaryVersion, turn, rematchId } = table;
  const step = events.includes("turn.expiring") ? reminderStep(table) : 0;
  if (rematchId !== null && events.includes("rematch.created")) return version;
  return Math.max(summaryVersion, turn && (step || events.includes("turn.started")) ? turn.seq : 0) + step;
}

function toBatch(meta: Meta, version: number, settings: AppFeed, all: FeedEntry[]): FeedBatch | null {
  const entries = all.filter(({ type }) => settings.events.includes(type));
  if (entries.length === 0) return null;
  const { id, metadata = {} } = meta;
  return { gameId: id, instance: instanceOf(meta), metadata, version, days: settings.days, entries };
}

/** Damage before the last snapshot shows only now, and must not keep the game from being deleted. */
function entriesIfIntact(game: LiveGame, cursor: number): FeedEntry[] {
  try {
    return entriesAfter(game, cursor);
  } catch {
    return [];
  }
}

/** A cursor with half a step has had a reminder too. */
function entriesAfter(game: LiveGame, cursor: number): FeedEntry[] {
  return game.eventsBetween(Math.floor(cursor)).flatMap((event) => {
    const type = FEED_EVENTS.find((one) => one === event.type);
    const isBotsTurn = event.type === "turn.started" && game.table.players[event.seat]?.bot;
    if (!type || isBotsTurn) return [];
    const { seat, userId } = whoseEvent(event, game.table);
    return { type, timestamp: event.at, seq: event.seq, seat, ...userFields(game, userId) };
  });
}

function reminderAfter(game: LiveGame, cursor: number): FeedEntry[] {
  const reminder = dueReminder(game.table, Date.now());
  if (!reminder || (!Number.isInteger(cursor) && cursor > reminder.seq)) return [];
  const { seq, seat, dueAt } = reminder;
  const user = userFields(game, game.table.players[seat]?.userId);
  return [{ type: "turn.expiring", timestamp: new Date(dueAt).toISOString(), seq, seat, ...user }];
}

function userFields(game: LiveGame, userId: string | null = null): Pick<FeedEntry, "userId" | "since"> {
  return { userId, since: userId === null ? undefined : userFirstSeenAt(game, userId) };
}

/** Any table since the event will do, as seats change hands only before the start. */
function whoseEvent(event: GameEvent, table: Table): { seat: number | null; userId?: string | null } {
  if (event.type === "player.joined") return event;
  if (event.type === "seat.declined") return { seat: event.seat, userId: table.reservations[event.seat]?.userId };
  if (event.type === "game.finished") return { seat: event.winner, userId: table.players[event.winner]?.userId };
  return "seat" in event ? { seat: event.seat, userId: table.players[event.seat]?.userId } : { seat: null };
}
