import { Webhook } from "standardwebhooks";
import { expect, it } from "vitest";
import { TrashClient } from "../../src/client/index.js";
import { AUTO, outcome, times, UNEVENTFUL } from "../support/api.js";
import { appsWith, as, KEY, OTHER_KEY, siteOn, withKey } from "../support/apps.js";
import { checkSchema } from "../support/contract.js";
import { everything } from "../support/crashing.js";
import { SECRET, startReceiver } from "../support/receiver.js";
import { startServer } from "../support/server.js";

/** Nobody wins in one turn, as a bot may on a short row. */
const LONG = { rules: {} };

it("tells the app whose turn it is in its games, matches and rematches, with their metadata", async () => {
  const receiver = await startReceiver();
  const server = await startServer(appsWith({ webhook: receiver.hook() }));
  const game = await siteOn(server).open(["ana"], {
    ...LONG,
    players: [{ userId: "ana" }, { bot: "easy" }],
    metadata: { room: "7" },
  });
  await game.post("/cancel", withKey());
  await game.post("/rematch", as("ana"));
  for (const id of ["cy", "di"]) await server.call("POST", "/v1/lobbies/a/match", as(id));
  const turns = () =>
    receiver
      .deliveries()
      .flatMap(({ type, data }) =>
        type === "turn.started" ? [`${data.game.players[data.event.seat].userId} ${data.metadata.room}`] : [],
      );
  await expect.poll(() => turns().sort()).toEqual(["ana 7", "ana 7", "cy undefined"]);

  const hooksFor = async (options) => (await game.get("/webhooks", options)).body.webhooks;
  expect(await hooksFor(withKey())).toMatchObject([{ id: "app", url: receiver.url, metadata: { room: "7" } }]);
  expect((await hooksFor({ token: game.host }))[0].metadata).toEqual({});
  expect(await hooksFor(as("ana"))).toEqual([]);
  expect(outcome(await game.delete("/webhooks/app", withKey()))).toBe("403 forbidden");
});

it("sends what is pending to a new address, and reaches a game from before there was one", async () => {
  const [gone, next] = [await startReceiver((response) => response.writeHead(410).end()), await startReceiver()];
  const server = await startServer(appsWith());
  const game = await siteOn(server).open(["ana", "bo"], { ...LONG, ...UNEVENTFUL });
  await game.move(0, AUTO);
  await server.restart(appsWith({ webhook: gone.hook() }));
  await game.move(1, AUTO);
  await expect.poll(async () => (await game.get("/webhooks/app", withKey())).body.status).toBe("disabled");
  await server.restart(appsWith({ webhook: next.hook() }));
  await game.move(0, AUTO);
  await expect.poll(() => next.events().map(({ seat }) => seat)).toEqual([1, 0, 1]);
});

it("tells of a deletion, across a failure and a crash", async () => {
  const receiver = await startReceiver((response) => response.writeHead(500).end());
  const server = await startServer(appsWith({ webhook: receiver.hook({ events: ["game.deleted"] }) }));
  const game = await siteOn(server).open(["ana", "bo"], { metadata: { room: "7" } });
  await game.delete("", withKey());
  await server.kill();
  receiver.answer = (response) => response.end();
  await server.start();
  await expect.poll(() => receiver.tries.at(-1).accepted).toBe(true);
  const deletion = new Webhook(SECRET).verify(receiver.tries.at(-1).body, receiver.tries.at(-1).headers);
  checkSchema("Deletion", deletion);
  expect(deletion.data).toEqual({ gameId: game.id, metadata: { room: "7" } });
  expect(new Set(receiver.tries.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
});

it("signs under each of its secrets, and sends a test on request", async () => {
  const receiver = await startReceiver();
  const next = `whsec_${btoa("another secret for the tests")}`;
  const server = await startServer(appsWith({ webhook: receiver.hook({ secret: [next, SECRET] }) }));
  const app = new TrashClient(server.url, { apiKey: KEY });
  await siteOn(server).open(["ana", "bo"]);
  for (const secret of [SECRET, next]) await expect.poll(() => receiver.events(secret)).toHaveLength(1);

  expect(await app.testAppWebhook("site")).toEqual({ ok: true, status: 200, ms: expect.any(Number), error: null });
  const { body, headers } = receiver.tries.at(-1);
  for (const secret of [SECRET, next]) checkSchema("TestDelivery", new Webhook(secret).verify(body, headers));
  receiver.answer = (response) => response.writeHead(401).end();
  expect(await app.testAppWebhook("site")).toMatchObject({
    ok: false,
    status: 401,
    error: expect.stringMatching("401"),
  });
  receiver.down();
  expect(await app.testAppWebhook("site")).toMatchObject({
    ok: false,
    status: null,
    error: expect.stringMatching("connection"),
  });
  expect((await app.getAppWebhook("site")).failing).toBe(0);
  expect(outcome(await server.call("POST", "/v1/apps/other/webhook/test", withKey(OTHER_KEY)))).toBe(
    "404 webhook_not_found",
  );
});

it("lists the games whose deliveries fail until they succeed, and retries them all on one request", async () => {
  const receiver = await startReceiver((response) => response.writeHead(410).end());
  const server = await startServer(appsWith({ webhook: receiver.hook() }));
  const app = new TrashClient(server.url, { apiKey: KEY });
  const failing = () => everything(({ cursor }) => app.getAppWebhook("site", { cursor, limit: 2 }), "games");
  const [deleted, retried, ...others] = await times(5, () => siteOn(server).open(["ana", "bo"]));
  await expect.poll(failing).toHaveLength(5);
  expect(await app.getAppWebhook("site", { limit: 1 })).toMatchObject({
    url: receiver.url,
    failing: 5,
    games: [{ status: "disabled", pending: 1, lastAttempt: { status: 410 } }],
  });

  receiver.answer = (response) => response.end();
  await deleted.delete("", withKey());
  await retried.post("/webhooks/app/retry", withKey());
  await expect
    .poll(async () => (await failing()).map(({ gameId }) => gameId).sort())
    .toEqual(others.map(({ id }) => id).sort());
  await app.retryAppWebhook("site");
  await expect.poll(failing).toEqual([]);
  expect(receiver.deliveries()).toHaveLength(4);
});

it("sends a reminder from the alarm, signed as any delivery", async () => {
  const receiver = await startReceiver();
  const server = await startServer(appsWith({ webhook: receiver.hook() }));
  await siteOn(server).open(["ana", "bo"], { timer: { seconds: 3600, remindBefore: 3599 } });
  await expect.poll(() => receiver.events().map(({ type }) => type)).toEqual(["turn.started", "turn.expiring"]);
});
