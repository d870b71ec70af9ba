import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { TrashClient } from "../../src/client/index.js";
import { times } from "../support/api.js";
import { seeded } from "../support/random.js";
import { startServer } from "../support/server.js";

it("has a lobby that comes to agree with its games by itself, however the server is killed", async () => {
  const [server, random] = [await startServer(), seeded("lobby")];
  const trash = new TrashClient(server.url, { retries: Number.POSITIVE_INFINITY });
  const waiting = new Map();
  let [killing, opened] = [true, 0];

  async function keepOpening() {
    while (killing) {
      let { game, hostToken } = await trash.createGame({ lobby: "busy", seats: 3, players: [{ name: "Ana" }] });
      const host = trash.game(game.id, hostToken);
      for (let joins = random.int(3); joins > 0; joins--) ({ game } = await host.joinGame({ name: "Bo" }));
      if (random.oneIn(4)) await host.deleteGame();
      else if (random.oneIn(3)) await host.cancelGame();
      else if (game.status === "waiting") waiting.set(game.id, game);
      opened++;
    }
  }

  const load = times(8, keepOpening);
  for (let kills = 0; kills < 8; kills++) {
    await expect.poll(() => opened).toBeGreaterThan(opened + 10);
    await sleep(random.int(300));
    await server.restart();
  }
  killing = false;
  await load;

  async function listed() {
    const games = new Map();
    for (let cursor; cursor !== null; ) {
      const page = await trash.listLobbyGames("busy", { cursor, limit: 50 });
      for (const game of page.games) games.set(game.id, game);
      cursor = page.nextCursor;
    }
    return games;
  }
  expect(waiting.size).toBeGreaterThan(10);
  await expect.poll(listed, { timeout: 60_000, interval: 500 }).toEqual(waiting);
});
