import * as z from "zod";
import { Count, LobbyName, Seat } from "./basics.js";
import { LIMITS } from "./limits.js";
import { Move } from "./moves.js";
import { MatchRequest, NewGame, NewPlayer } from "./requests.js";
import type { OperationId } from "./routes.js";
import { NewWebhook, WebhookRetry } from "./webhooks.js";

export interface InputSchemas {
  /** Path parameters other than the game's id. */
  path?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType<object>;
}

const seatPath = z.object({ seat: Seat.describe("The seat's number, from 0.") });
const webhookPath = z.object({ webhookId: z.string().describe("The webhook's id.") });
const lobbyPath = z.object({ lobby: LobbyName.describe("Any name; each is its own pool.") });

const after = Count.optional().describe("Give the events after this `seq`.");
const wait = Count.max(LIMITS.waitSeconds).optional().describe("Seconds to hold the request. Default 0.");
const positive = z.int().min(1);

/** What each operation reads from a request. */
export const INPUTS = {
  createGame: { body: NewGame },
  getGame: { query: z.strictObject({ at: positive.optional().describe("Show the game as it was at this version.") }) },
  deleteGame: {},
  startGame: {},
  cancelGame: {},
  rematchGame: {},
  exportGame: {},
  joinGame: { body: NewPlayer },
  removePlayer: { path: seatPath },
  replaceToken: { path: seatPath },
  playMove: { body: Move },
  listEvents: {
    query: z.strictObject({
      after,
      limit: positive.max(LIMITS.eventsPerPage).optional().describe("Events a page. Default 1000."),
      wait,
    }),
  },
  getTurn: { query: z.strictObject({ wait }) },
  streamEvents: { query: z.strictObject({ after }) },
  openSocket: {
    query: z.strictObject({ after, lean: z.boolean().optional().describe("Leave `game` out of each `update`.") }),
  },
  addWebhook: { body: NewWebhook },
  listWebhooks: {},
  getWebhook: { path: webhookPath },
  removeWebhook: { path: webhookPath },
  retryWebhook: { path: webhookPath, body: WebhookRetry },
  listLobbyGames: {
    path: lobbyPath,
    query: z.strictObject({
      cursor: z
        .string()
        .regex(/^\d{1,15}$/, "Use the `nextCursor` of the page before.")
        .optional()
        .describe("The `nextCursor` of the page before."),
      limit: positive.max(LIMITS.gamesPerPage).optional().describe("Games a page. Default 20."),
    }),
  },
  findMatch: { path: lobbyPath, body: MatchRequest },
  getHealth: {},
  getOEmbed: {
    // Not strict: oEmbed lets consumers add parameters of their own.
    query: z.object({
      url: z.string().max(LIMITS.urlLength).describe("A game's `/embed/{id}` address on this host."),
      maxwidth: positive.optional().describe("The widest frame wanted, in pixels."),
      maxheight: positive.optional().describe("The tallest frame wanted, in pixels."),
      format: z.enum(["json", "xml"]).optional().describe("Only `json` is offered."),
    }),
  },
} satisfies Record<OperationId, InputSchemas>;

export type PartOf<Id extends OperationId, Part extends keyof InputSchemas> =
  (typeof INPUTS)[Id] extends Record<Part, infer Schema> ? z.infer<Schema> : unknown;

/** An operation's path, query and body as one validated object. */
export type InputOf<Id extends OperationId> = PartOf<Id, "path"> & PartOf<Id, "query"> & PartOf<Id, "body">;
