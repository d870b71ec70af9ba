import { baseOf } from "../client/transport.js";
import { LOBBY_NAME } from "../contract/vocabulary.js";
import { claimsOf } from "../platform/claims.js";
import { digest } from "../platform/hashing.js";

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
  /** The same without the page's query. */
  shortName: string;
  /** What the page's author has got wrong. */
  mistakes: string[];
}

type Attributes = HTMLElement & Record<"api" | "gameId" | "token" | "lobby" | "app" | "userToken", string | null>;

const given = (text: string | null): string | null => text?.trim() || null;

export function userOfToken(token: string | null): string | null {
  const { iss, sub } = claimsOf(given(token) ?? "");
  return typeof iss === "string" && sub !== undefined ? `${iss}/${sub}` : null;
}

/** Parameters that say how a visitor came to a page, and not which page it is. */
const TRACKING =
  /^(utm_|mc_|mtm_|pk_|_ga|_hs|hsa_)|clid$|^(_gl|gbraid|wbraid|gad_source|srsltid|igshid|mkt_tok|ref|ref_src)$/i;

/** Hashed, as a query may hold a secret of the page's. */
function queryMark(): string {
  const query = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => !TRACKING.test(name)));
  query.sort();
  return String(query) && `?${digest(String(query))}`;
}

export function placementOf(element: Attributes, usualApi: string): Placement {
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
    api: baseOf(new URL(api ?? usualApi, document.baseURI)),
    gameId: given(element.gameId),
    token: given(element.token),
    lobby: named("lobby"),
    app: userId?.split("/")[0] ?? named("app"),
    user: userId ? { id: userId, token: () => given(element.userToken) ?? "" } : null,
    name: `${location.pathname}${queryMark()}#${element.id || index}`,
    shortName: `${location.pathname}#${element.id || index}`,
    mistakes,
  };
}
