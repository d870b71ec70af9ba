import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { appsWith, as, KEY, siteOn, withKey } from "../support/apps.js";
import { launch, ROOT, tempFolder } from "../support/process.js";
import { proxyTo } from "../support/proxy.js";
import { useServer } from "../support/server.js";

const server = useServer(appsWith({ feed: {} }));
const site = siteOn(server);

/** One cup, whose runs share a folder. */
function cupOf(name, users, secondsToJoin = 3600) {
  const cwd = tempFolder();
  const cup = {
    cursorFile: join(cwd, `cup-${encodeURIComponent(name)}.cursor`),
    start(url = server.url) {
      const env = { TRASH_URL: url, TRASH_APP_KEY: KEY, SECONDS_TO_JOIN: String(secondsToJoin) };
      return launch(process.execPath, [join(ROOT, "examples/cup.mjs"), name, ...users], { cwd, env });
    },
    games: async () => (await site.get(`/v1/games?limit=50&metadata.cup=${encodeURIComponent(name)}`)).games,
    match: async (number) => (await cup.games()).find(({ metadata }) => metadata.match === String(number)),
  };
  return cup;
}

const usersIn = ({ players }) => players.map(({ userId, reservedFor }) => userId ?? reservedFor.userId);
const ending = (champion) => ({ code: 0, stdout: expect.stringContaining(`${champion} wins the cup.`), stderr: "" });

/** Both take their seats, and the second resigns. */
async function play(summary) {
  const game = server.gameAt(summary.id);
  const present = usersIn(summary);
  for (const user of present) await game.post("/players", as(user, { body: {} }));
  await game.delete("/players/1", as(present[1]));
}

/** Waits until the match has a game, and gives its summary. */
const opened = (cup, number) => vi.waitUntil(() => cup.match(number), { timeout: 20_000, interval: 25 });

it.concurrent("runs 13 users, of whom one never comes, though it is killed again and again", async ({ expect }) => {
  const users = Array.from({ length: 13 }, (_, index) => `u${index + 1}`);
  const cup = cupOf("Spring cup", users);
  // The first match has a short limit of its own, and u2 is there from the start, so that no other must be quick.
  const first = { players: [{ userId: "u2" }], invite: ["u1"], inviteExpiresIn: 5 };
  const walkover = await server.create({ ...first, metadata: { cup: "Spring cup", match: "8" } }, withKey());
  await opened(cup, 8);
  const played = new Set([walkover.id]);
  let running = cup.start();
  let kills = 0;
  const playNewGames = async () => {
    const fresh = (await cup.games()).filter(({ id }) => !played.has(id));
    for (const { id } of fresh) played.add(id);
    if (fresh.length > 0) {
      await running.killGroup();
      // A kill while the file is being written leaves it empty.
      if (++kills === 3) writeFileSync(cup.cursorFile, "");
      running = cup.start();
    }
    await Promise.all(fresh.map((game) => play(game)));
    return played.size;
  };
  await vi.waitUntil(async () => (await playNewGames()) === 12, { timeout: 50_000, interval: 25 });
  expect(await running.closed).toEqual(ending("u2"));

  const games = await cup.games();
  // u7, u10 and u13 have byes.
  expect(games.map((game) => `${game.metadata.match}: ${usersIn(game).join(" ")}`).sort()).toEqual(
    [
      ...["8: u2 u1", "9: u3 u4", "10: u5 u6", "12: u8 u9", "14: u11 u12"],
      ...["4: u2 u3", "5: u5 u7", "6: u8 u10", "7: u11 u13"],
      ...["2: u2 u5", "3: u8 u11"],
      "1: u2 u8",
    ].sort(),
  );
  expect((await cup.match(8)).status).toBe("cancelled");
});

it.concurrent("gives the next opponent a bye when neither comes", async ({ expect }) => {
  const cup = cupOf("Empty chairs", ["a1", "a2", "a3"], 5);
  expect(await cup.start().closed).toEqual(ending("a3"));
  expect((await cup.games()).map(usersIn)).toEqual([["a1", "a2"]]);
  expect(await cupOf("Empty chairs", ["a1", "a2", "a3"], 3600).start().closed).toEqual(ending("a3"));
});

it.concurrent("gives a walkover at once to one whose opponent declines", async ({ expect }) => {
  const cup = cupOf("Pohár žáků", ["b1", "b2"]);
  const running = cup.start();
  await server.gameAt((await opened(cup, 1)).id).post("/decline", as("b1"));
  expect(await running.closed).toEqual(ending("b2"));
});

it.concurrent("goes on from the games when its cursor has expired", async ({ expect }) => {
  const cup = cupOf("Expired", ["c1", "c2", "c3"]);
  const first = cup.start();
  const semifinal = await opened(cup, 2);
  await expect.poll(() => existsSync(cup.cursorFile) && readFileSync(cup.cursorFile, "utf8")).toBeTruthy();
  await first.killGroup();
  await play(semifinal);
  const expired = "000000000000-1";
  expect((await site.get(`/v1/apps/site/events?after=${expired}`)).code).toBe("cursor_expired");
  writeFileSync(cup.cursorFile, expired);
  const second = cup.start();
  await play(await opened(cup, 1));
  expect(await second.closed).toEqual(ending("c1"));
});

it("opens no second game for a match that the list does not show yet", async ({ expect }) => {
  const cup = cupOf("Behind", ["d1", "d2"]);
  const first = cup.start();
  const final = await opened(cup, 1);
  await first.killGroup();
  await play(final);
  const behind = await proxyTo(server, (request) => {
    request.url = request.url.replace("metadata.cup=Behind", "metadata.cup=none");
    return true;
  });
  expect(await cup.start(behind.url).closed).toEqual(ending("d1"));
  expect(await cup.games()).toHaveLength(1);
});

it.concurrent("opens a match again when its game is deleted", async ({ expect }) => {
  const cup = cupOf("Deleted", ["e1", "e2"]);
  const running = cup.start();
  const final = await opened(cup, 1);
  await running.printed(/Match 1/);
  await server.gameAt(final.id).delete("", withKey());
  await running.printed(/Match 1.*\nMatch 1/);
  await play(final);
  expect(await running.closed).toEqual(ending("e1"));
});

it.concurrent("refuses a user who is named twice", async ({ expect }) => {
  expect(await cupOf("Twice", ["f1", "f1"]).start().closed).toMatchObject({ code: 2, stdout: "" });
});

it.concurrent("leaves out a winner who is erased, and two who are banned", async ({ expect }) => {
  const cup = cupOf("Gone", ["g1", "g2", "g3", "g4", "g5", "g6"]);
  for (const user of ["g4", "g5", "g6"]) await site.ban(user);
  const running = cup.start();
  await play(await opened(cup, 4));
  const semifinal = await opened(cup, 2);
  await play(semifinal);
  expect(await running.closed).toEqual(ending("g1"));

  const other = cupOf("Erased", ["h1", "h2", "h3", "h4"]);
  const second = other.start();
  await play(await opened(other, 2));
  await site.erase("h1");
  await expect.poll(async () => (await other.match(2)).players[0].userId).toBeNull();
  await play(await opened(other, 3));
  expect(await second.closed).toEqual(ending("h3"));
  expect(await cupOf("Erased", ["i1", "i2"]).start().closed).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("new name"),
  });
});
