import { readClaims } from "../../client/token-claims.js";
import { baseOf } from "../../client/transport.js";
import { LOBBY_NAME } from "../../contract/vocabulary.js";
import type { TrashElement } from "./host.js";

/** What the page says of an element. The app starts afresh when any of this changes. */
export interface ElementConfig {
  api: string;
  gameId: string | null;
  /** A seat's, the host's or the watch token. */
  token: string | null;
  /** A join code, as the page gives it. */
  code: string | null;
  /** It is the shared screen of a room. */
  isSharedScreen: boolean;
  lobby: string | null;
  /** The app whose guest the visitor is, or the issuer of their user token. */
  app: string | null;
  /** `<issuer>/<user's id>`. Null for a guest. */
  user: string | null;
  /** The browser's Back button leads to the start screen. */
  history: boolean;
  /** What the page's author has got wrong. */
  mistakes: string[];
}

/** Frameworks set a property to null, undefined or an empty text alike. */
export function textOf(value: unknown): string | null {
  return String(value ?? "").trim() || null;
}

/** `<issuer>/<user's id>`, or null if the token names no user. */
export function userOf(token: string | null): string | null {
  // Reading no token would throw and catch, on the way to the start screen.
  if (!token) return null;
  const { iss, sub } = readClaims(token);
  return typeof iss === "string" && sub !== undefined ? `${iss}/${sub}` : null;
}

/** `userToken` is the token itself, also where the page gives a function. */
export function readConfig(element: TrashElement, defaultApi: string, userToken: string | null): ElementConfig {
  const mistakes: string[] = [];
  const named = (attribute: "lobby" | "app"): string | null => {
    const name = textOf(element[attribute])?.toLowerCase() ?? null;
    if (name === null || LOBBY_NAME.test(name)) return name;
    mistakes.push(`${attribute}="${element[attribute]}" must be 1 to 64 of a-z, 0-9 and the hyphen.`);
    return null;
  };
  const user = userOf(userToken);
  if (userToken && !user) mistakes.push("user-token must be a JWT with iss and sub.");
  return {
    api: baseOf(new URL(textOf(element.api) ?? defaultApi, document.baseURI)),
    gameId: textOf(element.gameId)?.toLowerCase() ?? null,
    token: textOf(element.token) ?? textOf(element.watchToken),
    code: textOf(element.code),
    isSharedScreen: textOf(element.view)?.toLowerCase() === "screen",
    lobby: named("lobby"),
    app: user ? (readClaims(userToken as string).iss as string) : named("app"),
    user,
    history: element.history !== null && String(element.history) !== "false",
    mistakes,
  };
}
