import { digest } from "../platform/hashing.js";
import { basePath } from "./address.js";
import { embedPage, joinPage } from "./embed-page.js";
import type { Context } from "./env.js";
import { serveAsset } from "./files.js";
import { respond } from "./responses.js";

type Page = (context: Context) => Response | Promise<Response>;

/** Everything that is a file among the static assets, by the path it is served at. */
export const PAGES: Record<string, Page> = {
  "/": page((context) => serveAsset(context, "/index.html")),
  "/developers": page((context) => serveAsset(context, "/developers.html")),
  "/docs": page((context) => serveAsset(context, "/docs.html")),
  "/console": page((context) => serveAsset(context, "/console.html")),
  "/embed/:id": page(embedPage),
  "/j/:code": page(joinPage),
  // People type these.
  "/J/:code": page(joinPage),
  "/j": (context) => respond({ status: 302, body: null }, { location: `${basePath(context)}/` }),
  "/embed.js": (context) => serveAsset(context, "/embed.js"),
  "/client.js": (context) => serveAsset(context, "/client.js"),
  "/push-worker.js": (context) => serveAsset(context, "/push-worker.js"),
  "/openapi.json": (context) => contract(context, "/openapi.json"),
  "/openapi-3.0.json": (context) => contract(context, "/openapi-3.0.json"),
  "/assets/:name": (context) => serveAsset(context, `/assets/${encodeURIComponent(context.req.param("name") ?? "")}`),
};

/** A page's own addresses are relative, so it must be asked for with the slash that it expects. */
function page(serve: Page): Page {
  return (context) => {
    const { pathname, search } = new URL(context.req.url);
    const isHome = context.req.path === "/";
    if (pathname.endsWith("/") === isHome) return serve(context);
    const name = pathname.split("/").findLast(Boolean);
    return respond({ status: 308, body: null }, { location: (isHome ? `./${name}/` : `../${name}`) + search });
  };
}

function contract(context: Context, path: string): Promise<Response> {
  const url = basePath(context);
  const apply = async (served: Response): Promise<Response> =>
    new Response(
      (await served.text()).replace('"url": "/"', () => `"url": ${JSON.stringify(url)}`),
      served,
    );
  return serveAsset(context, path, url ? { adapt: { variant: digest(url), apply } } : {});
}
