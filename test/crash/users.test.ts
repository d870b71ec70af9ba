import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { TrashClient } from "../../src/client/index.js";
import { fold, toGame } from "../../src/engine/index.js";
import { times } from "../support/api.js";
import { appsWith, KEY, seated } from "../support/apps.js";
import { everything, killUnderLoad } from "../support/crashing.js";
import { seeded } from "../support/random.js";
import { startServer } from "../support/server.js";

const USERS = ["a", "b", "c", "d", "e", "f"];

it("has lists and totals that equal what the logs give, however the server is killed", async () => {
  const [server, random] = [await startServer(appsWith()), seeded("users")];
  const app = new TrashClient(server.url, { apiKey: KEY, retries: Number.POSITIVE_INFINITY });
  const kept = new Set();

  await killUnderLoad(server, random, async () => {
    const first = random.int(USERS.length);
    const players = seated(USERS[first], USERS[(first + 1 + random.int(USERS.length - 1)) % USERS.length]);
    let { game, seats } = await app.createGame({ players, rules: { rowSize: 2, rowsToWin: 1 } });
    for (let turns = random.int(12); game.turn && turns > 0; turns--) {
      ({ game } = await app.game(game.id, seats[game.turn.seat].token).playMove({ type: "auto" }));
    }
    if (random.oneIn(5)) await app.game(game.id).deleteGame();
    else kept.add(game.id);
  });

  // The lists are read first, as reading a log would wake its game and help them along.
  const line = ({ id, status, winner }) => `${id} ${status} ${winner}`;
  await sleep(35_000);
  const found = {
    all: (await everything((query) => app.listGames(query), "games")).map(line).sort(),
    leaders: (await everything((query) => app.getLeaderboard("site", query), "entries")).map(
      ({ userId, played, won }) => ({ userId, played, won }),
    ),
    users: await times(USERS.length, async (index) => {
      const { played, won } = await app.getUser(USERS[index]);
      const games = (await everything((query) => app.listUserGames(USERS[index], query), "games")).map(line).sort();
      return { played, won, games, turns: (await app.listUserTurns(USERS[index])).games.map(({ id }) => id).sort() };
    }),
  };

  const games = [];
  for (const id of kept) games.push(toGame(id, fold((await app.game(id).exportGame()).events)));
  const users = USERS.map((id) => {
    const own = games.filter(({ players }) => players.some(({ userId }) => userId === id));
    const holds = (game, seat) => game.players[seat]?.userId === id;
    return {
      played: own.filter(({ status }) => status === "finished").length,
      won: own.filter((game) => holds(game, game.winner)).length,
      games: own.map(line).sort(),
      turns: own.flatMap((game) => (holds(game, game.turn?.seat) ? [game.id] : [])).sort(),
    };
  });
  const leaders = users
    .map(({ played, won }, index) => ({ userId: USERS[index], played, won }))
    .sort((one, other) => other.won - one.won || one.played - other.played);
  expect(games.length).toBeGreaterThan(50);
  expect(found).toEqual({ all: games.map(line).sort(), leaders, users });
});
