import * as z from "zod";
import { Bot, Entropy, LobbyName, Name, SeatCount } from "./basics.js";
import { LIMITS } from "./limits.js";
import { HouseRules, NewSandbox, NewTimer } from "./rules.js";
import { NewWebhook } from "./webhooks.js";

export const NewPlayer = z
  .strictObject({ name: Name.optional(), entropy: Entropy.optional(), bot: Bot.optional() })
  .refine((player) => player.name !== undefined || player.bot !== undefined, {
    path: ["name"],
    error: "Give a name, or `bot` to seat a bot.",
  })
  .refine((player) => player.bot === undefined || player.entropy === undefined, {
    path: ["entropy"],
    error: "A bot brings no entropy. Leave it out.",
  })
  .meta({ id: "NewPlayer", description: "A person, `{name, entropy?}`, or a bot, `{bot, name?}`." });
export type NewPlayer = z.infer<typeof NewPlayer>;

export const NewGame = z
  .strictObject({
    players: z.array(NewPlayer).max(LIMITS.maxSeats).describe("They fill seats from 0."),
    seats: SeatCount.describe("Default: the number of `players`, or 2."),
    rules: HouseRules,
    timer: NewTimer,
    lobby: LobbyName.describe("List the game here while it waits."),
    webhooks: z.array(NewWebhook).max(LIMITS.webhooksPerToken).describe("The host's, from the first event on."),
    sandbox: NewSandbox,
  })
  .partial()
  .meta({ id: "NewGame" });
export type NewGame = z.infer<typeof NewGame>;

export const MatchRequest = z
  .strictObject({
    name: Name,
    entropy: Entropy.optional(),
    seats: SeatCount.optional().describe("Default 2."),
    rules: HouseRules.optional(),
    timer: NewTimer.optional(),
  })
  .meta({ id: "MatchRequest" });
export type MatchRequest = z.infer<typeof MatchRequest>;
