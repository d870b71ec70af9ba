import { once } from "node:events";
import { connect } from "node:net";
import { describe, expect, it } from "vitest";
import { DRAW, outcome, times } from "../support/api.js";
import { startReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";

const server = useServer();
const create = (options) => server.call("POST", "/v1/games", options);
const padded = (json, bytes) => json.padEnd(bytes);
const pairs = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, "v"]));

describe("a size", () => {
  const withHook = (hook, more) => ({ body: { webhooks: [{ ...hook, ...more }] } });

  it.each([
    ["name", 40, (n) => ({ body: { players: [{ name: "🃏".repeat(n) }] } })],
    ["entropy", 128, (n) => ({ body: { players: [{ name: "A", entropy: "é".repeat(n) }] } })],
    ["sandbox seed", 128, (n) => ({ body: { sandbox: { seed: "s".repeat(n) } } })],
    ["stacked deals", 120, (n) => ({ body: { sandbox: { deals: Array(n).fill([]) } } })],
    ["idempotency key", 255, (n) => ({ key: "k".repeat(n) })],
    ["seats", 12, (n) => ({ body: { seats: n } })],
    ["decks", 8, (n) => ({ body: { rules: { decks: n } } })],
    ["row", 10, (n) => ({ body: { rules: { rowSize: n } } })],
    ["timer", 1_209_600, (n) => ({ body: { timer: { seconds: n } } })],
    ["lobby name", 64, (n) => ({ body: { lobby: "l".repeat(n) } })],
    ["webhook URL", 2048, (n, hook) => withHook(hook, { url: `${hook.url}/`.padEnd(n, "p") })],
    ["metadata pairs", 20, (n, hook) => withHook(hook, { metadata: pairs(n) })],
    ["metadata value", 200, (n, hook) => withHook(hook, { metadata: { k: "v".repeat(n) } })],
    ["metadata name", 200, (n, hook) => withHook(hook, { metadata: { ["k".repeat(n)]: "v" } })],
    ["webhooks at creation", 5, (n, hook) => ({ body: { webhooks: Array(n).fill(hook) } })],
  ])("of %s may be %i and no more", async (_what, limit, request) => {
    const hook = (await startReceiver()).hook();
    expect(outcome(await create(request(limit, hook)))).toBe("201");
    expect(outcome(await create(request(limit + 1, hook)))).toBe("422 invalid_request");
  });

  it("of a key that fetches tokens must be 16 or more", async () => {
    expect(outcome(await create({ key: "p".repeat(16) }))).toBe("201");
    expect((await create({ key: "p".repeat(15) })).body.errors).toMatchObject([{ parameter: "Idempotency-Key" }]);
  });

  it.each([
    ["wait", 60],
    ["limit", 1000],
  ])("of ?%s may be %i and no more", async (name, limit) => {
    const game = await server.duel();
    expect(outcome(await game.get(`/events?${name}=${limit}`))).toBe("200");
    expect(outcome(await game.get(`/events?${name}=${limit + 1}`))).toBe("422 invalid_request");
  });
});

describe("a body", () => {
  it.each([
    ["with", (text) => text],
    ["without", (text) => ReadableStream.from([Buffer.from(text)])],
  ])("%s Content-Length may be 64 KiB and no more", async (_how, wrap) => {
    expect(outcome(await create({ raw: wrap(padded("{}", 65_536)) }))).toBe("201");
    expect(outcome(await create({ raw: wrap(padded("{}", 65_537)) }))).toBe("413 body_too_large");
    expect(outcome(await create({}))).toBe("201");
  });

  it.each([
    ["of 100 MB", "Content-Length: 100000000", "{"],
    ["that never ends", "Transfer-Encoding: chunked", `11000\r\n${" ".repeat(0x11000)}\r\n`],
  ])("%s is refused before the rest is sent", async (_what, header, start) => {
    const socket = connect(Number(new URL(server.url).port), "127.0.0.1");
    socket.write(`POST /v1/games HTTP/1.1\r\nHost: localhost\r\n${header}\r\n\r\n${start}`);
    const [answer] = await once(socket, "data");
    socket.destroy();
    expect(String(answer)).toMatch(/^HTTP\/1.1 413/);
  });

  it("on a socket may be 64 KiB and no more, and the socket stays open", async () => {
    const game = await server.duel();
    const socket = await openSocket(server, game, { token: game.tokens[0] });
    const move = JSON.stringify({ type: "move", move: DRAW });
    expect((await socket.ask(padded(move, 65_537))).problem.code).toBe("body_too_large");
    expect((await socket.ask(padded(move, 65_536))).type).toBe("update");
  });
});

describe("a game takes", () => {
  it("200 joins", async () => {
    const game = await server.create();
    for (let joins = 0; joins < 200; joins++) {
      expect(outcome(await game.join("Ana"))).toBe("201");
      await game.delete("/players/0", { token: game.host });
    }
    expect(outcome(await game.join("Ana"))).toBe("409 limit_reached");
  });

  it("5 webhooks for each token", async () => {
    const [game, receiver] = [await server.duel(), await startReceiver()];
    const add = async (token) => outcome(await game.post("/webhooks", { token, body: receiver.hook() }));
    expect(await times(5, () => add(game.tokens[0]))).toEqual(Array(5).fill("201"));
    expect(await add(game.tokens[0])).toBe("409 limit_reached");
    expect(await add(game.tokens[1])).toBe("201");
  });

  it("1,000 listeners, who all hear a move, and then 10 more for each token", async () => {
    const game = await server.duel();
    const watchers = [];
    while (watchers.length < 1000) watchers.push(...(await times(50, () => openSocket(server, game))));
    await expect(openSocket(server, game)).rejects.toThrow("409");
    expect(outcome(await game.get("/stream"))).toBe("409 limit_reached");
    expect(outcome(await game.get("/events?after=6&wait=1"))).toBe("409 limit_reached");

    const own = await times(10, () => openSocket(server, game, { token: game.tokens[0] }));
    await expect(openSocket(server, game, { token: game.tokens[0] })).rejects.toThrow("409");
    const { events } = await own[0].ask({ type: "move", move: DRAW });
    for (const watcher of watchers) expect((await watcher.next("update")).events).toEqual(events);

    for (const socket of [...watchers, ...own]) socket.close();
    await expect.poll(async () => (await game.get("/events?after=7&wait=1")).status).toBe(200);
  });
});
