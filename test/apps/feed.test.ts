import { expect, it } from "vitest";
import { TrashClient } from "../../src/client/index.js";
import { AUTO, outcome, UNEVENTFUL } from "../support/api.js";
import { ADMIN_KEY, appsWith, as, KEY, OTHER_KEY, seated, siteOn, tokenOf, withKey } from "../support/apps.js";
import { startServer, useServer } from "../support/server.js";

const server = useServer(appsWith({ feed: { events: ["*"] } }));
const site = siteOn(server);
const LONG = { rules: {}, ...UNEVENTFUL };

const read = (query, on = server) => on.call("GET", `/v1/apps/site/events?${query}`, withKey());
const now = async () => (await read("after=now")).body.cursor;
const line = ({ type, data: { seat, userId } }) => [type, seat, userId].filter((part) => part !== null).join(" ");

/** One game's events so far, as lines. */
async function linesOf({ id }, after = "", on = server) {
  const { events } = (await read(`after=${after}`, on)).body;
  return events.filter(({ data }) => data.gameId === id).map(line);
}

it("tells what happened in a game, with people's turns only, and goes on to its deletion", async () => {
  const after = await now();
  const players = [...seated("ana"), { bot: "easy" }];
  const game = await site.open([], { ...LONG, players, invite: ["bo"], metadata: { room: "7" } });
  await game.post("/decline", as("bo"));
  await game.move(0, AUTO);
  await game.delete("/players/0", as("ana"));
  await game.post("/rematch", as("ana"));
  const log = await game.log();
  await game.delete("", withKey());
  await expect
    .poll(() => linesOf(game, after))
    .toEqual([
      ...["game.created", "player.joined 0 ana", "player.joined 1", "seat.declined 2 bo", "game.started"],
      ...["turn.started 0 ana", "turn.started 0 ana", "player.resigned 0 ana", "game.finished 1"],
      ...["rematch.created", "game.deleted"],
    ]);
  const events = (await read(`after=${after}`)).body.events.filter(({ data }) => data.gameId === game.id);
  expect(events.pop().data).toEqual({ gameId: game.id, seq: null, seat: null, userId: null, metadata: { room: "7" } });
  for (const { type, timestamp, data } of events) expect(log[data.seq - 1]).toMatchObject({ type, at: timestamp });
});

it("goes on from a cursor or from any event's id", async () => {
  const after = await now();
  const game = await site.open(["ana", "bo"]);
  await expect.poll(() => linesOf(game, after)).toHaveLength(5);
  const { events } = (await read(`after=${after}`)).body;
  const first = (await read(`after=${after}&limit=2`)).body;
  expect(first).toEqual({ events: events.slice(0, 2), cursor: events[1].id, hasMore: true });
  expect((await read(`after=${events[2].id}`)).body).toMatchObject({ events: events.slice(3), hasMore: false });
  expect((await read(`after=${events.at(-1).id}`)).body).toEqual({
    events: [],
    cursor: events.at(-1).id,
    hasMore: false,
  });
});

it("refuses a cursor that it did not give, and an app with no feed", async () => {
  const [epoch] = (await now()).split("-");
  expect(outcome(await read("after=000000000000-0"))).toBe("410 cursor_expired");
  expect(outcome(await read(`after=${epoch}-999999&wait=60`))).toBe("410 cursor_expired");
  expect(outcome(await read("after=yesterday"))).toBe("422 invalid_request");
  expect(outcome(await server.call("GET", "/v1/apps/other/events", withKey(OTHER_KEY)))).toBe("404 feed_not_found");
  expect(outcome(await server.call("GET", "/v1/apps/none/events", withKey(ADMIN_KEY)))).toBe("404 app_not_found");
});

it("takes an erased user out, also from a deleted game, and gives a guest's events to their user", async () => {
  const after = await now();
  const [deleted, merged, both] = [
    await site.win("gone", "bo"),
    await site.win("guest_7", "bo"),
    await site.win("guest_7", "member"),
  ];
  await deleted.delete("", withKey());
  await expect.poll(() => linesOf(deleted, after)).toContain("game.deleted");
  await expect.poll(() => linesOf(both, after)).toContain("game.finished 0 guest_7");
  await expect.poll(async () => (await site.user("member")).played).toBe(1);
  await site.erase("gone");
  await server.call("POST", "/v1/users/me/merge", as("member", { body: { guestToken: tokenOf("guest_7") } }));
  expect(await linesOf(deleted, after)).toContain("game.finished 0");
  expect((await read(`after=${after}`)).text).not.toContain("gone");
  await expect.poll(() => linesOf(merged, after)).toContain("game.finished 0 member");
  expect(await linesOf(both, after)).toContain("game.finished 0 guest_7");
});

it("does not tell a restored game's past again, nor of a deletion", async () => {
  const after = await now();
  const game = await site.open(["ana", "bo"], LONG);
  const asAdmin = (body) => withKey(ADMIN_KEY, { body });
  const backup = (await game.get("/backup", asAdmin())).body;
  await game.delete("", withKey());
  expect(outcome(await server.call("PUT", `${game.path}/backup`, asAdmin(backup)))).toBe("201");
  await game.move(0, AUTO);
  await expect
    .poll(async () => (await linesOf(game, after)).slice(4))
    .toEqual(["turn.started 0 ana", "game.deleted", "turn.started 1 bo"]);
});

it("gives a client the usual events from when the feed was turned on, through an outage", async () => {
  const own = await startServer(appsWith());
  const older = await siteOn(own).open(["ana", "bo"], LONG);
  await own.restart(appsWith({ feed: {} }));
  const events = new TrashClient(own.url, { apiKey: KEY }).events();
  const next = async () => line((await events.next()).value);
  const first = next();
  await older.move(0, AUTO);
  await older.delete("/players/0", withKey());
  expect(await first).toBe("game.finished 1 bo");

  const second = next();
  await own.restart(appsWith({ feed: {} }));
  await siteOn(own).open(["ana", "bo"]);
  expect([await second, await next()]).toEqual(["game.created", "game.started"]);
  await events.return();
  await expect(new TrashClient(own.url, { apiKey: ADMIN_KEY }).events().next()).rejects.toThrow("give `app`");
});
