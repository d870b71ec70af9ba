import { digest } from "../platform/hashing.js";
import { basePath } from "./address.js";
import { embedPage } from "./embed-page.js";
import type { Exchange } from "./env.js";
import { file } from "./files.js";
import { respond } from "./responses.js";

type Page = (exchange: Exchange) => Response | Promise<Response>;

/** Everything that is a file among the static assets, by the path it is served at. */
export const PAGES: Record<string, Page> = {
  "/": page((exchange) => file(exchange, "/index.html")),
  "/docs": page((exchange) => file(exchange, "/docs.html")),
  "/console": page((exchange) => file(exchange, "/console.html")),
  "/embed/:id": page(embedPage),
  "/embed.js": (exchange) => file(exchange, "/embed.js"),
  "/client.js": (exchange) => file(exchange, "/client.js"),
  "/openapi.json": contract,
  "/assets/:name": (exchange) => file(exchange, `/assets/${encodeURIComponent(exchange.req.param("name") ?? "")}`),
};

/** A page's own addresses are relative, so it must be asked for with the slash that it expects. */
function page(serve: Page): Page {
  return (exchange) => {
    const { pathname, search } = new URL(exchange.req.url);
    const isHome = exchange.req.path === "/";
    if (pathname.endsWith("/") === isHome) return serve(exchange);
    const name = pathname.split("/").findLast(Boolean);
    return respond({ status: 308, body: null }, { location: (isHome ? `./${name}/` : `../${name}`) + search });
  };
}

function contract(exchange: Exchange): Promise<Response> {
  const url = basePath(exchange);
  const apply = async (served: Response): Promise<Response> =>
    new Response(
      (await served.text()).replace('"url": "/"', () => `"url": ${JSON.stringify(url)}`),
      served,
    );
  return file(exchange, "/openapi.json", url ? { adapt: { mark: digest(url), apply } } : {});
}
