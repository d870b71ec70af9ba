import * as z from "zod";
import { Count, Seat, Time } from "./basics.js";
import { GameEvent } from "./events.js";
import { Game } from "./game.js";
import { AddedWebhook } from "./webhooks.js";

export const SeatToken = z.object({ seat: Seat, token: z.string() }).meta({ id: "SeatToken" });
export type SeatToken = z.infer<typeof SeatToken>;

export const CreatedGame = z
  .object({
    game: Game,
    hostToken: z
      .string()
      .nullable()
      .describe("Manages the game and makes no moves. Null only where a user created it."),
    seats: z.array(SeatToken).describe("A token for each person in `players`."),
    webhooks: z.array(AddedWebhook).optional().describe("Present when webhooks were sent."),
  })
  .meta({ id: "CreatedGame" });
/** The reply for any caller who is not a user. */
export type CreatedGame = CreatedByAnyone & { hostToken: string };
export type CreatedByAnyone = z.infer<typeof CreatedGame>;

export const Joined = z
  .object({ game: Game, seat: Seat, token: z.string().nullable().describe("Null for a bot.") })
  .meta({ id: "Joined" });
export type Joined = z.infer<typeof Joined>;

export const Matched = z.object({ game: Game, seat: Seat, token: z.string() }).meta({ id: "Matched" });
export type Matched = z.infer<typeof Matched>;

export const Change = z
  .object({ game: Game, events: z.array(GameEvent).describe("All that the request appended, bots' turns included.") })
  .meta({ id: "Change" });
export type Change = z.infer<typeof Change>;

export const EventPage = z
  .object({ events: z.array(GameEvent), version: Count.describe("The game's version."), hasMore: z.boolean() })
  .meta({ id: "EventPage" });
export type EventPage = z.infer<typeof EventPage>;

export const Rematch = z.object({ game: Game }).meta({ id: "Rematch" });
export type Rematch = z.infer<typeof Rematch>;

export const GameExport = z
  .object({ format: z.literal(1), id: z.string(), events: z.array(GameEvent) })
  .meta({ id: "GameExport" });
export type GameExport = z.infer<typeof GameExport>;

export const GamePage = z
  .object({ games: z.array(Game), nextCursor: z.string().nullable().describe("Null on the last page.") })
  .meta({ id: "GamePage" });
export type GamePage = z.infer<typeof GamePage>;

export const Health = z
  .object({
    status: z.literal("ok"),
    version: z.string(),
    time: Time.describe("The server's clock, to count down to a deadline by."),
    anonymousGames: z.boolean().describe("Whether games may be opened with no key or user token."),
    pushKey: z.string().nullable().describe("The `applicationServerKey` for Web Push. Null where that is off."),
  })
  .meta({ id: "Health" });
export type Health = z.infer<typeof Health>;

export const OEmbed = z
  .object({
    version: z.literal("1.0"),
    type: z.literal("rich"),
    title: z.string(),
    provider_name: z.string(),
    provider_url: z.string(),
    html: z.string(),
    width: Count,
    height: Count,
  })
  .meta({ id: "OEmbed" });
export type OEmbed = z.infer<typeof OEmbed>;
