import { env, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, it, vi } from "vitest";
import { AUTO, DRAW, outcome } from "../support/api.js";
import { api, breakLog, inside, objectOf, skipAhead } from "./inside.js";

const timer = { seconds: 600 };
const PAST_DEADLINE_MS = 601_000;
const timeouts = async (game) => (await game.log()).filter(({ type }) => type === "turn.timed_out").length;

it.each([
  ["a person", { name: "Bo" }],
  ["a bot", { bot: "normal" }],
])("lets the timeout beat a late move against %s, though the alarm has not rung", async (_whom, rival) => {
  const game = await api.create({ players: [{ name: "Ana" }, rival], timer });
  skipAhead(PAST_DEADLINE_MS);
  expect(outcome(await game.move(0, DRAW))).toBe("409 not_your_turn");
  expect(await timeouts(game)).toBe(1);
});

it("does not write the alarm for each turn, and sets it again when it rings early", async () => {
  const game = await api.duel({ timer });
  const setAlarm = await inside(game, ({ storage }) => vi.spyOn(storage, "setAlarm"));
  skipAhead(1000);
  for (const seat of [0, 1, 0, 1]) await game.move(seat, AUTO);
  expect(setAlarm).not.toHaveBeenCalled();

  await runDurableObjectAlarm(objectOf(game));
  expect(setAlarm.mock.calls).toEqual([[Date.parse((await game.read()).turn.deadline)]]);
  expect(await timeouts(game)).toBe(0);
});

it("comes back after an alarm whose write failed", async () => {
  const game = await api.duel({ timer });
  const mend = await breakLog(game);
  skipAhead(PAST_DEADLINE_MS);
  await runDurableObjectAlarm(objectOf(game));
  await mend();
  expect(await runDurableObjectAlarm(objectOf(game))).toBe(true);
  expect(await timeouts(game)).toBe(1);
});

it("lists a game for an hour, and an empty lobby then erases itself", async () => {
  await api.create({ lobby: "hourly" });
  const listed = async () => (await api.call("GET", "/v1/lobbies/hourly/games")).body.games.length;
  skipAhead(59 * 60_000);
  expect(await listed()).toBe(1);
  vi.restoreAllMocks();
  skipAhead(60 * 60_000);
  expect(await listed()).toBe(0);

  const lobby = env.LOBBIES.getByName("hourly");
  await runDurableObjectAlarm(lobby);
  const tables = (_lobby, { storage }) => storage.sql.exec("SELECT name FROM sqlite_master").toArray();
  expect(await runInDurableObject(lobby, tables)).toEqual([]);
});
