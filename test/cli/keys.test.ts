import { createECDH } from "node:crypto";
import { expect, it } from "vitest";
import { CLI, run } from "../support/process.js";
import { startCommand } from "../support/server.js";

const keys = (...args) => run(process.execPath, [CLI, "keys", ...args]);

async function allKeys() {
  const lines = (await keys()).stdout.trimEnd().split("\n");
  return Object.fromEntries(lines.map((line) => line.split(/ +/)).map(([kind, _setting, key]) => [kind, key]));
}

it("prints a key of every kind, and a server takes them", async () => {
  const { app, admin, api, webhook, vapid } = await allKeys();
  const server = await startCommand({
    APPS: JSON.stringify({ site: { keys: [app], webhook: { url: "http://127.0.0.1:1/", secret: webhook } } }),
    ADMIN_KEY: admin,
    API_KEYS: api,
    VAPID_KEY: vapid,
    VAPID_SUBJECT: "mailto:ops@example.com",
  });
  const send = (method, path, key) => server.call(method, path, { headers: { "x-api-key": key } });
  expect((await send("GET", "/v1/apps", app)).body).toMatchObject({ apps: [{ id: "site" }], admin: false });
  expect((await send("GET", "/v1/apps", admin)).body.admin).toBe(true);
  expect((await send("POST", "/v1/games", api)).status).toBe(201);
  const curve = createECDH("prime256v1");
  curve.setPrivateKey(vapid, "base64url");
  expect((await server.call("GET", "/v1/health")).body.pushKey).toBe(curve.getPublicKey("base64url"));
});

it("never prints the same key twice", async () => {
  const runs = await Promise.all([allKeys(), allKeys()]);
  expect(new Set(runs.flatMap(Object.values)).size).toBe(10);
});

it.each([
  ["app", /^app_[0-9a-f]{48}\n$/],
  ["admin", /^admin_[0-9a-f]{48}\n$/],
  ["api", /^[0-9a-f]{48}\n$/],
  ["webhook", /^whsec_[A-Za-z0-9+/]{32}\n$/],
  ["VAPID", /^[\w-]{43}\n$/],
])("prints nothing but the key for `keys %s`", async (kind, pattern) => {
  expect(await keys(kind)).toEqual({ code: 0, stdout: expect.stringMatching(pattern), stderr: "" });
});

it("names the kinds when given another, and prints no key", async () => {
  expect(await keys("house")).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("app, admin, api, webhook, vapid"),
  });
});
