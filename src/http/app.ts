import { Hono } from "hono";
import { cors } from "hono/cors";
import { methodNotAllowed } from "hono/method-not-allowed";
import { routePath } from "hono/route";
import { OPERATION_IDS, OPERATIONS } from "../contract/operations/index.js";
import { splitRoute } from "../contract/route.js";
import type { Fault } from "../contract/types.js";
import { report } from "../platform/log.js";
import { faultOf } from "../platform/refusal.js";
import { ownPath } from "./address.js";
import { discardBody } from "./body.js";
import type { Env, Exchange } from "./env.js";
import { noSuchRoute } from "./files.js";
import { handle } from "./handlers.js";
import { PAGES } from "./pages.js";
import { respondWithProblem } from "./responses.js";

export const app = new Hono<{ Bindings: Env }>({ getPath: ownPath });

for (const [path, page] of Object.entries(PAGES)) app.get(path, page);
for (const op of OPERATION_IDS) {
  const { method, path } = splitRoute(OPERATIONS[op].route);
  app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), (exchange) => handle(op, exchange));
}

// No request carries cookies, so any origin may send any header. A preflight succeeds on every path, so that a
// browser can read the 404 that follows it. Middleware comes after the routes, which thus never pay for it.
app.use(cors({ allowMethods: ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"], maxAge: 86_400 }));
app.use(async (exchange, next) => {
  await next();
  if (exchange.res.status === 404) exchange.res = await fail(exchange, faultOf(noSuchRoute()));
});
app.use(
  methodNotAllowed({
    app,
    onMethodNotAllowed: (exchange, methods) => {
      const allow = [...methods, "OPTIONS"].join(", ");
      return fail(exchange, { code: "method_not_allowed", detail: `Use one of: ${allow}.` }, { allow });
    },
  }),
);
app.onError((error, exchange) => fail(exchange, faultOf(error)));

async function fail(exchange: Exchange, fault: Fault, headers: Record<string, string> = {}): Promise<Response> {
  const { raw, path } = exchange.req;
  const gameId = /^\/v1\/games\/([0-9a-f]{32})\b/.exec(path)?.[1];
  if (!(await discardBody(raw))) headers.connection = "close";
  if (fault.retryAfter) headers["retry-after"] = String(fault.retryAfter);
  return respondWithProblem(report(fault, { during: `${raw.method} ${routePath(exchange)}`, gameId }), headers);
}
