import type { PartOf } from "../contract/inputs.js";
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
    return this.#transport.call("createGame", { ...options, body });
  }

  findMatch(lobby: string, body: Api.MatchRequest, options?: CallOptions): Promise<Api.Matched> {
    return this.#transport.call("findMatch", { ...options, path: { lobby }, body });
  }

  listLobbyGames(
    lobby: string,
    query: PartOf<"listLobbyGames", "query"> = {},
    options?: CallOptions,
  ): Promise<Api.GamePage> {
    return this.#transport.call("listLobbyGames", { ...options, path: { lobby }, query });
  }

  getHealth(options?: CallOptions): Promise<Api.Health> {
    return this.#transport.call("getHealth", { ...options });
  }

  getOEmbed(query: PartOf<"getOEmbed", "query">, options?: CallOptions): Promise<Api.OEmbed> {
    return this.#transport.call("getOEmbed", { ...options, query });
  }
}
