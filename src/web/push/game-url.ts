// The address that a tap on a notification opens: this page, with the game named in it.

import { LIMITS } from "../../contract/limits.js";
import { GAME_ID } from "../../contract/vocabulary.js";
import type { ElementConfig } from "../element/config.js";

const PARAMETER = "trash-game";
const PLACEHOLDER = "{gameId}";

/** Undefined if the page's address is too long for the server. */
export function gameUrlFor({ gameId, code, token }: ElementConfig): string | undefined {
  const { origin, pathname, search, hash } = location;
  const isForOneGame = (pair: string): boolean =>
    pair.startsWith(`${PARAMETER}=`) || [code, token].some((secret) => secret && pair.includes(secret));
  const query = search
    .slice(1)
    .split("&")
    .filter((pair) => pair && !isForOneGame(pair));
  // Any other fragment is an anchor, or may hold a token.
  const route = /^#[!/]/.test(hash) && !isForOneGame(hash) ? hash : "";
  const addressWith = (pairs: string[]): string =>
    `${origin}${pathname}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}${route}`;
  const url =
    gameId && addressWith(query).includes(gameId)
      ? addressWith(query).replaceAll(gameId, PLACEHOLDER)
      : addressWith([...query, `${PARAMETER}=${PLACEHOLDER}`]);
  return url.length <= LIMITS.gameUrlLength ? url : undefined;
}

/** The game that a tap has led to. It is taken out of the address, so that a reload stays wherever the visitor goes next. */
export function takeTappedGame(): string | null {
  const url = new URL(location.href);
  const gameId = url.searchParams.get(PARAMETER) ?? "";
  if (!GAME_ID.test(gameId)) return null;
  url.search = url.search.replace(new RegExp(`[?&]${PARAMETER}=${gameId}$|${PARAMETER}=${gameId}&`), "");
  history.replaceState(history.state, "", url);
  return gameId;
}
