import { Hono } from "hono";
import { cors } from "hono/cors";
import { methodNotAllowed } from "hono/method-not-allowed";
import { routePath } from "hono/route";
import { OPERATION_IDS, OPERATIONS } from "../contract/operations/index.js";
import { splitRoute } from "../contract/route.js";
import type { Fault } from "../contract/types.js";
import { toFault } from "../platform/api-error.js";
import { logFault } from "../platform/log.js";
import { ownPath } from "./address.js";
import { discardBody } from "./body.js";
import type { Context, Env } from "./env.js";
import { noSuchRoute } from "./files.js";
import { handle } from "./handlers.js";
import { llmsTxt } from "./llms-txt.js";
import { mcp } from "./mcp/route.js";
import { PAGES } from "./pages.js";
import { respondWithProblem } from "./responses.js";

export const app = new Hono<{ Bindings: Env }>({ getPath: ownPath });

for (const [path, page] of Object.entries(PAGES)) app.get(path, page);
for (const op of OPERATION_IDS) {
  const { method, path } = splitRoute(OPERATIONS[op].route);
  app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), (context) => handle(op, context));
}
app.get("/llms.txt", llmsTxt);
app.post("/mcp", (context): Promise<Response> => mcp(context, (request) => app.fetch(request, context.env)));

// No request carries cookies, so any origin may send any header. A preflight succeeds on every path, so that a
// browser can read the 404 that follows it. Middleware comes after the routes, which thus never pay for it.
app.use(cors({ allowMethods: ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"], maxAge: 86_400 }));
app.use(async (context, next) => {
  await next();
  if (context.res.status === 404) context.res = await fail(context, toFault(noSuchRoute()));
});
app.use(
  methodNotAllowed({
    app,
    onMethodNotAllowed: (context, methods) => {
      const allow = [...methods, "OPTIONS"].join(", ");
      return fail(context, { code: "method_not_allowed", detail: `Use one of: ${allow}.` }, { allow });
    },
  }),
);
app.onError((error, context) => fail(context, toFault(error)));

async function fail(context: Context, fault: Fault, headers: Record<string, string> = {}): Promise<Response> {
  const { raw, path } = context.req;
  const gameId = /^\/v1\/games\/([0-9a-f]{32})\b/.exec(path)?.[1];
  if (!(await discardBody(raw))) headers.connection = "close";
  if (fault.retryAfter) headers["retry-after"] = String(fault.retryAfter);
  return respondWithProblem(logFault(fault, { during: `${raw.method} ${routePath(context)}`, gameId }), headers);
}
