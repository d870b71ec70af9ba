// The names, types and ranges come from the contract. The types below ask for a sentence about each new field.
import type * as z from "zod";
import contract from "../../openapi/openapi.json";
import type { MatchRequest, NewGame, NewPlayer } from "../../src/contract/requests.js";
import type { HouseRules, NewSandbox, NewTimer } from "../../src/contract/rules.js";
import type { NewWebhook } from "../../src/contract/webhooks.js";
import { code, number, paragraphs, table } from "./markdown.js";

type Notes<Fields> = Record<keyof Fields, [byDefault: string, meaning: string]>;

interface Schema {
  $ref?: string;
  type?: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

const SCHEMAS = contract.components.schemas as unknown as Record<string, Schema>;

/** A longer enum is a list of cards or of event types, which have tables of their own. */
const MAX_LISTED_VALUES = 12;

const GAME: Notes<NewGame> = {
  players: ["", "The [players](#players) to seat at once, from seat 0."],
  seats: ["The number of `players` and `invite`, or 2", "The game starts when all the seats are taken."],
  firstSeat: ["`0`", "This seat, or the next one in play, has [the first turn](rules.md#beginning)."],
  rules: ["", "The [house rules](#house-rules)."],
  timer: ["", "A [time limit](#timer) for each turn."],
  lobby: ["", "Lists the game in this [lobby](matchmaking.md#lobbies) while it waits for players."],
  webhooks: ["", "The host's [webhooks](#webhook-options), which get events from the first one on."],
  sandbox: ["", "[Known cards](#sandbox), for tests and tutorials."],
  rematch: ["`agreed` in an app, otherwise `instant`", "How a [rematch](matchmaking.md#rematches) starts."],
  awayAfter: ["", "Seconds before an absent player is [marked away](matchmaking.md#absent-players)."],
  chat: ["`off`", "What players may send in the [chat](matchmaking.md#chat)."],
  visibility: ["`link`, or the app's", "Whether it is [private](private-games.md)."],
  metadata: ["", "Text pairs that [only the app can read](apps.md#store-your-own-data-with-a-game)."],
  invite: ["", "The users to [invite](apps.md#invite-users), each as an id or `{userId, name}`."],
  inviteExpiresIn: ["Seven days", "Seconds after which a seat that is still reserved is declined."],
};

const PLAYER: Notes<NewPlayer> = {
  name: ["", "The name that everyone sees, which a bot or a user may leave out."],
  entropy: ["", "Public text that a person adds to [the shuffle](fairness.md)."],
  bot: ["", "Seats a [bot](rules.md#bots) instead of a person. After creation, only the host may."],
  userId: ["", "Seats this user, and needs the app's key."],
  code: ["", "When joining a private game: its [join code](private-games.md#join-codes)."],
};

const TIMER: Notes<NewTimer> = {
  seconds: ["", "The time for each turn."],
  onTimeout: ["`auto`", "Whether a late turn is finished by normal play, or its player resigns."],
  remindBefore: ["", "Sends [a reminder](turns.md#remind-a-player) this many seconds before a turn runs out."],
};

const SANDBOX: Notes<z.infer<typeof NewSandbox>> = {
  seed: ["", "The same seed and the same moves give the same game."],
  deals: ["", "For each round, a list of [cards](rules.md#cards) to put on top of the pack."],
};

const RULES: Notes<HouseRules> = {
  rowSize: ["`10`", "The number of cards in a player's first row."],
  rowsToWin: ["`rowSize`", "The number of rows to complete, at most `rowSize`."],
  decks: ["`floor(seats / 4) + 1`", "The number of decks, at least the default."],
  wild: ['`["K"]`', "These ranks are wild, and the other court cards are trash."],
  jokers: ["`false`", "Adds two wild jokers to each deck."],
  moveWilds: ["`true`", "With `false`, a wild stays where it was placed."],
  finalTurn: ["`true`", "With `false`, a complete row ends the round at once."],
  openDiscard: ["`false`", "With `true`, the deal turns one card onto the discard pile."],
  starter: ["`rotate`", "Who [begins each round](rules.md#beginning) after the first."],
};

const MATCH: Notes<MatchRequest> = {
  name: ["", "The player's name, which only a user may leave out."],
  entropy: PLAYER.entropy,
  seats: ["`2`", "The number of seats."],
  rules: GAME.rules,
  timer: GAME.timer,
  rematch: GAME.rematch,
  awayAfter: ["", "As for a game, and it also makes the request a [live search](matchmaking.md#live-searches)."],
  chat: GAME.chat,
  visibility: GAME.visibility,
  botAfter: ["", "Seconds before bots fill the open seats of a live search."],
};

const WEBHOOK: Notes<NewWebhook> = {
  url: ["", "An https URL with a public host name."],
  events: [
    "`turn.started`, `game.finished`, `game.cancelled`",
    'The [event types](#events) to send, or `["*"]` for all.',
  ],
  seat: ["A seat token's own seat", "Sends `turn.started` for this seat only."],
  secret: ["A new one", "The signing secret: `whsec_`, then 24 to 64 bytes in base64."],
  metadata: ["", "Text pairs that come back in each delivery, and that no other player sees."],
  text: ["", "Adds [the game as text](integrating.md#in-a-chat) to each delivery, in this language."],
};

function resolve(schema: Schema): Schema {
  return schema.$ref ? resolve(SCHEMAS[schema.$ref.split("/").at(-1) ?? ""] ?? {}) : schema;
}

function valuesOf(field: Schema): string {
  const { type, enum: values, minimum, maximum, items } = resolve(field);
  if (values && values.length <= MAX_LISTED_VALUES) return values.map(code).join(", ");
  if (minimum !== undefined && maximum !== undefined) return `${number(minimum)} to ${number(maximum)}`;
  if (items?.enum) return `array of ${valuesOf(items)}`;
  if (!type) throw new Error(`The reference cannot describe ${JSON.stringify(field)}.`);
  return type;
}

function optionsTable(name: keyof typeof contract.components.schemas, notes: Record<string, [string, string]>): string {
  const { properties = {}, required = [] } = SCHEMAS[name] ?? {};
  const rows = Object.entries(properties).map(([field, schema]) => {
    const note = notes[field];
    if (!note) throw new Error(`Describe ${name}.${field} in scripts/docs/options.ts.`);
    return [code(field), valuesOf(schema), required.includes(field) ? "Required" : note[0], note[1]];
  });
  return table(["Field", "Values", "Default", "Meaning"], rows);
}

export function optionsSections(): string {
  return paragraphs(
    "## Game options",
    "These are the fields of `POST /v1/games`. All are optional.",
    optionsTable("NewGame", GAME),
    "### Players",
    "These are the fields of each entry in `players`, and of `POST /v1/games/{id}/players`.",
    optionsTable("NewPlayer", PLAYER),
    "### Timer",
    optionsTable("NewTimer", TIMER),
    "### Sandbox",
    optionsTable("NewSandbox", SANDBOX),
    "## House rules",
    "These are the fields of `rules`. They change [the standard rules](rules.md).",
    optionsTable("HouseRules", RULES),
    "## Match options",
    "These are the fields of `POST /v1/lobbies/{lobby}/match`.",
    optionsTable("MatchRequest", MATCH),
    "## Webhook options",
    "These are the fields of `POST /v1/games/{id}/webhooks`.",
    optionsTable("NewWebhook", WEBHOOK),
  );
}
