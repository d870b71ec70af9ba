import { expect, it } from "vitest";
import { verifyGame } from "../../src/engine/index.js";
import { DRAW, outcome } from "../support/api.js";
import { startReceiver } from "../support/receiver.js";
import { startServer, useServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";

const server = useServer();

it("plays an abandoned game to its end with no request made, across a crash", async () => {
  const [own, receiver] = [await startServer(), await startReceiver()];
  const game = await own.duel({
    rules: { rowSize: 1 },
    timer: { seconds: 1 },
    sandbox: { deals: [["JC", "JD", "QC", "QD", "QH", "AS"]] },
    webhooks: [receiver.hook({ events: ["turn.timed_out", "game.finished"] })],
  });
  await expect.poll(() => receiver.events().length).toBeGreaterThan(0);
  await own.restart();
  await expect.poll(() => receiver.events().at(-1)).toMatchObject({ type: "game.finished", winner: 1 });
  expect(receiver.events().map(({ seat }) => seat)).toEqual([0, 1, 0, 1, undefined]);
  expect(verifyGame((await game.get("/export")).body).valid).toBe(true);
});

it("shows the deadline, and resigns a late player where the timer says so", async () => {
  const game = await server.duel({ timer: { seconds: 2, onTimeout: "resign" } });
  const { turn, createdAt } = game.created.game;
  expect(Date.parse(turn.deadline) - Date.parse(createdAt)).toBe(2000);
  const { events } = (await game.get("/events?after=6&wait=30")).body;
  expect(events.map(({ type }) => type)).toEqual(["turn.timed_out", "player.resigned", "game.finished"]);
  expect(events[0].at >= turn.deadline).toBe(true);
});

it("erases a game RETENTION_DAYS after its last event, with no request made", async () => {
  const own = await startServer({ RETENTION_DAYS: String(3 / 86_400) });
  const game = await own.duel();
  const socket = await openSocket(own, game);
  await socket.ask({ type: "auth", token: game.tokens[0] });
  const { updatedAt } = (await socket.ask({ type: "move", move: DRAW })).game;
  expect(await socket.closed).toBe(4404);
  expect(Date.now() - Date.parse(updatedAt)).toBeGreaterThanOrEqual(3000);
  expect(outcome(await game.get())).toBe("404 game_not_found");
});
