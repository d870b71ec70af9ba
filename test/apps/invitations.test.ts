import { expect, it } from "vitest";
import { verifyGame } from "../../src/engine/index.js";
import { outcome, tally, times } from "../support/api.js";
import { appsWith, as, seated, siteOn, tokenOf, withKey } from "../support/apps.js";
import { useServer } from "../support/server.js";

const server = useServer(appsWith());
const site = siteOn(server);
const invite = (from, to, more) => server.create({ invite: to, ...more }, as(from));
const tryInviting = async (from, to, more) =>
  outcome(await server.call("POST", "/v1/games", as(from, { body: { invite: to }, ...more })));
const invitationsOf = async (id) => (await site.get(`/v1/users/${id}/invitations?limit=50`)).games;
const typesOf = async (game) => (await game.log()).map(({ type }) => type);

it("names an invitee as given or as they are known, and seats them under their own name", async () => {
  await server.create({ players: [{ userId: "bo", name: "Bo" }] }, withKey());
  await expect.poll(async () => (await site.user("bo")).name).toBe("Bo");
  const game = await invite("ana", ["bo", { userId: 43, name: "Loser" }, 44]);
  expect((await game.read()).players.map(({ reservedFor }) => reservedFor)).toEqual([
    null,
    { userId: "bo", name: "Bo" },
    { userId: "43", name: "Loser" },
    { userId: "44", name: null },
  ]);
  const { body } = await game.post("/players", { token: tokenOf("43", { name: "Cy" }), body: {} });
  expect(body.game.players[2].name).toBe("Cy");
});

it.each([
  [{ invite: [{ userId: "bo", nam: "Bo" }] }, "/invite/0/nam"],
  [{ invite: [{ name: "Bo" }] }, "/invite/0/userId"],
  [{ invite: [true] }, "/invite/0"],
  [{ invite: ["bo", { userId: "bo" }] }, "/invite/1"],
  [{ invite: ["bo"], inviteExpiresIn: 4 }, "/inviteExpiresIn"],
  [{ inviteExpiresIn: 60 }, "/inviteExpiresIn"],
])("points at what is wrong in %j", async (body, pointer) => {
  const reply = await server.call("POST", "/v1/games", as("ana", { body }));
  expect(reply.body.errors[0].pointer).toBe(pointer);
});

it("lists invitations newest first until they are answered, and still names whoever declined", async () => {
  const first = await invite("di", ["ed", { userId: "fay", name: "Fay" }]);
  const second = await server.create({ players: seated("di"), invite: ["fay"], metadata: { cup: "1" } }, withKey());
  await expect.poll(async () => (await invitationsOf("fay")).map(({ id }) => id)).toEqual([second.id, first.id]);
  const page = await site.get("/v1/users/me/invitations?limit=1", as("fay"));
  expect(page.games).toEqual([expect.objectContaining({ id: second.id, sandbox: false, visibility: "link" })]);
  expect(page.games[0].metadata).toBeUndefined();
  expect((await site.get(`/v1/users/me/invitations?cursor=${page.nextCursor}`, as("fay"))).games).toHaveLength(1);
  expect(await site.gamesOf("fay")).toEqual([]);

  await first.post("/decline", as("fay"));
  await second.post("/players", as("fay", { body: {} }));
  await expect.poll(() => invitationsOf("fay")).toEqual([]);
  await expect
    .poll(async () => (await invitationsOf("ed"))[0].players[2])
    .toMatchObject({ status: "closed", reservedFor: { userId: "fay", name: "Fay" } });
});

it("allows ten unanswered invitations to one user however they arrive, and frees one for each answer", async () => {
  const keyOf = (index) => ({ key: `a-long-enough-key-${index}` });
  const outcomes = await times(25, (index) => tryInviting("spam", ["gil"], keyOf(index)));
  expect(tally(outcomes)).toEqual({ 201: 10, "409 limit_reached": 15 });
  expect(await tryInviting("spam", ["gil"], keyOf(outcomes.indexOf("201")))).toBe("201");
  expect(await tryInviting("spam", ["hal"])).toBe("201");
  await server.create({ players: seated("spam"), invite: ["gil"] }, withKey());

  await expect.poll(() => invitationsOf("gil")).toHaveLength(11);
  await server.gameAt((await invitationsOf("gil"))[1].id).post("/decline", as("gil"));
  await expect.poll(() => tryInviting("spam", ["gil"])).toBe("201");
  expect(await tryInviting("spam", ["gil"])).toBe("409 limit_reached");
});

it("allows a hundred in all, and counts those in a game that the inviter has left", async () => {
  const ten = Array.from({ length: 10 }, (_, index) => `many-${index}`);
  const [game] = await times(10, () => invite("ivy", ten, { seats: 12 }));
  await game.join("Puppet");
  await game.delete("/players/0", as("ivy"));
  await expect.poll(() => site.gamesOf("ivy")).toHaveLength(9);
  expect(await tryInviting("ivy", ["jo"])).toBe("409 limit_reached");
  await game.post("/cancel", withKey());
  await expect.poll(() => tryInviting("ivy", ["jo"])).toBe("201");
});

it("cancels a game whose creator leaves no other person seated", async () => {
  const game = await invite("kim", ["lou"], { players: [{ bot: "easy" }], seats: 4 });
  await game.delete("/players/0", as("kim"));
  expect((await typesOf(game)).slice(-2)).toEqual(["player.left", "game.cancelled"]);
  expect(verifyGame((await game.get("/export")).body).valid).toBe(true);
  expect(outcome(await game.post("/players", as("lou", { body: {} })))).toBe("409 game_over");
  await expect.poll(() => invitationsOf("lou")).toEqual([]);
});

it("closes the invitations of a user who is erased, and leaves the game to whoever else is seated", async () => {
  const [alone, shared] = [await invite("max", ["ned"]), await invite("max", ["ned", "oz"])];
  await shared.post("/players", as("oz", { body: {} }));
  await expect.poll(() => site.gamesOf("max")).toHaveLength(2);
  await server.call("DELETE", "/v1/users/max", withKey());
  await expect.poll(async () => (await alone.read()).status).toBe("cancelled");
  await expect
    .poll(async () => (await shared.read()).players.map(({ status }) => status))
    .toEqual(["open", "closed", "active"]);
});

it("never seats an invitee under a name that another user chose, though their token has none", async () => {
  await server.create({ players: [{ userId: "known", name: "Known" }] }, withKey());
  await expect.poll(async () => (await site.user("known")).name).toBe("Known");
  const accept = async (game, userId) => {
    const { body } = await game.post("/players", { token: tokenOf(userId, { name: null }), body: {} });
    return body.game.players[body.seat].name;
  };
  const byUser = await invite(
    "bully",
    ["known", "new"].map((userId) => ({ userId, name: "Loser" })),
  );
  expect(await accept(byUser, "known")).toBe("Known");
  expect(await accept(byUser, "new")).toBe("Player 3");
  const byApp = await server.create({ invite: [{ userId: "new", name: "Newt" }] }, withKey());
  expect(await accept(byApp, "new")).toBe("Newt");
});

it("tells a reserved seat from an open one in the game as text", async () => {
  const game = await server.create({ seats: 3, invite: ["bo"] }, as("text-ana"));
  expect((await game.get("/text")).text).toMatch(/\n {2}Reserved seat\n {2}Open seat\n$/);
});
