import { baseOf } from "../client/transport.js";
import { LOBBY_NAME } from "../contract/vocabulary.js";
import { claimsOf } from "../platform/claims.js";

/** What the page says of an element. */
export interface Placement {
  api: string;
  gameId: string | null;
  token: string | null;
  lobby: string | null;
  /** The app whose user or guest the visitor is. */
  app: string | null;
  /** Null for a guest. */
  user: { id: string; token(): string } | null;
  /** Tells this element from every other on the site. */
  name: string;
  /** What the page's author has got wrong. */
  mistakes: string[];
}

type Attributes = HTMLElement & Record<"api" | "gameId" | "token" | "lobby" | "app" | "userToken", string | null>;

const given = (text: string | null): string | null => text?.trim() || null;

export function userOfToken(token: string | null): string | null {
  const { iss, sub } = claimsOf(given(token) ?? "");
  return typeof iss === "string" && sub !== undefined ? `${iss}/${sub}` : null;
}

export function placementOf(element: Attributes): Placement {
  const mistakes: string[] = [];
  const named = (attribute: "lobby" | "app"): string | null => {
    const name = given(element[attribute])?.toLowerCase() ?? null;
    if (name === null || LOBBY_NAME.test(name)) return name;
    mistakes.push(`${attribute}="${element[attribute]}" must be 1 to 64 of a-z, 0-9 and the hyphen.`);
    return null;
  };
  const [api, userId] = [given(element.api), userOfToken(element.userToken)];
  if (given(element.userToken) && !userId) mistakes.push("user-token must be a JWT with iss and sub.");
  const index = [...document.querySelectorAll("trash-game")].indexOf(element);
  return {
    api: baseOf(api ? new URL(api, document.baseURI) : new URL(".", import.meta.url)),
    gameId: given(element.gameId),
    token: given(element.token),
    lobby: named("lobby"),
    app: userId?.split("/")[0] ?? named("app"),
    user: userId ? { id: userId, token: () => given(element.userToken) ?? "" } : null,
    name: `${location.pathname}#${element.id || index}`,
    mistakes,
  };
}
