import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { ANA_AND_BO, AUTO, DRAW, outcome, tally, times } from "../support/api.js";
import { appsWith, as, seated, withKey } from "../support/apps.js";
import { OPERATIONS } from "../support/contract.js";
import { startReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const server = useServer(appsWith());

it("plays a move once that is sent twenty times at once under one key", async () => {
  const game = await server.create({ players: [{ name: "Ana" }, { bot: "normal" }] });
  const replies = await times(20, () => game.move(0, AUTO, { key: "once" }));
  expect(new Set(replies.map(({ text }) => text)).size).toBe(1);
  expect(tally(replies.map(({ headers }) => headers.get("idempotent-replayed")))).toEqual({ null: 1, true: 19 });
  expect(await game.read()).toEqual(replies[0].body.game);
});

it("creates one game for twenty requests at once under one key", async () => {
  const key = randomUUID();
  expect(new Set(await times(20, async () => (await server.create({}, { key })).id)).size).toBe(1);
});

it("gives every POST its first reply again, later in the game and after a restart", async () => {
  const receiver = await startReceiver();
  const sent = [];
  const post = async (path, options) => {
    const keyed = { ...options, key: randomUUID() };
    const first = await server.call("POST", path, keyed);
    expect(first.status, first.text).toBeLessThan(300);
    sent.push({ path, keyed, first });
    return first.body;
  };
  const created = await post("/v1/games", {
    body: { players: [{ name: "Ana" }], seats: 3, webhooks: [receiver.hook()] },
  });
  const game = server.gameAt(created.game.id);
  const host = { token: created.hostToken };
  const joined = await post(`${game.path}/players`, { body: { name: "Bo" } });
  for (const path of ["code", "watch-token"]) await post(`${game.path}/${path}`, { ...host, body: { replace: true } });
  await post(`${game.path}/start`, host);
  await post(`${game.path}/moves`, { token: created.seats[0].token, body: AUTO });
  await post(`${game.path}/players/1/token`, { token: joined.token });
  const { id } = await post(`${game.path}/webhooks`, { ...host, body: { url: receiver.url } });
  await post(`${game.path}/webhooks/${id}/retry`, host);
  await post(`${game.path}/cancel`, host);
  await post(`${game.path}/rematch`, host);
  await post("/v1/lobbies/again/match", { body: { name: "Cy" } });
  const invited = await server.create({ players: seated("ana", "bo"), invite: ["cy"], chat: "text" }, withKey());
  await post(`${invited.path}/decline`, as("cy"));
  await post(`${invited.path}/chat`, as("ana", { body: { text: "Hi" } }));
  await post(`${invited.path}/players/0/return`, as("ana"));
  await post(`${invited.path}/host/token`, withKey());
  // Signing a token and testing a webhook store nothing. The other three can be repeated with no key.
  const keyless = [
    "createUserToken",
    "createGuest",
    "testAppWebhook",
    "mergeGuest",
    "addPushSubscription",
    "retryAppWebhook",
  ];
  const storing = ({ method, operationId }) => method === "POST" && !keyless.includes(operationId);
  expect(sent).toHaveLength(OPERATIONS.filter(storing).length);

  const before = await game.read();
  await server.restart();
  for (const { path, keyed, first } of sent) {
    const again = await server.call("POST", path, keyed);
    expect(again.status).toBe(first.status);
    expect(again.text).toBe(first.text);
    expect(again.headers.get("idempotent-replayed")).toBe("true");
  }
  expect(await game.read()).toEqual(before);
});

it("refuses a key that comes with another request", async () => {
  const key = randomUUID();
  const game = await server.create({ players: ANA_AND_BO }, { key });
  expect(outcome(await server.call("POST", "/v1/games", { key }))).toBe("422 idempotency_key_reused");
  await game.move(0, DRAW, { key });
  expect(outcome(await game.move(0, AUTO, { key }))).toBe("422 idempotency_key_reused");
});

it("counts a request as the same however it is spelt", async () => {
  const game = await server.duel();
  await game.move(0, DRAW, { key: "k" });
  const again = await game.move(0, { from: "STOCK", playForced: null, type: "Draw" }, { key: "k" });
  expect(again.headers.get("idempotent-replayed")).toBe("true");
});

it("keeps each caller's keys apart, and a refusal uses none up", async () => {
  const game = await server.duel();
  expect(outcome(await game.move(1, AUTO, { key: "1" }))).toBe("409 not_your_turn");
  await game.move(0, AUTO, { key: "1" });
  expect((await game.move(1, AUTO, { key: "1" })).body.events[0]).toMatchObject({ seat: 1 });
});

it("does not hand a new token to the dead one under a key that could be guessed", async () => {
  const game = await server.duel();
  const replace = () => game.post("/players/0/token", { token: game.tokens[0], key: "1" });
  expect(outcome(await replace())).toBe("200");
  expect(outcome(await replace())).toBe("401 token_invalid");
});

it.each([
  ["the host's", (game) => game.host, "POST", "/players/0/token", "/cancel"],
  ["the host's", (game) => game.host, "DELETE", "/players/2", "/cancel"],
  ["a seat's", (game) => game.tokens[0], "POST", "/players/0/token", "/rematch"],
  ["a seat's", (game) => game.tokens[2], "DELETE", "/players/2", "/rematch"],
])(
  "refuses %s key for another request after one that could kill a token (%#)",
  async (_whose, tokenOf, method, first, second) => {
    const game = await server.create({ players: [{ name: "Ana" }, { name: "Bo" }, { name: "Cy" }] });
    const [token, key] = [tokenOf(game), "one-key-for-two-requests"];
    const { body } = await server.call(method, game.path + first, { token, key });
    const next = token === game.host ? token : (body.token ?? token);
    expect(outcome(await game.post(second, { token: next, key }))).toBe("422 idempotency_key_reused");
  },
);
