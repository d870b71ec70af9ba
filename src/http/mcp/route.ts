import { isObject } from "../../contract/is-object.js";
import { codeDirectoryName } from "../../objects/calls.js";
import { apiError } from "../../platform/api-error.js";
import { callWithRetry } from "../../platform/calls.js";
import { parseJsonBytes } from "../../platform/input/json.js";
import { settingsOf } from "../../platform/settings.js";
import { baseUrl, mounts } from "../address.js";
import { readBody } from "../body.js";
import { findKey } from "../credentials.js";
import type { Context } from "../env.js";
import { enforceRateLimit } from "../rate-limit.js";
import { COMMON_HEADERS } from "../responses.js";

/** `POST /mcp`. `fetchRoute` gives a request to our own routes, so each tool has the access and limits of its route. */
export async function mcp(
  context: Context,
  fetchRoute: (request: Request) => Response | Promise<Response>,
): Promise<Response> {
  const { env, req } = context;
  await enforceRateLimit(req.raw, env, findKey(req.raw, settingsOf(env)) !== undefined, "request");
  const message = parseJsonBytes(await readBody(req.raw));
  // A batch would be many tool calls for the price of one request.
  if (!isObject(message)) throw apiError("invalid_request", "Send one JSON-RPC message, as an object.");

  // The library builds hundreds of schemas as it loads, which no other route should wait for.
  const { answer } = await import("./server.js");
  const mount = mounts.get(req.raw);
  const response = await answer(req.raw, message, {
    baseUrl: baseUrl(context),
    hasUsers: settingsOf(env).apps.size > 0,
    gameOfCode: (code) => callWithRetry(env.DIRECTORIES, codeDirectoryName(code), (codes) => codes.gameOfCode(code)),
    prefix: mount?.prefix ?? "",
    fetchRoute(request) {
      // So that the links in a route's reply have the prefix.
      if (mount) mounts.set(request, mount);
      return fetchRoute(request);
    },
  });
  return new Response(response.body, {
    status: response.status,
    headers: { ...COMMON_HEADERS, ...Object.fromEntries(response.headers) },
  });
}
