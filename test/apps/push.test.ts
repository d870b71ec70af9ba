import { beforeAll, expect, it } from "vitest";
import { AUTO, outcome, times, UNEVENTFUL } from "../support/api.js";
import { ADMIN_KEY, appsWith, as, PUSH_KEYS, siteOn, tokenOf, withKey } from "../support/apps.js";
import { startPushService } from "../support/push-service.js";
import { startServer, useServer } from "../support/server.js";

const server = useServer(appsWith());
const site = siteOn(server);
const PATH = "/v1/users/me/push-subscriptions";
const LONG = { rules: {}, ...UNEVENTFUL };

let service;
beforeAll(async () => {
  const stops = [];
  service = await startPushService((await site.get("/v1/health")).pushKey, (stop) => stops.push(stop));
  return () => server.kill().then(stops[0]);
});

const add = (userId, body) => server.call("POST", PATH, as(userId, { body }));
const idsOf = async (userId, on = server) =>
  (await on.call("GET", PATH, as(userId))).body.subscriptions.map(({ id }) => id);

async function subscribe(userId, more = {}, ...answers) {
  const browser = service.subscribe(...answers);
  const { id } = (await add(userId, { ...browser.subscription, ...more })).body;
  return { ...browser, id, titles: () => browser.messages.map(({ notification }) => notification?.title) };
}

it.concurrent("tells each browser of an invitation, turns and the end, in its language and under one tag", async ({
  expect,
}) => {
  const phone = await subscribe("ana", { lang: "cs-CZ", gameUrl: "https://site.example/play#game={gameId}" });
  const laptop = await subscribe("ana");
  const game = await site.open([], { ...LONG, players: [{ userId: "bo", name: "$& Bo" }], invite: ["ana"] });
  await expect.poll(laptop.titles).toHaveLength(1);
  await game.post("/players", as("ana"));
  await game.move(0, AUTO);
  await expect.poll(laptop.titles).toHaveLength(2);
  await game.delete("/players/0", as("bo"));
  await expect.poll(laptop.titles).toEqual(["You are invited to a game", "It is your turn", "You win!"]);
  const notification = { title: "You win!", body: "Trash with $& Bo", lang: "en", tag: game.id };
  const navigate = `${server.url}/embed/${game.id}`;
  expect(laptop.messages.at(-1)).toEqual({ web_push: 8030, notification: { ...notification, navigate } });
  await expect
    .poll(() => phone.messages.at(-1).notification)
    .toMatchObject({
      title: "Vyhráváte!",
      navigate: `https://site.example/play#game=${game.id}`,
    });
  expect(new Set(laptop.tries.map(({ headers }) => headers.authorization)).size).toBe(1);
});

it.concurrent("ends a subscription on 404 and 410, drops a message on 413, and waits as 429 asks", async ({
  expect,
}) => {
  const answers = [[404], [410], [413], [429, { "retry-after": "1" }]];
  const [, , tooLarge, busy] = await times(4, (index) => subscribe("cy", {}, answers[index]));
  const game = await site.open(["cy", "di"], LONG);
  await expect.poll(busy.titles).toEqual(["It is your turn"]);
  expect(busy.tries[1].at - busy.tries[0].at).toBeGreaterThanOrEqual(990);
  expect((await idsOf("cy")).sort()).toEqual([tooLarge.id, busy.id].sort());
  await game.post("/cancel", withKey());
  await expect.poll(() => tooLarge.tries.map(({ status }) => status)).toEqual([413, 201]);
  expect(tooLarge.titles()).toEqual(["The game was cancelled"]);
});

it("keeps ten subscriptions a user, each endpoint once", async () => {
  const body = (number) => ({ endpoint: `${service.url}/unused/${number}`, keys: PUSH_KEYS });
  const ids = await times(10, async (number) => (await add("many", body(number))).body.id);
  expect(await add("many", body(3))).toMatchObject({ status: 201, body: { id: ids[3] } });
  expect(outcome(await add("many", body(10)))).toBe("409 limit_reached");
  expect(outcome(await server.call("DELETE", `${PATH}/${ids[0]}`, as("many")))).toBe("204");
  expect((await idsOf("many")).sort()).toEqual(ids.slice(1).sort());
});

it.each([
  ["/endpoint", { endpoint: "https://push.internal/1" }],
  ["/keys/p256dh", { keys: { ...PUSH_KEYS, p256dh: `B${"A".repeat(86)}` } }],
  ["/keys/auth", { keys: { ...PUSH_KEYS, auth: "short" } }],
  ["/gameUrl", { gameUrl: "javascript:alert('{gameId}')" }],
])("refuses a wrong %s", async (pointer, wrong) => {
  const { body } = await add("wrong", { endpoint: service.url, keys: PUSH_KEYS, ...wrong });
  expect(body.errors).toMatchObject([{ pointer }]);
});

it("moves a guest's subscriptions to their user, backs them up, and erases them for good", async () => {
  const { id } = await subscribe("guest_9");
  await server.call("POST", "/v1/users/me/merge", as("member", { body: { guestToken: tokenOf("guest_9") } }));
  expect(await idsOf("guest_9")).toEqual([]);
  const backups = async () => (await site.get("/v1/apps/site/user-backups", withKey(ADMIN_KEY))).users;
  const backup = (await backups()).find(({ push }) => push.subscriptions[0]?.id === id);
  const restore = (on) =>
    on.call("PUT", `/v1/apps/site/user-backups/${backup.key}`, withKey(ADMIN_KEY, { body: backup }));

  const withoutPush = await startServer({ ...appsWith(), VAPID_KEY: "" });
  await restore(withoutPush);
  expect(await idsOf("member", withoutPush)).toEqual([id]);
  expect((await withoutPush.call("GET", "/v1/health")).body.pushKey).toBeNull();
  const body = { endpoint: service.url, keys: PUSH_KEYS };
  expect(outcome(await withoutPush.call("POST", PATH, as("member", { body })))).toBe("409 push_not_configured");

  await site.erase("member");
  await restore(server);
  expect(await idsOf("member")).toEqual([]);
  expect(JSON.stringify(await backups())).not.toContain(id);
});
