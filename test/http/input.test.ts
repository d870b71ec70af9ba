import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { DRAW, outcome } from "../support/api.js";
import { useServer } from "../support/server.js";

const server = useServer();
const create = (options, path = "/v1/games") => server.call("POST", path, options);

describe("input as people send it", () => {
  const clean = {
    players: [{ name: "Zoë" }, { bot: "easy" }],
    rules: { rowSize: 3, wild: ["J"] },
    sandbox: { seed: "s", deals: [["10H", "10S", "AC"]] },
  };
  const text = JSON.stringify(clean);
  const logOf = async (reply) => {
    expect(reply.status, reply.text).toBe(201);
    return (await server.gameAt(reply.body.game.id).log()).map((event) => ({ ...event, at: "" }));
  };

  it.each([
    [
      "as a form, the way curl -d does",
      { raw: text, headers: { "content-type": "application/x-www-form-urlencoded" } },
    ],
    ["with no Content-Type", { raw: Buffer.from(text) }],
    ["with a byte order mark and CRLF", { raw: `\uFEFF${JSON.stringify(clean, null, 2).replaceAll("\n", "\r\n")}` }],
    ["in chunks", { raw: ReadableStream.from([text.slice(0, 9), text.slice(9)].map((part) => Buffer.from(part))) }],
    ["with nulls", { body: { ...clean, timer: null, seats: null, rules: { ...clean.rules, decks: null } } }],
    [
      "in any case",
      { body: { ...clean, players: [{ name: "Zoë" }, { bot: "EASY" }], rules: { rowSize: 3, wild: ["j"] } } },
    ],
    ["with numbers as text", { body: { ...clean, seats: "2", rules: { rowSize: "3", wild: ["J"] } } }],
    ["with ten spelt T and 0", { body: { ...clean, sandbox: { seed: "s", deals: [["th", "0S", "ac"]] } } }],
    ["with a padded, decomposed name", { body: { ...clean, players: [{ name: " Zoe\u0308\n" }, { bot: "easy" }] } }],
  ])("gives the same game when sent %s", async (_how, options) => {
    expect(await logOf(await create(options))).toEqual(await logOf(await create({ body: clean })));
  });

  it("takes a trailing slash, and Bearer in any case", async () => {
    expect(outcome(await create({}, "/v1/games/"))).toBe("201");
    const game = await server.duel();
    const headers = { authorization: `bEARER  ${game.tokens[0]}` };
    expect(outcome(await game.post("/moves/", { body: DRAW, headers }))).toBe("200");
  });

  it.each(["李小龙", "مريم", "👩‍👩‍👧 family", "<b>'; DROP TABLE log; --"])(
    "keeps the name %s as it is",
    async (name) => {
      expect((await (await server.create({ players: [{ name }] })).read()).players[0].name).toBe(name);
    },
  );
});

describe("bad input", () => {
  it.each([
    [Buffer.from('\uFEFF{"seats":2}', "utf16le"), "UTF-16"],
    [Buffer.from('{"seats":2}', "utf16le").swap16(), "UTF-16"],
    [Buffer.from('{"lobby":"é"}', "latin1"), "legacy encoding"],
    [gzipSync("{}"), "gzipped"],
    ["seats=2&lobby=x", "a form"],
    ["{'seats': 2}", "single quotes"],
    ["{seats: 2}", "unquoted"],
    ['{"seats": 2,}', "trailing comma"],
    ['{"seats": 2, // two\n"lobby": "a"}', "a comment"],
    ["```json\n{}\n```", "Markdown"],
    ['{"seats"', "not valid JSON"],
  ])("is a 400 that says what it looks like (%#)", async (raw, hint) => {
    expect((await create({ raw })).body).toMatchObject({
      code: "malformed_json",
      detail: expect.stringContaining(hint),
    });
  });

  it.each([
    ['{"rules":{"rowsize":3}}', "/rules/rowsize"],
    ['{"players":[{"nmae":"Ana"}]}', "/players/0/nmae"],
    ['{"players":[{"name":"A\\u0007"}]}', "/players/0/name"],
    ['{"players":[{"name":"\\ud800"}]}', "/players/0/name"],
    ['{"players":[{"name":"  "}]}', "/players/0/name"],
    ['{"seats":2.5}', "/seats"],
    ['{"constructor":1}', "/constructor"],
    ['{"__proto__":{}}', ""],
    ['{"__pr\\u006fto__":{}}', ""],
    ["[]", ""],
    [`{"seats":${"[".repeat(30_000)}${"]".repeat(30_000)}}`, "/seats"],
  ])("is a 422 that points at the fault (%#)", async (raw, pointer) => {
    const reply = await create({ raw });
    expect(outcome(reply)).toBe("422 invalid_request");
    expect(reply.body.errors[0].pointer).toBe(pointer);
  });

  it.each([
    [{ players: "Ana, Bo and all the others" }, "/players"],
    [{ webhooks: [{ url: "https://example.com", events: "" }] }, "/webhooks/0/events"],
  ])("says only that a list is wanted, and nothing of its length, for %j", async (body, pointer) => {
    expect((await create({ body })).body.errors).toEqual([{ pointer, detail: "Give a list." }]);
  });

  it.each(["afer=1", "after=-1", "after=x", "after=1&after=2"])("names the parameter in ?%s", async (query) => {
    const { body } = await (await server.duel()).get(`/events?${query}`);
    expect(body.errors).toMatchObject([{ parameter: query.split("=")[0] }]);
  });
});

describe("routing", () => {
  it("answers an unknown path with 404 and a wrong method with 405 and Allow", async () => {
    expect(outcome(await server.call("GET", "/v2/games"))).toBe("404 route_not_found");
    const reply = await server.call("PUT", "/v1/lobbies/a/match");
    expect(outcome(reply)).toBe("405 method_not_allowed");
    expect(reply.headers.get("allow")).toBe("POST, OPTIONS");
  });

  it("lets a browser on any origin send our headers and read them", async () => {
    const asked = "authorization,idempotency-key";
    const { status, headers } = await server.call("OPTIONS", "/v1/games", {
      headers: { origin: "https://blog.example", "access-control-request-headers": asked },
    });
    expect(status).toBe(204);
    expect(headers.get("access-control-allow-headers")).toBe(asked);
    expect(headers.get("access-control-allow-methods")).toContain("DELETE");
    const exposed = (await create({})).headers.get("access-control-expose-headers").split(", ");
    expect(exposed).toEqual(expect.arrayContaining(["ETag", "Location", "Retry-After", "Idempotent-Replayed"]));
  });

  it("reports its health, also to HEAD", async () => {
    expect((await server.call("GET", "/v1/health")).body.status).toBe("ok");
    expect(await server.call("HEAD", "/v1/health")).toMatchObject({ status: 200, text: "" });
  });
});

describe("a declared charset", () => {
  const text = '{"players":[{"name":"Zoë"}]}';
  const send = (raw, charset) => create({ raw, headers: { "content-type": `application/json; charset=${charset}` } });

  it.each([
    ["ISO-8859-1", Buffer.from(text, "latin1")],
    ['"windows-1250"', Buffer.from(text, "latin1")],
    ["utf-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(text, "utf16le").swap16()],
    ["ISO-8859-1", Buffer.from(text)],
  ])("of %s is read (%#)", async (charset, raw) => {
    expect((await send(raw, charset)).body.game.players[0].name).toBe("Zoë");
  });

  it.each(["utf-8", "made-up", "utf-16"])("of %s that does not help gets the usual words", async (charset) => {
    expect((await send(Buffer.from(text, "latin1"), charset)).body.detail).toContain("legacy encoding");
  });
});

it("plays a move under If-Match only at that version, and replays its key first", async () => {
  const game = await server.duel();
  const move = (tag, key) => game.move(0, DRAW, { key, headers: { "if-match": tag } });
  for (const tag of ['"5"', "nonsense"]) {
    expect((await move(tag)).body).toMatchObject({ status: 412, code: "stale_version", version: 6 });
  }
  const etag = (await game.get()).headers.get("etag");
  const first = await move(`"4", W/${etag}`, "k");
  expect(outcome(first)).toBe("200");
  expect((await move(etag, "k")).text).toBe(first.text);
  expect(outcome(await move(etag))).toBe("412 stale_version");
  expect(outcome(await move("*"))).toBe("409 illegal_move");
});
