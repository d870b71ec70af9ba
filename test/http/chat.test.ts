import { expect, it } from "vitest";
import { outcome } from "../support/api.js";
import { CLI, launch } from "../support/process.js";
import { useServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";

const server = useServer();
const say = (game, body, seat = 0, key = undefined) => game.post("/chat", { token: game.tokens[seat], body, key });

it("tells sockets and readers, once for a key, and leaves the version alone", async () => {
  const game = await server.duel({ chat: "text" });
  const socket = await openSocket(server, game);
  const first = (await say(game, { reaction: "HELLO" }, 0, "k")).body;
  expect((await say(game, { reaction: "hello" }, 0, "k")).body).toEqual(first);
  const second = (await say(game, { text: " <b>hi</b> " }, 1)).body;
  expect(first).toMatchObject({ id: 1, seat: 0, reaction: "hello", text: null });
  expect(second).toMatchObject({ id: 2, seat: 1, text: "<b>hi</b>" });
  expect((await socket.next("chat")).message).toEqual(first);
  expect((await socket.next("chat")).message).toEqual(second);
  expect((await game.get("/chat?after=1")).body).toEqual({ messages: [second] });
  expect(await game.read()).toEqual(game.created.game);
});

it.each([
  [undefined, { reaction: "wow" }, "403 forbidden"],
  ["reactions", { text: "hi" }, "403 forbidden"],
  ["text", {}, "422 invalid_request"],
  ["text", { reaction: "wow", text: "hi" }, "422 invalid_request"],
  ["text", { text: "\u001b[2J" }, "422 invalid_request"],
  ["text", { text: "🃏".repeat(201) }, "422 invalid_request"],
  ["text", { text: "🃏".repeat(200) }, "201"],
])("with chat %s answers a message as it should (%#)", async (chat, body, answer) => {
  expect(outcome(await say(await server.duel({ chat }), body))).toBe(answer);
});

it("shows chat in the terminal as text", async () => {
  const game = await server.duel({ chat: "text" });
  await say(game, { text: "%s $(id) <b>" });
  const terminal = launch(process.execPath, [
    CLI,
    "play",
    "--server",
    server.url,
    "--game",
    game.id,
    "--token",
    game.tokens[1],
  ]);
  expect((await terminal.printed(/.* says: .*/))[0]).toBe("Ana says: %s $(id) <b>");
});

it("keeps a message's writer when their seat changes hands, and follows a rename", async () => {
  const game = await server.create({ players: [{ name: "Ana" }], seats: 3, chat: "text" });
  await game.join("Rude");
  for (const seat of [0, 1]) await say(game, { text: "Hello" }, seat);
  await game.delete("/players/1", { token: game.host });
  await game.join("Newcomer");
  await server.call("PATCH", `${game.path}/players/0`, { token: game.host, body: { name: "Anna" } });
  expect((await game.get("/chat")).body.messages).toMatchObject([
    { seat: 0, name: "Anna", userId: null },
    { seat: 1, name: "Rude", userId: null },
  ]);
});

it("deletes a message for its writer or the host, tells sockets, keeps no copy and never gives its id again", async () => {
  const game = await server.duel({ chat: "text" });
  const say = async (text) => (await game.post("/chat", { token: game.tokens[0], body: { text }, key: text })).body.id;
  const remove = async (id, token) => outcome(await game.delete(`/chat/${id}`, { token }));
  const [first, second] = [await say("regretted"), await say("reported")];
  const socket = await openSocket(server, game);
  expect(await remove(first, game.tokens[1])).toBe("403 forbidden");
  expect(await remove(first, game.tokens[0])).toBe("204");
  expect(await socket.next("chat.deleted")).toEqual({ type: "chat.deleted", id: first });
  expect(await remove(first, game.tokens[0])).toBe("204");
  expect(await remove(second + 1, game.host)).toBe("404 message_not_found");
  expect(await remove(second, game.host)).toBe("204");
  expect((await game.get("/chat")).body.messages).toEqual([]);
  const backup = await game.get("/backup", { headers: { "x-api-key": server.adminKey } });
  expect(backup.status).toBe(200);
  expect(backup.text).not.toMatch(/regretted|reported/);
  expect(await say("next")).toBe(second + 1);
});
