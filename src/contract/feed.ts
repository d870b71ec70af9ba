import * as z from "zod";
import { Count, Metadata, Seat, Time } from "./basics.js";

export const USUAL_FEED_EVENTS = [
  "game.created",
  "game.started",
  "game.finished",
  "game.cancelled",
  "game.deleted",
] as const;

export const FEED_EVENTS = [
  ...USUAL_FEED_EVENTS,
  "turn.started",
  "turn.expiring",
  "player.joined",
  "player.resigned",
  "seat.declined",
  "rematch.created",
] as const;

/** The types that a list from someone's settings stands for. A turn's reminder goes where its start goes. */
export function expandFeedEvents(asked: readonly string[]): FeedEvent["type"][] {
  const wants = (type: string): boolean => asked.includes(type) || asked.includes("*");
  return FEED_EVENTS.filter((type) => wants(type) || (type === "turn.expiring" && wants("turn.started")));
}

export const FeedEventType = z.enum(FEED_EVENTS);

export const FeedEvent = z
  .object({
    id: z.string().describe("Unique in the feed. Send it as `after` to go on after this event."),
    type: FeedEventType,
    timestamp: Time.describe("When it happened."),
    data: z.object({
      gameId: z.string(),
      seq: Count.nullable().describe(
        "The event's place in its game's log. For a reminder, its turn's. Null for a deletion.",
      ),
      seat: Seat.nullable().describe("For `game.finished`, the winner's."),
      userId: z.string().nullable().describe("That seat's user. Null once they are erased."),
      metadata: Metadata,
    }),
  })
  .meta({ id: "FeedEvent" });
export type FeedEvent = z.infer<typeof FeedEvent>;

export const FeedPage = z
  .object({
    events: z.array(FeedEvent).describe("Oldest first."),
    cursor: z.string().describe("Send it as `after` in the next request."),
    hasMore: z.boolean(),
  })
  .meta({ id: "FeedPage" });
export type FeedPage = z.infer<typeof FeedPage>;
