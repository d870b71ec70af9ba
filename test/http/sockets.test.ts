import { expect, it } from "vitest";
import { AUTO, DRAW, outcome } from "../support/api.js";
import { useServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";

const server = useServer();
const move = (chosen, more) => ({ type: "move", move: chosen, ...more });

it("greets with the game, and with the events after ?after", async () => {
  const game = await server.duel();
  const { hello } = await openSocket(server, game);
  expect(hello).toEqual({ type: "hello", game: game.created.game, events: [], seat: null, online: [] });
  expect((await openSocket(server, game, { query: "?after=4" })).hello.events).toEqual((await game.log()).slice(4));
});

it("tells everyone of a move, the sender with replyTo and a lean socket without the game", async () => {
  const game = await server.duel();
  const player = await openSocket(server, game, { token: game.tokens[0] });
  const [full, lean] = [await openSocket(server, game), await openSocket(server, game, { query: "?lean=true" })];
  const { replyTo, ...update } = await player.ask(move(DRAW, { id: "m1" }));
  expect(replyTo).toBe("m1");
  expect(update.game).toEqual(await game.read());
  expect(await full.next("update")).toEqual(update);
  expect(await lean.next("update")).toEqual({ type: "update", events: update.events });
});

it("declines the compression that a client offers", async () => {
  expect((await openSocket(server, await server.duel())).extensions).toBe("");
});

it("knows who is online, counting a seat once however many sockets it has", async () => {
  const game = await server.duel();
  const watcher = await openSocket(server, game);
  const first = await openSocket(server, game);
  expect(await first.ask({ type: "auth", token: game.tokens[1] })).toMatchObject({ seat: 1, online: [1] });
  expect((await watcher.next("presence")).online).toEqual([1]);
  const second = await openSocket(server, game, { token: game.tokens[1] });
  first.close();
  expect(await first.closed).not.toBe(1006);
  second.drop();
  expect((await watcher.next("presence")).online).toEqual([]);
  expect(watcher.unread).toEqual([]);
});

it("answers each bad message with an error and stays open", async () => {
  const game = await server.duel();
  const socket = await openSocket(server, game);
  const codeFor = async (message) => (await socket.ask(message)).problem.code;
  expect(await codeFor("{nope")).toBe("malformed_json");
  expect(await codeFor(Buffer.from([0xff, 0xfe]))).toBe("malformed_json");
  expect(await codeFor({ type: "dance" })).toBe("invalid_request");
  expect(await codeFor(move(DRAW))).toBe("token_missing");
  expect(await codeFor({ type: "auth", token: "wrong" })).toBe("token_invalid");
  await socket.ask({ type: "auth", token: game.tokens[1] });
  expect(await socket.ask(move(DRAW, { id: 7 }))).toMatchObject({ replyTo: 7, problem: { code: "not_your_turn" } });
  for (const ping of ["ping", "ping\n"]) {
    socket.send(ping);
    expect(await socket.next("pong", "error")).toEqual({ type: "pong" });
  }
});

it("shares idempotency keys with HTTP", async () => {
  const game = await server.create({ players: [{ name: "Ana" }, { bot: "normal" }] });
  const first = await game.move(0, AUTO, { key: "k" });
  const socket = await openSocket(server, game, { token: game.tokens[0] });
  expect(await socket.ask(move(AUTO, { idempotencyKey: "k" }))).toEqual({
    type: "update",
    ...first.body,
    replayed: true,
  });
  expect(await game.read()).toEqual(first.body.game);
});

it("stops taking moves from a replaced token", async () => {
  const game = await server.duel();
  const socket = await openSocket(server, game, { token: game.tokens[0] });
  const { token } = (await game.post("/players/0/token", { token: game.host })).body;
  expect((await socket.ask(move(DRAW))).problem.code).toBe("token_invalid");
  await socket.ask({ type: "auth", token });
  expect((await socket.ask(move(DRAW))).type).toBe("update");
});

it("closes with 4404 when the game is deleted, and ends its streams", async () => {
  const game = await server.duel();
  const socket = await openSocket(server, game);
  // workerd keeps the connection of a socket that never spoke for ten seconds after its close frame.
  await socket.ask({ type: "auth", token: game.host });
  const stream = await fetch(`${server.url}${game.path}/stream`);
  await game.delete("", { token: game.host });
  expect(await socket.closed).toBe(4404);
  expect(await stream.text()).toContain("id: 6");
  await expect(openSocket(server, game)).rejects.toThrow("404");
});

it("refuses a wrong token and a plain GET", async () => {
  const game = await server.duel();
  await expect(openSocket(server, game, { token: "wrong" })).rejects.toThrow("401");
  expect(outcome(await game.get("/socket"))).toBe("426 upgrade_required");
});
