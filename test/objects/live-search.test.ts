import { abortAllDurableObjects, runDurableObjectAlarm } from "cloudflare:test";
import { expect, it } from "vitest";
import { afterFirstAlarm, api, connect, stopClock, stubOf } from "../support/workerd.js";

it("lists a live search for as long as its seeker is there", async () => {
  const seek = async (name) =>
    (await api.call("POST", "/v1/lobbies/long/match", { body: { name, awayAfter: 30 } })).body;
  const { game, token } = await seek("Ana");
  await connect(api.gameAt(game.id, [token]), 0);
  stopClock();
  expect((await seek("Bo")).game).toMatchObject({ id: game.id, status: "playing" });
});

it("drops someone who joins a live search directly and never connects", async () => {
  const clock = stopClock();
  const body = { name: "Ana", seats: 3, awayAfter: 30 };
  const { game: opened, token } = (await api.call("POST", "/v1/lobbies/direct/match", { body })).body;
  const game = api.gameAt(opened.id, [token]);
  await connect(game, 0);
  await game.join("Ghost");
  clock.now += 10_000;
  await runDurableObjectAlarm(stubOf(game));
  expect((await game.read()).players.map(({ name }) => name)).toEqual(["Ana", null, null]);
});

it("ends a live search whose socket was lost in a crash, with no request made", async () => {
  const clock = stopClock();
  const body = { name: "Ana", awayAfter: 30 };
  const { game: opened, token } = (await api.call("POST", "/v1/lobbies/crash/match", { body })).body;
  const game = api.gameAt(opened.id, [token]);
  await connect(game, 0);
  clock.now += 5000;
  await runDurableObjectAlarm(stubOf(game));
  await afterFirstAlarm(game);
  expect((await api.call("GET", "/v1/lobbies/crash/games")).body.games).toHaveLength(1);
  await abortAllDurableObjects();
  for (const ms of [60_000, 10_000, 10_000]) {
    clock.now += ms;
    await runDurableObjectAlarm(stubOf(game));
  }
  await expect.poll(async () => (await api.call("GET", "/v1/lobbies/crash/games")).body.games).toEqual([]);
});

it("refuses a start that a closed tab leaves too small, and changes nothing", async () => {
  stopClock();
  const body = { name: "Ana", seats: 4, awayAfter: 30 };
  const { game: opened, token } = (await api.call("POST", "/v1/lobbies/short/match", { body })).body;
  const game = api.gameAt(opened.id, [token]);
  game.tokens.push((await game.join("Bo")).body.token);
  await connect(game, 1);
  await abortAllDurableObjects();
  const before = await game.read();
  expect((await game.post("/start", { token })).body.code).toBe("not_enough_players");
  expect(await game.read()).toEqual(before);
  expect(before.players[1].name).toBe("Bo");

  await game.join("Cy");
  expect((await game.read()).players.map(({ name }) => name)).toEqual(["Ana", "Cy", null, null]);
});
