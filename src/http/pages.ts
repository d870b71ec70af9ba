import { GAME_ID } from "../contract/vocabulary.js";
import { refuse } from "../platform/refusal.js";
import type { Exchange } from "./env.js";
import { COMMON_HEADERS, isFresh, respond } from "./responses.js";

type Page = (exchange: Exchange) => Promise<Response>;

/** Everything that is a file among the static assets, by the path it is served at. */
export const PAGES: Record<string, Page> = {
  "/": (exchange) => file(exchange, "/index.html"),
  "/docs": (exchange) => file(exchange, "/docs.html"),
  "/console": (exchange) => file(exchange, "/console.html"),
  "/embed/:id": embedPage,
  "/embed.js": (exchange) => file(exchange, "/embed.js"),
  "/client.js": (exchange) => file(exchange, "/client.js"),
  "/openapi.json": (exchange) => file(exchange, "/openapi.json"),
  "/assets/:name": (exchange) => file(exchange, `/assets/${encodeURIComponent(exchange.req.param("name") ?? "")}`),
};

export function noSuchRoute(): Error {
  return refuse("route_not_found", "Nothing is at this path. The routes are listed at /docs and in /openapi.json.");
}

async function file({ env, req }: Exchange, path: string, frameAncestors = "'none'"): Promise<Response> {
  const url = new URL(path, req.url);
  const asset = await env.ASSETS.fetch(url);
  if (!asset.ok) throw noSuchRoute();
  const etag = asset.headers.get("etag") ?? "";
  const headers = {
    etag,
    "cache-control": "public, no-cache",
    "content-security-policy": policy(url, frameAncestors),
    "referrer-policy": "no-referrer",
  };
  if (isFresh(req.raw, etag)) {
    await asset.body?.cancel();
    return respond({ status: 304, body: null }, headers);
  }
  const type = asset.headers.get("content-type") ?? "application/octet-stream";
  return new Response(asset.body, { headers: { ...COMMON_HEADERS, ...headers, "content-type": type } });
}

/** Older Safari does not count a WebSocket to the page's own host as 'self'. */
function policy({ host }: URL, frameAncestors: string): string {
  const sockets = /^[\w.-]+(:\d+)?$/.test(host) ? ` ws://${host} wss://${host}` : "";
  return (
    `default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'${sockets}; ` +
    `base-uri 'none'; form-action 'none'; frame-ancestors ${frameAncestors}`
  );
}

/** The page is the same for every game, and says in words when its game is not there. */
async function embedPage(exchange: Exchange): Promise<Response> {
  const page = await file(exchange, "/embed.html", "*");
  const id = exchange.req.param("id") ?? "";
  if (!page.ok || !GAME_ID.test(id)) return page;
  const { origin } = new URL(exchange.req.url);
  const discovery = `${origin}/oembed?url=${encodeURIComponent(`${origin}/embed/${id}`)}`;
  page.headers.set("link", `<${discovery}>; rel="alternate"; type="application/json+oembed"`);
  return new HTMLRewriter()
    .on('link[type="application/json+oembed"]', { element: (link) => void link.setAttribute("href", discovery) })
    .transform(page);
}
