import { expect, it } from "vitest";
import { TrashClient } from "../../src/client/index.js";
import { fold, toGame } from "../../src/engine/index.js";
import { times } from "../support/api.js";
import { appsWith, as, KEY, seated, siteOn } from "../support/apps.js";
import { everything, killUnderLoad } from "../support/crashing.js";
import { seeded } from "../support/random.js";
import { startCommand } from "../support/server.js";

const USERS = ["a", "b", "c", "d", "e", "f"];

it("has lists and totals that equal what the logs give, however the server is killed", async () => {
  const [server, random] = [await startCommand(appsWith()), seeded("users")];
  const app = new TrashClient(server.url, { apiKey: KEY, retries: Number.POSITIVE_INFINITY });
  const kept = new Map();

  await killUnderLoad(server, random, async () => {
    const first = random.int(USERS.length);
    const players = seated(USERS[first], USERS[(first + 1 + random.int(USERS.length - 1)) % USERS.length]);
    let { game, seats } = await app.createGame({ players, rules: { rowSize: 2, rowsToWin: 1 } });
    for (let turns = random.int(12); game.turn && turns > 0; turns--) {
      ({ game } = await app.game(game.id, seats[game.turn.seat].token).playMove({ type: "auto" }));
    }
    if (random.oneIn(5)) await app.game(game.id).deleteGame();
    else kept.set(game.id, game);
  });

  const line = ({ id, status, winner }) => `${id} ${status} ${winner}`;
  const games = [...kept.values()];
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

  // These reads wake no game, so only the games' alarms can bring the lists up to date.
  const lists = async () => ({
    all: (await everything((query) => app.listGames(query), "games")).map(line).sort(),
    leaders: (await everything((query) => app.getLeaderboard("site", query), "entries")).map(
      ({ userId, played, won }) => ({ userId, played, won }),
    ),
    users: await times(USERS.length, async (index) => {
      const { played, won } = await app.getUser(USERS[index]);
      const games = (await everything((query) => app.listUserGames(USERS[index], query), "games")).map(line).sort();
      return { played, won, games };
    }),
  });
  const atLength = { timeout: 120_000, interval: 1000 };
  await expect
    .poll(lists, atLength)
    .toEqual({ all: games.map(line).sort(), leaders, users: users.map(({ turns, ...rest }) => rest) });
  const turnsOf = async (index) => (await app.listUserTurns(USERS[index])).games.map(({ id }) => id).sort();
  await expect.poll(() => times(USERS.length, turnsOf), atLength).toEqual(users.map(({ turns }) => turns));
  for (const game of games) expect(toGame(game.id, fold((await app.game(game.id).exportGame()).events))).toEqual(game);
});

it("finishes a rename, a ban and a merge that a crash has cut short", async () => {
  const server = await startCommand(appsWith());
  const site = siteOn(server);
  const app = new TrashClient(server.url, { apiKey: KEY });
  const guest = await app.createGuest("site");
  const games = await times(200, () => site.open(["rude", guest.userId, "cheat"]));
  const gamesOf = (userId) => everything((query) => app.listUserGames(userId, query), "games");
  for (const userId of ["rude", guest.userId, "cheat"]) await expect.poll(() => gamesOf(userId)).toHaveLength(200);

  await Promise.all([
    app.renameUser("rude", { name: "Polite" }),
    app.banUser("cheat"),
    server.call("POST", "/v1/users/me/merge", as("ana", { body: { guestToken: guest.token } })),
  ]);
  await server.restart();

  // Reading the app's list wakes no user, so only their alarms can finish the jobs.
  const players = [{ name: "Polite" }, { userId: "ana" }, { status: "resigned" }];
  await expect
    .poll(() => everything((query) => app.listGames(query), "games"), { timeout: 120_000, interval: 1000 })
    .toMatchObject(games.map(() => ({ players })));
});
