import { env } from "cloudflare:test";
import { expect, it, onTestFinished, vi } from "vitest";
import worker from "../../src/index.js";
import { DRAW, times, UNEVENTFUL } from "../support/api.js";
import { api, interceptCalls, runInGame, stopClock } from "../support/workerd.js";

it("holds a poll and a stream on sockets that let the object hibernate", async () => {
  const game = await api.duel();
  const held = [game.get("/turn?wait=60", { token: game.tokens[1] }), game.get("/stream?after=6")];
  await expect.poll(() => runInGame(game, (state) => state.getWebSockets().length)).toBe(2);
  await game.post("/cancel", { token: game.host });
  for (const { text } of await Promise.all(held)) expect(text).toContain("cancelled");
});

it("serialises an update once for 500 sockets", async () => {
  const game = await api.duel();
  const updates = [];
  await times(500, async () => {
    const request = new Request(`http://api${game.path}/socket`, { headers: { upgrade: "websocket" } });
    const { webSocket } = await worker.fetch(request, env);
    webSocket.addEventListener("message", ({ data }) => {
      if (data.includes('"update"')) updates.push(data);
    });
    webSocket.accept();
  });

  const stringify = vi.spyOn(JSON, "stringify");
  await game.move(0, DRAW);
  const withTheEvent = stringify.mock.results.filter(({ value }) => value?.includes("card.drawn")).length;
  const withTheGame = stringify.mock.results.filter(({ value }) => value?.includes("legalMoves")).length;
  stringify.mockRestore();
  expect(withTheEvent).toBe(1);
  expect(withTheGame).toBe(1);
  await expect.poll(() => updates.length).toBe(500);
});

it("reads no further for a stream than its client does", async () => {
  const game = await api.create({ players: Array(6).fill({ bot: "normal" }), sandbox: { seed: "stream" } });
  const games = interceptCalls("GAMES", (_method, call) => call());
  const response = await worker.fetch(new Request(`http://api${game.path}/stream`), env);
  await scheduler.wait(200);
  expect(games.calls).toHaveLength(1);
  expect(await response.text()).toContain("game.finished");
  expect(games.calls.length).toBeGreaterThan(game.created.game.version / 200);
});

it("makes a stream that is far behind wait for the next minute, once the game's limit is used up", async () => {
  const clock = stopClock();
  const players = [{ name: "Ana" }, ...Array(11).fill({ bot: "easy" })];
  const game = await api.create({ players, rules: { wild: [] }, sandbox: { seed: "long" } });
  const { version } = (await game.delete("/players/0", { token: game.host })).body.game;
  const read = async (after, token) =>
    (await game.get(`/stream?after=${after}`, { token })).text.match(/^id: /gm).length;
  const charged = Math.ceil((version - 2000) / 200) * 200;
  await times(Math.floor(100_000 / charged), () => read(0));

  const minuteOver = Promise.withResolvers();
  const wait = vi.spyOn(Object.getPrototypeOf(scheduler), "wait").mockReturnValue(minuteOver.promise);
  onTestFinished(() => wait.mockRestore());
  clock.now += 20_000;
  const paced = read(0);
  await expect.poll(() => wait.mock.calls).toEqual([[40_000]]);
  expect(await read(version - 2000)).toBe(2000);
  expect(await read(0, game.tokens[0])).toBe(version);

  clock.now += 40_000;
  minuteOver.resolve();
  expect(await paced).toBe(version);
});

it.each(["/turn?wait=60", "/events?after=6&wait=60"])(
  "answers %s at once if it runs an overdue timer",
  async (path) => {
    const clock = stopClock();
    const game = await api.duel({ ...UNEVENTFUL, timer: { seconds: 60 } });
    clock.now += 61_000;
    const { text } = await game.get(path, { token: game.tokens[1] });
    expect(text).toContain(new Date(clock.now + 60_000).toISOString());
  },
);
