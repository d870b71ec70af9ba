import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import jwt from "jsonwebtoken";
import { describe, expect, it } from "vitest";
import { readSettings } from "../../src/platform/settings.js";
import { AUTO, DRAW, outcome } from "../support/api.js";
import { appsWith, as, KEY, OLDER_KEY, OTHER_KEY, siteOn, tokenOf, withKey } from "../support/apps.js";
import { startCommand, startServer, useServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";

const server = useServer({ ...appsWith({ origins: ["https://Example.com/"] }), ANONYMOUS_GAMES: "off" });
const site = siteOn(server);
const me = (token, headers) => server.call("GET", "/v1/users/me", { token, headers });
const guest = (options, app = "site") => server.call("POST", `/v1/apps/${app}/guests`, options);

const withGroups = (length) =>
  jwt.sign({ iss: "site", sub: "ana", groups: ["g".repeat(length)] }, KEY, { expiresIn: 60 });

describe("a user token", () => {
  it.each([
    ["expired", tokenOf("ana", { expiresIn: -1 })],
    ["without exp", jwt.sign({ sub: "ana", iss: "site" }, KEY)],
    ["with exp in milliseconds", jwt.sign({ sub: "ana", iss: "site", exp: Date.now() }, KEY)],
    ["not valid yet", tokenOf("ana", { notBefore: 600 })],
    ["of alg none", tokenOf("ana", { key: "", algorithm: "none" })],
    ["of alg HS512", tokenOf("ana", { algorithm: "HS512" })],
    ["signed by another app's key", tokenOf("ana", { key: OTHER_KEY })],
    ["of an unknown app", tokenOf("ana", { iss: "nowhere" })],
    ["without sub", tokenOf(undefined)],
    ["with too long a sub", tokenOf("a".repeat(129))],
    ["that is no JWT", "a.b.c"],
  ])("%s is refused, over HTTP and on a socket", async (_what, token) => {
    const game = await site.open(["ana", "bo"]);
    expect(outcome(await me(token))).toBe("401 token_invalid");
    expect(outcome(await server.call("POST", "/v1/games", { token }))).toBe("401 token_invalid");
    expect((await (await openSocket(server, game)).ask({ type: "auth", token })).problem.code).toBe("token_invalid");
  });

  it.each([
    ["an iat in the future", { iat: 4_000_000_000 }],
    ["an iat that is no number", { iat: "today" }],
    ["a number for its sub", { sub: 7 }],
  ])("with %s is accepted", async (_what, claims) => {
    const token = jwt.sign(JSON.stringify({ iss: "site", sub: "ana", exp: 4_000_000_000, ...claims }), KEY);
    expect(outcome(await me(token))).toBe("200");
  });

  it.each([
    ["an nbf 3 s ahead", () => tokenOf("ana", { notBefore: 3 })],
    ["the typ at+jwt", () => tokenOf("ana", { header: { alg: "HS256", typ: "at+jwt" } })],
    ["a key that ends in a line break", () => tokenOf("ana", { key: `${KEY}\n` })],
    ["a key that ends in CRLF", () => tokenOf("ana", { key: `${KEY}\r\n` })],
    ["5.5 KB of groups", () => withGroups(4000)],
  ])("with %s is accepted, in a game too", async (_what, make) => {
    expect(outcome(await me(make()))).toBe("200");
    expect(outcome(await (await site.open(["ana", "bo"])).get("/turn", { token: make() }))).toBe("200");
  });

  it("is told that it is too long, or that its nbf is more than a minute ahead", async () => {
    const game = await site.open(["ana", "bo"]);
    for (const { body } of [await me(withGroups(6200)), await game.get("", { token: withGroups(6200) })])
      expect(body).toMatchObject({ code: "token_invalid", detail: expect.stringContaining("too long") });
    expect((await me(tokenOf("ana", { notBefore: 120 }))).body.detail).toContain("`nbf`");
  });

  it("has the same user as a number in `invite` or `userId`", async () => {
    const { created } = await server.create({ players: [{ userId: 42 }], invite: [43] }, withKey());
    expect(created.game.players).toMatchObject([{ userId: "42" }, { reservedFor: { userId: "43" } }]);
    const joined = await server.gameAt(created.game.id).post("/players", { token: tokenOf(43, { name: "Di" }) });
    expect(joined.body.seat).toBe(1);
  });

  it("works under the older of two keys until that is removed, and an app's idempotency keys outlast it", async () => {
    const own = await startServer(appsWith());
    const [token, key] = [tokenOf("ana", { key: OLDER_KEY }), "one-key-for-both-releases"];
    const first = await own.create({}, withKey(OLDER_KEY, { key }));
    expect(outcome(await own.call("GET", "/v1/users/me", { token }))).toBe("200");
    await own.restart(appsWith({ keys: [KEY] }));
    expect(outcome(await own.call("GET", "/v1/users/me", { token }))).toBe("401 token_invalid");
    expect((await own.create({}, withKey(KEY, { key }))).created).toEqual(first.created);
  });

  it("can be asked for, and has a name that breaks our rules cut to fit", async () => {
    const { body } = await server.call(
      "POST",
      "/v1/users/ana/token",
      withKey(KEY, { body: { name: "Ana", expiresIn: 60 } }),
    );
    expect(jwt.verify(body.token, KEY)).toEqual({
      iss: "site",
      sub: "ana",
      name: "Ana",
      exp: Date.parse(body.expiresAt) / 1000,
    });
    const { created } = await server.create({}, { token: tokenOf("long", { name: `A\n${"🃏".repeat(60)}` }) });
    expect(created.game.players[0].name).toBe(`A ${"🃏".repeat(38)}`);
  });

  it("moves on a socket right behind its auth, and no longer once it has expired", async () => {
    const game = await site.open(["ana", "bo"]);
    const socket = await openSocket(server, game);
    const token = tokenOf("ana", { expiresIn: 4 });
    socket.send({ type: "auth", token });
    socket.send({ type: "move", move: DRAW });
    expect(await socket.next("hello")).toMatchObject({ seat: 0, online: [0] });
    expect((await socket.next("update", "error")).type).toBe("update");
    await expect.poll(async () => (await me(token)).status).toBe(401);
    expect((await socket.ask({ type: "move", move: AUTO })).problem.code).toBe("token_invalid");
  });

  it("gives a socket its seat when the user joins later", async () => {
    const game = await site.open([], { seats: 2 });
    const socket = await openSocket(server, game, as("ana"));
    await game.post("/players", as("ana"));
    expect((await socket.next("presence")).online).toEqual([0]);
    await game.join("Bo");
    socket.unread.length = 0;
    socket.send({ type: "move", move: DRAW, id: 1 });
    await expect.poll(async () => (await game.read()).turn.hand).not.toBe(null);
  });

  it.each([
    ["https://example.com", true],
    ["https://elsewhere.example", false],
    ["null", false],
  ])("from a page at %s is let in: %s", async (origin, allowed) => {
    const headers = { origin };
    const socket = await openSocket(server, await site.open(["ana", "bo"]), { headers });
    const greeting = await socket.ask({ type: "auth", token: tokenOf("ana") });
    const statuses = [
      (await me(tokenOf("ana"), headers)).status,
      (await guest({ headers })).status,
      greeting.problem?.status ?? 200,
    ];
    expect(statuses).toEqual(allowed ? [200, 201, 200] : [403, 403, 403]);
    expect(outcome(await me(tokenOf("ana"), { origin: server.url }))).toBe("200");
  });
});

it("makes guests where they are allowed, renews them, and gives a retry the same one", async () => {
  const key = "a-key-for-one-guest";
  const { body } = await guest({ body: { name: "Gus" }, key });
  expect(body.userId).toMatch(/^guest_/);
  expect((await guest({ key })).body.userId).toBe(body.userId);
  const renewed = (await guest({ token: body.token })).body;
  expect(jwt.verify(renewed.token, KEY)).toMatchObject({ sub: body.userId, name: "Gus" });
  expect(outcome(await guest({}, "other"))).toBe("403 forbidden");
  expect(outcome(await guest({}, "nowhere"))).toBe("404 app_not_found");
});

it("opens no anonymous game when they are off, says so in its health, and refuses a mistyped key anywhere", async () => {
  expect(outcome(await server.call("POST", "/v1/games"))).toBe("401 api_key_invalid");
  expect((await server.call("GET", "/v1/health")).body.anonymousGames).toBe(false);
  expect(outcome(await (await site.open([])).get("", withKey(`${KEY}x`)))).toBe("401 api_key_invalid");
  expect(readSettings({ API_KEYS: "k" }).anonymousGames).toBe(false);
  expect(readSettings({ API_KEYS: "k", ANONYMOUS_GAMES: "on" }).anonymousGames).toBe(true);
});

it.each([
  [`{"site":{"keys":["${KEY}"]`, "APPS is not valid JSON"],
  [`["${KEY}"]`, "APPS must be an object"],
  [{ [KEY]: { keys: [KEY] } }, "the id of app 1"],
  [{ site: { keys: [KEY, KEY.slice(0, 30)] } }, "APPS.site.keys.1"],
  [{ site: { key: KEY } }, "APPS.site.key: "],
  [{ site: { keys: [KEY], [KEY]: 1 } }, "APPS.site: "],
  [{ site: { keys: [KEY], origins: ["example.com"] } }, "APPS.site.origins.0"],
  [{ site: { keys: [KEY], webhook: { url: "https://example.com", secret: KEY } } }, "APPS.site.webhook.secret"],
  [{ a: { keys: [KEY] }, b: { keys: [KEY] } }, "APPS.b.keys.0"],
])("names the field of a bad APPS, and no secret (%#)", (APPS, field) => {
  expect(() => readSettings({ APPS })).toThrow(field);
  expect(() => readSettings({ APPS })).not.toThrow("nnnn");
});

it("makes the app `local` on loopback, prints its key and the admin's, and keeps it", async () => {
  const own = await startCommand();
  const [key] = await own.process.printed(/app_\w+(?=\n)/);
  const [adminKey] = await own.process.printed(/admin_\w+(?=\n)/);
  expect(outcome(await own.call("GET", "/v1/apps", withKey(adminKey)))).toBe("200");
  const file = join(own.data, "app.key");
  expect(readFileSync(file, "utf8")).toBe(`${key}\n`);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  await own.restart();
  expect((await own.create({}, withKey(key))).created.game.app).toBe("local");
  expect(outcome(await own.call("POST", "/v1/apps/local/guests"))).toBe("201");
});
