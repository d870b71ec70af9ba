import { expect, it } from "vitest";
import { useServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";

const server = useServer();
const BOTS = Array(11).fill({ bot: "easy" });
const longGame = () =>
  server.create({ players: [{ name: "Ana" }, ...BOTS], rules: { wild: [] }, sandbox: { seed: "long" } });
const playOut = async (game) => (await game.delete("/players/0", { token: game.host })).body.game;

it("closes a socket after 2 MiB of answers that changed nothing", async () => {
  const socket = await openSocket(server, await server.duel());
  const wrong = {
    type: "auth",
    token: "t",
    ...Object.fromEntries([..."abcdefghijklmnopqrst"].map((name) => [name.repeat(60), 1])),
  };
  for (let sent = 0; sent < 1000; sent++) socket.send(wrong);
  expect(await socket.closed).toBe(4429);
  const bytes = socket.unread.reduce((sum, message) => sum + JSON.stringify(message).length, 0);
  expect(Math.round(bytes / 1024 / 1024)).toBe(2);
});

it("hands long backlogs to few sockets at once, and to another when one has closed", async () => {
  const game = await longGame();
  const room = Math.floor(200_000 / (await playOut(game)).version);
  const catchUp = () => openSocket(server, game, { query: "?after=0" });
  const sockets = [];
  while (sockets.length < room) sockets.push(await catchUp());
  await expect(catchUp()).rejects.toThrow("409");
  expect((await openSocket(server, game)).hello.game.status).toBe("finished");
  sockets[0].close();
  await sockets[0].closed;
  expect((await catchUp()).hello.events[0].seq).toBe(1);
});

it("streams a long game whole and in order, to a live reader and to a late one", async () => {
  const game = await longGame();
  const open = () => fetch(`${server.url}${game.path}/stream`);
  const live = await open();
  const { version } = await playOut(game);
  for (const stream of [live, await open()]) {
    const ids = [...(await stream.text()).matchAll(/^id: (\d+)$/gm)].map(([, id]) => Number(id));
    expect(ids).toEqual(Array.from({ length: version }, (_, index) => index + 1));
  }
});
