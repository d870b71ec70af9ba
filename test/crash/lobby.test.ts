import { expect, it } from "vitest";
import { TrashClient } from "../../src/client/index.js";
import { everything, killUnderLoad } from "../support/crashing.js";
import { seeded } from "../support/random.js";
import { startCommand } from "../support/server.js";

it("has a lobby that comes to agree with its games by itself, however the server is killed", async () => {
  const [server, random] = [await startCommand(), seeded("lobby")];
  const trash = new TrashClient(server.url, { retries: Number.POSITIVE_INFINITY });
  const waiting = new Map();

  await killUnderLoad(server, random, async () => {
    let { game, hostToken } = await trash.createGame({ lobby: "busy", seats: 3, players: [{ name: "Ana" }] });
    const host = trash.game(game.id, hostToken);
    for (let joins = random.int(3); joins > 0; joins--) ({ game } = await host.joinGame({ name: "Bo" }));
    if (random.oneIn(4)) await host.deleteGame();
    else if (random.oneIn(3)) await host.cancelGame();
    else if (game.status === "waiting") waiting.set(game.id, game);
  });

  async function listed() {
    const games = await everything((query) => trash.listLobbyGames("busy", query), "games");
    return new Map(games.map((game) => [game.id, game]));
  }
  expect(waiting.size).toBeGreaterThan(10);
  await expect.poll(listed, { timeout: 60_000, interval: 500 }).toEqual(waiting);
});
