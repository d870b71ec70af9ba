import { Hono } from "hono";
import { expect, it, onTestFinished, vi } from "vitest";
import { OPERATIONS } from "../../src/contract/operations/index.js";
import { handle } from "../../src/http/handlers.js";

// The Worker's own code, with no object bound: a request that went to a game would fail.
const app = new Hono().get("/v1/things/:id", (context) => handle("listApps", context));
app.onError((error, context) => context.text(error.fault?.code ?? error.message));
const KEY = `app_${"k".repeat(32)}`;
const env = { RATE_LIMITS: "off", APPS: { site: { keys: [KEY] } } };

it("does not take the {id} of an operation with another target for a game's", async () => {
  const route = vi.spyOn(OPERATIONS.listApps, "route", "get").mockReturnValue("GET /v1/things/{id}");
  onTestFinished(() => route.mockRestore());
  const send = async (headers) => (await app.request("/v1/things/7", { headers }, env)).text();
  expect(await send({})).toBe("api_key_invalid");
  expect(JSON.parse(await send({ "x-api-key": KEY })).apps).toEqual([
    { id: "site", feedEvents: [], hasWebhook: false },
  ]);
});
