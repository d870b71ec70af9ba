import * as z from "zod";
import { CardName, Slot, text } from "./basics.js";
import { LIMITS } from "./limits.js";
import { COURT_RANKS } from "./vocabulary.js";

const ruleFields = {
  rowSize: Slot.describe("Cards in a first row. Default 10."),
  rowsToWin: Slot.describe("Rows a player must complete: at most `rowSize`, which is the default."),
  decks: z.int().min(1).max(LIMITS.decks).describe("At least `floor(seats / 4) + 1`, which is the default."),
  wild: z.array(z.enum(COURT_RANKS)).max(COURT_RANKS.length).describe("Wild ranks. Default: kings."),
  jokers: z.boolean().describe("Two wild jokers a deck. Default false."),
  moveWilds: z.boolean().describe("A slot's own card may replace a wild. Default true."),
  finalTurn: z.boolean().describe("The others get a last turn when a row is complete. Default true."),
  openDiscard: z.boolean().describe("The deal turns one card onto the discard pile. Default false."),
  starter: z
    .enum(["rotate", "winner"])
    .optional()
    .describe(
      "Who begins a round. `winner`: the first to complete a row in the last. Left out for `rotate`, the default.",
    ),
};

export const Rules = z.object(ruleFields).meta({ id: "Rules" });
export type Rules = z.infer<typeof Rules>;

export const HouseRules = z.strictObject(ruleFields).partial().meta({ id: "HouseRules" });
export type HouseRules = z.infer<typeof HouseRules>;

const seconds = z.int().min(1).max(LIMITS.turnSeconds).describe("Time for each turn.");
const onTimeout = z.enum(["auto", "resign"]).describe("`auto`, the default, finishes a late turn by normal play.");

const remindBefore = z
  .int()
  .min(1)
  .max(LIMITS.turnSeconds - 1)
  .optional()
  .describe("Sends `turn.expiring` this many seconds before a turn runs out. Less than `seconds`.");

export const Timer = z.object({ seconds, onTimeout, remindBefore }).meta({ id: "Timer" });
export type Timer = z.infer<typeof Timer>;

export const NewTimer = z
  .strictObject({ seconds, onTimeout: onTimeout.optional(), remindBefore })
  .refine((timer) => (timer.remindBefore ?? 0) < timer.seconds, {
    path: ["remindBefore"],
    error: "Use less than `seconds`, so that the reminder falls within the turn.",
  })
  .meta({ id: "NewTimer" });
export type NewTimer = z.infer<typeof NewTimer>;

const sandboxFields = {
  seed: text(1, LIMITS.seedLength).describe("The same seed and moves give the same game."),
  deals: z.array(z.array(CardName)).max(LIMITS.stackedDeals).describe("For each round, cards to put on top."),
};

export const Sandbox = z.object(sandboxFields).meta({ id: "Sandbox" });
export type Sandbox = z.infer<typeof Sandbox>;

export const NewSandbox = z
  .strictObject(sandboxFields)
  .partial()
  .meta({ id: "NewSandbox", description: "A game with known cards, for tests and tutorials." });

export const Visibility = z
  .enum(["link", "private"])
  .describe(
    "`link`: whoever has the game's id may watch and take a seat. `private`: only with a token or its join code.",
  );

/** The options for chat, rematches, absence and watching. A lobby matches only games in which they are equal. */
export const SOCIAL_OPTIONS = {
  rematch: z
    .enum(["instant", "agreed", "off"])
    .describe("`instant` seats everyone unasked. `agreed` reserves their seats, and is the default in an app."),
  awayAfter: z
    .int()
    .min(5)
    .max(3600)
    .describe("Seconds after which the turns of a player who has gone are played for them."),
  chat: z.enum(["off", "reactions", "text"]).describe("Default `off`."),
  visibility: Visibility,
};
