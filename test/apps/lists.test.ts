import { expect, it } from "vitest";
import { TrashClient } from "../../src/client/index.js";
import { AUTO, outcome, times } from "../support/api.js";
import { appsWith, as, KEY, OTHER_KEY, seated, siteOn, tokenOf, withKey } from "../support/apps.js";
import { startServer, useServer } from "../support/server.js";

const server = useServer(appsWith());
const site = siteOn(server);

it.each(["auth0|5f7c", "a/b", "ana@example.com", "Žofie", "100%25 ?#", "__proto__", "🃏".repeat(128)])(
  "takes the user id %s in paths and lists",
  async (id) => {
    const game = await site.open([id, "rival"]);
    await expect.poll(() => site.turnsOf(id)).toEqual([game.id]);
    await game.delete("/players/1", withKey());
    await expect.poll(() => site.user(id)).toMatchObject({ id, played: 1, won: 1 });
    expect((await site.get(`/v1/games?userId=${encodeURIComponent(id)}`)).games).toMatchObject([{ id: game.id }]);
    expect((await site.get("/v1/users/me", { token: tokenOf(id) })).id).toBe(id);
    expect(await site.get(`/v1/users/${encodeURIComponent(id)}`, withKey(OTHER_KEY))).toEqual({
      id,
      app: "other",
      banned: false,
      name: null,
      played: 0,
      won: 0,
      rank: null,
    });
  },
);

it("lists games newest first, by status and in pages, with places, until they are deleted", async () => {
  const own = await startServer(appsWith());
  const app = siteOn(own);
  const waiting = await app.open(["ana"]);
  const finished = await app.open(["ana", "bo", "cy"]);
  const playing = await app.open(["ana", "bo"]);
  await finished.delete("/players/0", as("ana"));
  const { winner, updatedAt } = await finished.finish();
  await expect.poll(() => app.gamesOf("ana", "?status=finished")).toEqual([finished.id]);

  for (const path of ["/v1/games", "/v1/users/ana/games"]) {
    const first = await app.get(`${path}?limit=2`);
    const second = await app.get(`${path}?limit=2&cursor=${first.nextCursor}`);
    expect([...first.games, ...second.games].map(({ id }) => id)).toEqual([playing.id, finished.id, waiting.id]);
    expect(second.nextCursor).toBe(null);
    expect(first.games[1]).toMatchObject({ winner, endedAt: updatedAt });
    expect(first.games[1].players.map(({ place }) => place)).toEqual(winner === 1 ? [3, 1, 2] : [3, 2, 1]);
  }
  await finished.delete("", withKey());
  await waiting.delete("/players/0", as("ana"));
  await expect.poll(() => app.gamesOf("ana")).toEqual([playing.id]);
  expect((await app.get("/v1/games")).games).toHaveLength(2);
  expect(await app.user("ana")).toMatchObject({ played: 0, rank: null });
});

it("ranks by wins and then fewer games, across pages, and counts only real games of two users", async () => {
  const own = await startServer(appsWith());
  const app = siteOn(own);
  for (const pair of ["ab", "ab", "cb", "db", "be"]) await app.win(...pair);
  await app.win("e", "a", { sandbox: {} });
  await (await app.open([], { players: [...seated("e"), { bot: "easy" }] })).finish();
  await (await app.open(["e", "a"])).post("/cancel", withKey());

  const expected = ["1 a 2/2", "2 c 1/1", "2 d 1/1", "4 b 1/5", "5 e 0/1"];
  for (const period of ["all", "month", "week"]) {
    const entries = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await app.get(`/v1/apps/site/leaderboard?period=${period}&limit=2&cursor=${cursor}`, as("a"));
      entries.push(...page.entries);
      cursor = page.nextCursor;
    }
    expect(entries.map(({ rank, name, won, played }) => `${rank} ${name} ${won}/${played}`)).toEqual(expected);
  }
  expect(await Promise.all([..."acdbe"].map(async (id) => (await app.user(id)).rank))).toEqual([1, 2, 2, 4, 5]);
});

it("gives turns before invitations, longest wait first, and holds a poll until something is new", async () => {
  const invitation = await site.open(["x"], { invite: ["busy"] });
  const [second, first] = [await site.open(["x", "busy"], { rules: {} }), await site.open(["busy", "x"])];
  await expect.poll(() => site.turnsOf("busy")).toEqual([first.id, invitation.id]);
  const { cursor } = await site.get("/v1/users/me/turns", as("busy"));
  expect((await site.get(`/v1/users/me/turns?wait=1&cursor=${cursor}`, as("busy"))).cursor).toBe(cursor);

  const began = Date.now();
  const held = site.turnsOf("busy", `?wait=50&cursor=${cursor}`);
  await site.turnsOf("nobody", "?wait=1");
  await second.move(0, AUTO);
  expect(await held).toEqual([first.id, second.id, invitation.id]);
  expect(Date.now() - began).toBeLessThan(50_000);
});

it("holds 100 polls for a user and no more", async () => {
  const poll = () => server.call("GET", "/v1/users/me/turns?wait=4", as("polling"));
  expect((await times(101, poll)).map(outcome).filter((answer) => answer !== "200")).toEqual(["409 limit_reached"]);
});

it("lets one loop of the client play sixty games, renewing its token as it goes", async () => {
  const app = new TrashClient(server.url, { apiKey: KEY });
  const players = [{ userId: "robot" }, { bot: "normal" }];
  await times(60, () =>
    app.createGame({ players, rules: { rowSize: 2, rowsToWin: 1 }, sandbox: { deals: [["JC", "JD", "QC", "QD"]] } }),
  );
  const tokens = [tokenOf("robot", { key: OTHER_KEY })];
  const userToken = async () => tokens.pop() ?? (await app.createUserToken("robot")).token;
  const robot = new TrashClient(server.url, { userToken });
  let finished = 0;
  for await (const { id, version, turn } of robot.turns()) {
    const { game } = await robot.game(id).playMove({ ...turn.legalMoves[0], expectedVersion: version });
    if (game.status === "finished" && ++finished === 60) break;
  }
  await expect.poll(async () => (await robot.listUserGames("me", { status: "playing" })).games).toEqual([]);
});

it("finds an app's games by one pair of their metadata, from before the first search and after it", async () => {
  const [key, value] = ['a.b "c"]', "50% & 'more'"];
  const open = (user, metadata) => site.open([user, "tagged"], { metadata });
  const app = new TrashClient(server.url, { apiKey: KEY });
  const find = async (query) =>
    (await app.listGames({ metadata: { [key]: value }, ...query })).games.map(({ id }) => id);
  const older = await open("first", { [key]: value, empty: "" });
  await open("first", { [key]: "other", other: value });
  await expect.poll(find).toEqual([older.id]);
  const newer = await open("second", { [key]: value });
  await newer.post("/cancel", withKey());
  await expect.poll(() => find({ status: "cancelled" })).toEqual([newer.id]);
  const { nextCursor } = await app.listGames({ metadata: { [key]: value }, limit: 1 });
  expect(await find({ cursor: nextCursor })).toEqual([older.id]);
  await expect.poll(() => find({ userId: "first" })).toEqual([older.id]);
  expect((await site.get("/v1/games?metadata[empty]=")).games).toMatchObject([{ id: older.id }]);
  await older.delete("", withKey());
  await expect.poll(find).toEqual([newer.id]);

  for (const query of ["metadata.a=1&metadata.b=2", "metadata=a"])
    expect((await site.get(`/v1/games?${query}`)).errors).toEqual([
      { parameter: "metadata", detail: "Give one pair, as metadata.KEY=VALUE." },
    ]);
});
