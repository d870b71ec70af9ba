import type { OperationId, PartOf } from "../contract/operations/index.js";
import type * as Api from "../contract/types.js";
import { GameClient } from "./game-client.js";
import { type CallOptions, type ClientOptions, Transport } from "./transport.js";

/** A deployment of Trash API. Each method is named after its operation in the contract. */
export class TrashClient {
  readonly #transport: Transport;

  constructor(baseUrl: string | URL, options: ClientOptions = {}) {
    this.#transport = new Transport(baseUrl, options);
  }

  /** A game to act on with a seat's token or the host's, or to watch with none. It makes no request. */
  game(id: string, token?: string | null): GameClient {
    return new GameClient(this.#transport, id, token);
  }

  createGame(body: Api.NewGame = {}, options?: CallOptions): Promise<Api.CreatedGame> {
    return this.#transport.call("POST /v1/games", { ...options, body });
  }

  findMatch(lobby: string, body: Api.MatchRequest, options?: CallOptions): Promise<Api.Matched> {
    return this.#transport.call("POST /v1/lobbies/{lobby}/match", { ...options, path: { lobby }, body });
  }

  listLobbyGames(
    lobby: string,
    query: PartOf<"listLobbyGames", "query"> = {},
    options?: CallOptions,
  ): Promise<Api.GamePage> {
    return this.#transport.call("GET /v1/lobbies/{lobby}/games", { ...options, path: { lobby }, query });
  }

  getHealth(options?: CallOptions): Promise<Api.Health> {
    return this.#transport.call("GET /v1/health", { ...options });
  }

  getOEmbed(query: PartOf<"getOEmbed", "query">, options?: CallOptions): Promise<Api.OEmbed> {
    return this.#transport.call("GET /oembed", { ...options, query });
  }
}

/** Fails to compile, naming the operation, when one has no method. */
type None<Missing extends never> = Missing;
export type OperationsWithoutMethod = None<Exclude<OperationId, keyof TrashClient | keyof GameClient>>;
