export interface Route {
  method: "GET" | "POST" | "DELETE";
  path: string;
  /** Whose token it takes. Absent: anyone may call it. */
  access?: "seat" | "host" | "seat or host";
  /** It takes an Idempotency-Key; as a `password` where the key alone fetches a token again. */
  key?: "plain" | "password";
  needsApiKey?: true;
  /** It counts against the limit on new games. */
  makesGame?: true;
}

const GAME = "/v1/games/{id}";
const WEBHOOK = `${GAME}/webhooks/{webhookId}`;
const OPENS_GAME = { method: "POST", key: "password", needsApiKey: true, makesGame: true } as const;

const routes = {
  createGame: { ...OPENS_GAME, path: "/v1/games" },
  getGame: { method: "GET", path: GAME },
  deleteGame: { method: "DELETE", path: GAME, access: "host" },
  startGame: { method: "POST", path: `${GAME}/start`, access: "host", key: "plain" },
  cancelGame: { method: "POST", path: `${GAME}/cancel`, access: "host", key: "plain" },
  rematchGame: { method: "POST", path: `${GAME}/rematch`, access: "seat or host", key: "plain", makesGame: true },
  exportGame: { method: "GET", path: `${GAME}/export` },
  joinGame: { method: "POST", path: `${GAME}/players`, key: "password" },
  removePlayer: { method: "DELETE", path: `${GAME}/players/{seat}`, access: "seat or host", key: "plain" },
  replaceToken: { method: "POST", path: `${GAME}/players/{seat}/token`, access: "seat or host", key: "plain" },
  playMove: { method: "POST", path: `${GAME}/moves`, access: "seat", key: "plain" },
  listEvents: { method: "GET", path: `${GAME}/events` },
  getTurn: { method: "GET", path: `${GAME}/turn`, access: "seat" },
  streamEvents: { method: "GET", path: `${GAME}/stream` },
  openSocket: { method: "GET", path: `${GAME}/socket` },
  addWebhook: { method: "POST", path: `${GAME}/webhooks`, access: "seat or host", key: "plain" },
  listWebhooks: { method: "GET", path: `${GAME}/webhooks`, access: "seat or host" },
  getWebhook: { method: "GET", path: WEBHOOK, access: "seat or host" },
  removeWebhook: { method: "DELETE", path: WEBHOOK, access: "seat or host" },
  retryWebhook: { method: "POST", path: `${WEBHOOK}/retry`, access: "seat or host", key: "plain" },
  listLobbyGames: { method: "GET", path: "/v1/lobbies/{lobby}/games" },
  findMatch: { ...OPENS_GAME, path: "/v1/lobbies/{lobby}/match" },
  getHealth: { method: "GET", path: "/v1/health" },
  getOEmbed: { method: "GET", path: "/oembed" },
} satisfies Record<string, Route>;

export type OperationId = keyof typeof routes;

/** Every operation. The router, the client and the OpenAPI document all read this table. */
export const ROUTES: Record<OperationId, Route> = routes;
