import { randomUUID } from "node:crypto";
import type { CreatedGame, Game, Move, NewGame } from "../src/contract/types.js";
import { normalMove } from "../src/engine/index.js";
import { signUserToken } from "../src/platform/jwt.js";
import { APPS } from "./servers.js";
import { bearer, connect, http, type Line, newKey } from "./wire.js";

export const people = (count: number): NewGame["players"] =>
  Array.from({ length: count }, (_, seat) => ({ name: `P${seat}` }));

/** Gives a token for a user of the app `small`. */
export type Signer = (userId: string) => Promise<string>;

const [APP_KEY = ""] = APPS.small.keys;
const signForLong: Signer = (userId) => signUserToken({ app: "small", key: APP_KEY, userId, expiresIn: 300 * 86_400 });

/** A game on our server, played by normal play. */
export class OurGame {
  game: Game;
  readonly url: string;

  private constructor(
    readonly base: string,
    readonly created: CreatedGame,
    private readonly tokens = created.seats.map(({ token }) => token),
  ) {
    this.game = created.game;
    this.url = `${base}/v1/games/${created.game.id}`;
  }

  static async create(base: string, request: NewGame = {}): Promise<OurGame> {
    const reply = await http(`${base}/v1/games`, { players: people(2), ...request }, newKey());
    return new OurGame(base, JSON.parse(reply));
  }

  /** For two new users of an app, who play by their user tokens. */
  static async createForUsers(base: string, request: NewGame = {}, sign = signForLong): Promise<OurGame> {
    const players = [0, 1].map(() => ({ userId: randomUUID() }));
    const headers = { "x-api-key": APP_KEY, ...newKey() };
    const created = JSON.parse(await http(`${base}/v1/games`, { players, ...request }, headers));
    const tokens = players.map(({ userId }) => sign(userId));
    return new OurGame(base, created, await Promise.all(tokens));
  }

  /** For a game of users. */
  async renewToken(seat: number, sign = signForLong): Promise<void> {
    this.tokens[seat] = await sign(this.game.players[seat]?.userId as string);
  }

  auth(seat: number): Record<string, string> {
    return bearer(this.tokens[seat]);
  }

  /** A lean socket that hears updates only. */
  listen(seat?: number): Promise<Line> {
    const wanted = (text: string): boolean => {
      if (text.startsWith('{"type":"error"')) throw new Error(text);
      return text.startsWith('{"type":"update"');
    };
    return connect(`${this.url}/socket?lean=true`, wanted, seat === undefined ? {} : this.auth(seat));
  }

  /** A held poll, answered at this seat's turn or the end. */
  awaitTurn(seat: number): Promise<string> {
    return http(`${this.url}/turn?wait=55`, undefined, this.auth(seat));
  }

  /** One move over HTTP, with a key as the client would send. */
  async move(options: Partial<Move> = {}): Promise<void> {
    const { seat, legalMoves } = this.game.turn as NonNullable<Game["turn"]>;
    const move = options.type ? options : { ...normalMove(legalMoves), ...options };
    const reply = await http(`${this.url}/moves`, move, { ...this.auth(seat), ...newKey() });
    this.game = JSON.parse(reply).game;
  }

  async playUntil(version: number, options?: Partial<Move>): Promise<void> {
    while (this.game.turn && this.game.version < version) await this.move(options);
  }

  /** Only on the probe's server. */
  async probe<Result>(method: string): Promise<Result> {
    return JSON.parse(await http(`${this.base}/probe/${this.game.id}/${method}`));
  }
}
