// `trash-api/worker`: the API for a Worker of someone's own. types/worker.d.ts has its public types.

import files from "bundled:files";
import { Hono } from "hono";
import { mounts } from "./http/address.js";
import { app } from "./http/app.js";
import type { Env } from "./http/env.js";
import { respondWithProblem } from "./http/responses.js";
import { report } from "./platform/log.js";

export { DirectoryObject, GameObject, LobbyObject, UserObject } from "./index.js";

const BINDINGS = ["GAMES", "LOBBIES", "USERS", "DIRECTORIES", "NEW_GAME_LIMIT", "REQUEST_LIMIT"] as const;

function file(path: string): Response {
  const found = files[path];
  if (!found) return new Response(null, { status: 404 });
  const body = found.base64 ? Uint8Array.from(atob(found.body), (byte) => byte.charCodeAt(0)) : found.body;
  return new Response(body, { headers: found.headers });
}

/** One route hands everything on, so that none of our middleware touches the other routes of that Worker. */
export const trash = new Hono<{ Bindings: Env }>().all("/*", ({ req, env }) => {
  const missing = BINDINGS.filter((name) => !env[name]);
  if (missing.length > 0) {
    const detail = `This Worker lacks the bindings ${missing.join(", ")}. Add them to its Wrangler configuration.`;
    return respondWithProblem(report({ code: "internal_error", detail, cause: detail }, { during: "mounting" }));
  }
  // `hono/route` would not know a request that another copy of Hono has made.
  const depth = req.routePath.split("/").length - 1;
  mounts.set(req.raw, { prefix: new URL(req.url).pathname.split("/").slice(0, depth).join("/"), file });
  return app.fetch(req.raw, env);
});
