import { expect, it } from "vitest";
import { TrashClient } from "../../src/client/index.js";
import { appsWith, KEY, seated } from "../support/apps.js";
import { killUnderLoad } from "../support/crashing.js";
import { seeded } from "../support/random.js";
import { startCommand } from "../support/server.js";

const TYPES = ["game.created", "turn.started", "game.finished", "game.deleted"];

it("gives a reader each event once and in order, however it and the server are killed", async () => {
  const [server, random] = [await startCommand(appsWith({ feed: { events: TYPES } })), seeded("feed")];
  const app = new TrashClient(server.url, { apiKey: KEY, retries: Number.POSITIVE_INFINITY });
  const [expected, heard] = [{}, {}];

  // Each reader stops in the middle of a page, and the next knows only the id of the last event that was handled.
  const stop = new AbortController();
  const reading = (async () => {
    for (let after; ; ) {
      const reader = new TrashClient(server.url, { apiKey: KEY });
      for await (const { id, type, data } of reader.events({ after, signal: stop.signal })) {
        heard[data.gameId] = [...(heard[data.gameId] ?? []), `${data.seq} ${type}`];
        after = id;
        if (random.oneIn(20)) break;
      }
    }
  })().catch((error) => error);

  await killUnderLoad(server, random, async () => {
    let { game, seats } = await app.createGame({ players: seated("a", "b"), rules: { rowSize: 2, rowsToWin: 1 } });
    for (let turns = random.int(12); game.turn && turns > 0; turns--)
      ({ game } = await app.game(game.id, seats[game.turn.seat].token).playMove({ type: "auto" }));
    const { events } = await app.game(game.id).exportGame();
    expected[game.id] = events.filter(({ type }) => TYPES.includes(type)).map(({ seq, type }) => `${seq} ${type}`);
    if (!random.oneIn(4)) return;
    await app.game(game.id).deleteGame();
    expected[game.id].push("null game.deleted");
  });

  expect(Object.keys(expected).length).toBeGreaterThan(50);
  await expect.poll(() => heard, { timeout: 120_000, interval: 1000 }).toEqual(expected);
  stop.abort();
  expect((await reading).name).toBe("AbortError");
});
