export interface GameAddress {
  server: string;
  gameId: string;
  token: string | undefined;
}

/** Reads any URL that names a game: one of its API routes, its embed page or an invitation. */
export function gameAddress(text: string): GameAddress | null {
  const [, server, gameId] = /^(https?:\/\/.+?)\/(?:v1\/games|embed)\/([0-9a-f]{32})\b/i.exec(text) ?? [];
  return server && gameId ? { server, gameId, token: /#token=(\w+)/.exec(text)?.[1] } : null;
}
