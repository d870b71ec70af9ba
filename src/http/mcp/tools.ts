import * as z from "zod";
import { Count } from "../../contract/basics.js";
import { LIMITS } from "../../contract/limits.js";
import { Move } from "../../contract/moves.js";
import { NewGame, NewPlayer } from "../../contract/requests.js";
import type { Game } from "../../contract/types.js";
import { apiError, validationError } from "../../platform/api-error.js";
import { isUserToken, seatOfToken } from "../../platform/claims.js";
import { findByCode, isGameAddress, locate, readAddress } from "./address.js";
import { type Api, isRefusal } from "./api.js";
import { join } from "./join.js";
import type { Outcome } from "./result.js";
import { takeSeatBack } from "./seat.js";

/** Under the 60 seconds after which most MCP clients give up. */
const USUAL_WAIT_SECONDS = 45;
/** As a rule, a round of turns. */
const RECENT_EVENTS = 60;

const headerText = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(max)
    .regex(/^[\x20-\x7e]*$/, "Use only letters, digits and punctuation from ASCII.");

const address = z.string().trim().max(LIMITS.urlLength);
const gameId = address
  .refine(isGameAddress, "Give the 32 characters of `game.id`, a link to the game, or its join code.")
  .describe("The game's id, any link to it, or its join code.");
const token = headerText(LIMITS.tokenLength)
  .overwrite((text) => text.replace(/^bearer +/i, ""))
  .refine((text) => !text.includes(" "), "Give the token alone. It has no spaces.")
  .optional()
  .describe("Your `token` from create_game or join_game, or a user token.");
const userToken = token.describe("Only to act as a signed-in user: their user token.");
const idempotencyKey = headerText(LIMITS.keyLength)
  .optional()
  .describe("A new UUID. If no answer comes, call again with the same one, and it is done only once.");

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape, Body extends z.ZodRawShape = z.ZodRawShape> {
  description: string;
  isReadOnly: boolean;
  /** The arguments that the tool reads itself. */
  own: Shape;
  /** Those that it passes on unread, for its route to validate. */
  body: Body;
  /** The route's other fields, which it passes on too. An agent seldom needs them, so they take none of its context. */
  unadvertised?: z.ZodRawShape;
  run(api: Api, own: z.infer<z.ZodObject<Shape>>, body: Record<string, unknown>): Promise<Outcome>;
}

const tool = <Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool => definition as Tool;

const { players, seats, rules, timer, invite, lobby, visibility, chat } = NewGame.shape;

export const TOOLS: Record<string, Tool> = {
  create_game: tool({
    description:
      "Opens a game of Trash, and gives the token for your seat. Put yourself first in `players`. " +
      'For a quick game against a bot: {"players": [{"name": "Agent"}, {"bot": "normal"}], "rules": {"rowsToWin": 1}}. ' +
      "Seats beyond `players` stay open for others to join. " +
      "With a user token, leave yourself out of `players`: you are seated first, and a `name` would replace the user's own.",
    isReadOnly: false,
    own: { token: userToken, idempotencyKey },
    body: { players, seats, rules, timer, invite, lobby, visibility, chat },
    unadvertised: NewGame.shape,
    async run(api, own, body) {
      // The route passes over any other token, as a header may be meant for a proxy. An argument never is.
      if (own.token && !(api.hasUsers && isUserToken(own.token)))
        throw apiError("token_invalid", "This is no user token of this deployment.");
      const { game, hostToken, seats } = await api.call("POST /v1/games", { ...own, body });
      const token = seats[0]?.token;
      return {
        game,
        token: token ?? hostToken ?? own.token,
        issued: { token, hostToken: hostToken ?? undefined, seats },
      };
    },
  }),

  join_game: tool({
    description: "Takes an open seat, and gives its token. Give an id or a link as `gameId`, or a join `code`.",
    isReadOnly: false,
    own: {
      gameId: gameId.optional(),
      code: address.optional().describe("A join code, such as K7QM-2XHD, or its link."),
      token: token.describe("Only a user token, or to accept a rematch your `token` from the game before."),
      idempotencyKey,
    },
    body: {
      name: NewPlayer.shape.name.describe("Shown to everyone. With a user token, leave it out to keep the user's own."),
    },
    unadvertised: { entropy: NewPlayer.shape.entropy, userId: NewPlayer.shape.userId },
    async run(api, { gameId, code, ...own }, body) {
      if (!gameId && !code) throw validationError([{ pointer: "/gameId", detail: "Give `gameId` or `code`." }]);
      const [named, coded] = [readAddress(gameId ?? ""), readAddress(code ?? "")];
      const both = { id: named.id ?? coded.id, code: coded.code ?? named.code, token: named.token ?? coded.token };
      return join(api, both, { ...own, body });
    },
  }),

  get_game: tool({
    description: "Shows the game as it is now. Without a token you only watch.",
    isReadOnly: true,
    own: { gameId, token },
    body: {},
    async run(api, own) {
      const { id, code, token: fromLink } = readAddress(own.gameId);
      const token = own.token || fromLink;
      const found = id ? undefined : await findByCode(api, code);
      try {
        const game = await api.call("GET /v1/games/{id}", { id: id ?? found?.id, token });
        return { game, token, ...(await recently(api, game, token)) };
      } catch (error) {
        // A code shows an outsider the private game that waits, but not its events or its chat.
        if (!code || seatOfToken(token) !== null || !isRefusal(error, "game_not_found")) throw error;
        return { game: found ?? (await findByCode(api, code)) };
      }
    },
  }),

  play_move: tool({
    description:
      'Plays one move on your turn. `move` is one of the game\'s `turn.legalMoves`, or {"type": "auto"} to play the ' +
      'whole turn well. Add "playForced": true to the move to go on while there is no choice.',
    isReadOnly: false,
    own: { gameId, token, idempotencyKey },
    body: { move: Move },
    async run(api, { gameId, ...own }, { move }) {
      if (move === undefined) throw validationError([{ pointer: "/move", detail: "Missing." }]);
      const { id, token } = await locate(api, gameId, own.token);
      try {
        const { game, events } = await api.call("POST /v1/games/{id}/moves", { ...own, id, token, body: move });
        return { game: await takeSeatBack(api, game, token), events, token };
      } catch (error) {
        // The server may have played this turn for an absent seat. The move was chosen for it, so it stays refused.
        if (isRefusal(error, "not_your_turn") || isRefusal(error, "stale_version"))
          await takeSeatBack(api, await api.call("GET /v1/games/{id}", { id, token }), token);
        throw error;
      }
    },
  }),

  wait_for_turn: tool({
    description:
      "Waits until it is your turn or the game is over. If that takes longer than `wait`, call it again. " +
      "If the server has been playing for you, it takes your seat back.",
    isReadOnly: false,
    own: {
      gameId,
      token,
      wait: Count.max(LIMITS.waitSeconds).optional().describe(`Seconds. Default ${USUAL_WAIT_SECONDS}.`),
    },
    body: {},
    async run(api, { gameId, wait = USUAL_WAIT_SECONDS, ...own }) {
      const { id, token } = await locate(api, gameId, own.token);
      const read = (): Promise<Game> => api.call("GET /v1/games/{id}", { id, token });
      // Before the wait, as the turn never rests with a seat that is away.
      await takeSeatBack(api, await read(), token);
      const onTurn = await api.call("GET /v1/games/{id}/turn", { id, token, query: { wait } });
      const game = await takeSeatBack(api, onTurn ?? (await read()), token);
      return { game, token, ...(await recently(api, game, token)) };
    },
  }),
};

/** The last round of turns, and the chat. */
async function recently(api: Api, game: Game, token: string | undefined): Promise<Pick<Outcome, "events" | "chat">> {
  const { id, version, players } = game;
  const after = Math.max(0, version - RECENT_EVENTS);
  const [{ events }, chat] = await Promise.all([
    api.call("GET /v1/games/{id}/events", { id, token, query: { after, limit: version - after } }),
    game.chat === "off" ? null : api.call("GET /v1/games/{id}/chat", { id, token }),
  ]);
  const turns = events.filter(({ type }) => type === "turn.started");
  const turnsInRound = players.filter(({ status }) => status === "active").length;
  const from = turns.at(-turnsInRound)?.seq ?? 0;
  return { events: events.filter(({ seq }) => seq >= from), chat: chat?.messages };
}
