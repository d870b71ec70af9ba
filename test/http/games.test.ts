import { describe, expect, it } from "vitest";
import { evolve, toGame, verifyGame } from "../../src/engine/index.js";
import { ANA_AND_BO, AUTO, DRAW, outcome, QUICK } from "../support/api.js";
import { seeded } from "../support/random.js";
import { startServer, useServer } from "../support/server.js";

const server = useServer();

describe("creating a game", () => {
  it("with nothing gives two open seats and the default rules", async () => {
    const { status, headers, body } = await server.call("POST", "/v1/games");
    expect(status).toBe(201);
    expect(headers.get("location")).toBe(`/v1/games/${body.game.id}`);
    expect(body.seats).toEqual([]);
    expect(body.game).toMatchObject({
      id: expect.stringMatching(/^[0-9a-f]{32}$/),
      version: 1,
      status: "waiting",
      round: 0,
      dealer: null,
      turn: null,
      rules: { rowSize: 10, rowsToWin: 10, decks: 1, wild: ["K"], jokers: false, moveWilds: true, finalTurn: true },
      players: [{ status: "open" }, { status: "open" }],
    });
  });

  it("gives a token to each person and none to a bot, whose first turn is already played", async () => {
    const { created } = await server.create({ players: [{ bot: "easy" }, { name: "Ana" }] });
    expect(created.seats).toEqual([{ seat: 1, token: expect.stringMatching(/^seat1_/) }]);
    expect(created.game).toMatchObject({ status: "playing", turn: { seat: 1 }, discardCount: 1 });
  });

  it.each([
    [{ players: [...ANA_AND_BO, { name: "Cy" }], seats: 2 }, "/seats"],
    [{ rules: { rowSize: 3, rowsToWin: 4 } }, "/rules/rowsToWin"],
    [{ seats: 4, rules: { decks: 1 } }, "/rules/decks"],
    [{ sandbox: {}, lobby: "here" }, "/lobby"],
    [{ sandbox: { deals: [["AS", "AS"]] } }, "/sandbox/deals/0/1"],
    [{ players: [{}] }, "/players/0/name"],
  ])("refuses %j at %s", async (body, pointer) => {
    const reply = await server.call("POST", "/v1/games", { body });
    expect(outcome(reply)).toBe("422 invalid_request");
    expect(reply.body.errors[0].pointer).toBe(pointer);
  });

  it("plays a sandbox the same way each time, easy bots included", async () => {
    const request = { players: [{ bot: "easy" }, { bot: "easy" }], rules: QUICK, sandbox: { seed: "demo" } };
    const untimed = async () => (await (await server.create(request)).log()).map((event) => ({ ...event, at: "" }));
    expect(await untimed()).toEqual(await untimed());
  });

  it("plays the largest table of bots to its end, and reads it back whole after a restart", async () => {
    const own = await startServer();
    const game = await own.create({ players: Array(12).fill({ bot: "easy" }), rules: { decks: 8, wild: [] } });
    expect(game.created.game.status).toBe("finished");
    await own.restart();

    const events = [];
    for (let more = true; more; ) {
      const { body } = await game.get(`/events?after=${events.length}`);
      events.push(...body.events);
      more = body.hasMore;
    }
    expect(events.length).toBe(game.created.game.version);
    expect(events.length).toBeGreaterThan(5000);
    expect(verifyGame({ format: 1, events }).valid).toBe(true);
    expect(await game.read()).toEqual(game.created.game);
  });
});

describe("reading a game", () => {
  it("shows at every version the fold of the log, and no seed before the end", async () => {
    const random = seeded("at");
    const game = await server.duel({ rules: { rowSize: 3, rowsToWin: 2 } });
    const live = [];
    const { fairness } = await game.finish(async (document) => {
      live.push(document, await game.log());
      return random.pick(document.turn.legalMoves);
    });
    expect(JSON.stringify(live)).not.toContain(fairness.seed);

    let table = null;
    for (const event of await game.log()) {
      table = evolve(table, event);
      const { body } = await game.get(`?at=${event.seq}`);
      expect(body).toEqual(toGame(game.id, table));
      expect(body).toEqual(live.find(({ version }) => version === event.seq) ?? body);
    }
    expect(outcome(await game.get(`?at=${table.version + 1}`))).toBe("422 invalid_request");
  });

  it("answers 304 to a strong, weak or listed ETag until the game moves", async () => {
    const game = await server.duel();
    const etag = (await game.get()).headers.get("etag");
    const statusFor = async (tag) => (await game.get("", { headers: { "if-none-match": tag } })).status;
    for (const tag of [etag, `W/${etag}`, `"0", ${etag}`]) expect(await statusFor(tag)).toBe(304);
    await game.move(0, DRAW);
    expect(await statusFor(etag)).toBe(200);
  });

  it("pages the events", async () => {
    const game = await server.duel();
    const page = async (query) => (await game.get(`/events?${query}`)).body;
    expect(await page("after=1&limit=2")).toMatchObject({
      events: [{ seq: 2 }, { seq: 3 }],
      version: 6,
      hasMore: true,
    });
    expect(await page("after=4&limit=2")).toMatchObject({ events: [{ seq: 5 }, { seq: 6 }], hasMore: false });
    expect(await page("after=99")).toEqual({ events: [], version: 6, hasMore: false });
  });

  it.each(["0".repeat(32), "nonsense", "%ff", "x".repeat(3000)])("finds no game under a wrong id", async (id) => {
    expect(outcome(await server.gameAt(id).get())).toBe("404 game_not_found");
  });
});

describe("a move", () => {
  it("is refused for the first reason that applies, and changes nothing", async () => {
    const game = await server.create({ players: [{ name: "Ana" }] });
    const place = { type: "place", slot: 1 };
    const stale = await game.move(0, { ...place, expectedVersion: 1 });
    expect(stale.body).toMatchObject({ code: "stale_version", version: 2 });
    expect(outcome(await game.move(0, place))).toBe("409 game_not_started");
    await game.join("Bo");
    expect(outcome(await game.move(1, place))).toBe("409 not_your_turn");
    expect((await game.move(0, place)).body).toMatchObject({ code: "illegal_move", legalMoves: [DRAW] });
    expect((await game.read()).version).toBe(6);
    await game.post("/cancel", { token: game.host });
    expect(outcome(await game.move(1, place))).toBe("409 game_over");
  });

  it("needs its own seat's token", async () => {
    const [game, other] = [await server.duel(), await server.duel()];
    const withToken = async (token) => outcome(await game.post("/moves", { body: DRAW, token }));
    expect(await withToken(undefined)).toBe("401 token_missing");
    expect(await withToken(other.tokens[0])).toBe("401 token_invalid");
    expect(await withToken(game.tokens[1].replace("seat1", "seat0"))).toBe("401 token_invalid");
    expect(await withToken(game.host)).toBe("403 forbidden");
    expect(outcome(await game.get("", { token: "wrong" }))).toBe("401 token_invalid");
    expect(outcome(await game.post(`/moves?token=${game.tokens[0]}`, { body: DRAW }))).toBe("422 invalid_request");
  });

  it("brings the turns of the bots that follow", async () => {
    const players = [{ name: "Ana" }, { bot: "normal" }, { bot: "easy" }];
    const game = await server.create({ players, sandbox: { seed: "bots" } });
    const { events } = (await game.move(0, AUTO)).body;
    expect(events.filter(({ type }) => type === "turn.started").map(({ seat }) => seat)).toEqual([1, 2, 0]);
    expect(events).toEqual((await game.log()).slice(7));
  });
});

describe("ending a game", () => {
  it("by cancelling takes the host, reveals the seed and verifies", async () => {
    const game = await server.duel();
    expect(outcome(await game.post("/cancel", { token: game.tokens[0] }))).toBe("403 forbidden");
    const { body } = await game.post("/cancel", { token: game.host });
    expect(body.game).toMatchObject({ status: "cancelled", winner: null, fairness: { seed: body.events[0].seed } });
    expect(outcome(await game.post("/cancel", { token: game.host }))).toBe("409 game_over");

    const exported = await game.get("/export");
    expect(exported.headers.get("content-disposition")).toBe(`attachment; filename="trash-${game.id}.json"`);
    expect(verifyGame(exported.body).valid).toBe(true);
  });

  it("by deleting takes the host, and leaves a 404", async () => {
    const game = await server.duel();
    expect(outcome(await game.delete("", { token: game.tokens[0] }))).toBe("403 forbidden");
    expect(outcome(await game.delete("", { token: game.host }))).toBe("204");
    expect(outcome(await game.get())).toBe("404 game_not_found");
    expect(outcome(await game.move(0, DRAW))).toBe("404 game_not_found");
  });
});
