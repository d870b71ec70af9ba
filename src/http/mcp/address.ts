// Which game an agent means. It passes on whatever it was handed: an id, a join code or any of our links.

import { readCode } from "../../contract/join-code.js";
import type { Game } from "../../contract/types.js";
import { ApiError, CODE_NOT_FOUND } from "../../platform/api-error.js";
import type { Api } from "./api.js";

export interface Address {
  id?: string;
  code?: string;
  /** From a link's fragment. */
  token?: string;
}

/** The link's host is not read, as an app's `gameUrl` is on its own site. The game is always sought here. */
export function readAddress(text: string): Address {
  const inLink = /\/j\/([\w-]+)\/?(?:[?#]|$)/i.exec(text) ?? /[?&]code=([\w-]+)/.exec(text);
  return {
    id: /\b[0-9a-f]{32}\b/.exec(text.toLowerCase())?.[0],
    code: readCode(inLink?.[1] ?? text) ?? undefined,
    token: /#(?:[^#]*&)?token=([\w.-]+)/.exec(text)?.[1],
  };
}

export function isGameAddress(text: string): boolean {
  const { id, code } = readAddress(text);
  return id !== undefined || code !== undefined;
}

export const isWatchToken = (token: string | undefined): boolean => token?.startsWith("watch_") === true;

export async function findByCode(api: Api, code: string | undefined): Promise<Game> {
  if (code === undefined) throw new ApiError(CODE_NOT_FOUND);
  return (await api.call("GET /v1/codes/{code}", { id: code })).game;
}

/** The game to play in and the token to play with. A token that only watches gives way to the client's own. */
export async function locate(
  api: Api,
  gameId: string,
  given: string | undefined,
): Promise<{ id: string; token?: string }> {
  const { id, code, token } = readAddress(gameId);
  const fromLink = isWatchToken(token) && api.headerToken ? undefined : token;
  return { id: id ?? (await findByCode(api, code)).id, token: given || fromLink };
}
