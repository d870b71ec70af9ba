import { expect, it } from "vitest";
import { QUICK } from "../support/api.js";
import { startReceiver, usualNotifications } from "../support/receiver.js";
import { startServer, useServer } from "../support/server.js";

const server = useServer();
const ok = (response) => response.end();

it.each([
  ["answers 500", (response) => response.writeHead(500).end(), "answered 500"],
  ["redirects", (response) => response.writeHead(307, { location: "/elsewhere" }).end(), "Redirects are not followed"],
  ["hangs", () => {}, "within 15 seconds"],
  ["is down", null, "connection failed"],
])("a receiver that %s gets everything in the end, and delays nobody", async (_what, misbehave, complaint) => {
  const [failing, healthy] = [await startReceiver(misbehave ?? ok), await startReceiver()];
  if (!misbehave) failing.down();
  const game = await server.duel({ rules: QUICK, webhooks: [failing.hook(), healthy.hook()] });
  const status = async () => (await game.get("/webhooks", { token: game.host })).body.webhooks[0];

  // The whole game is played and told to the healthy one while the other has not accepted a thing.
  await game.finish();
  const expected = usualNotifications(await game.log());
  await expect.poll(() => healthy.events()).toEqual(expected);
  expect(await status()).toMatchObject({ status: "active", pending: expected.length });
  await expect.poll(async () => (await status()).lastAttempt?.error).toContain(complaint);

  failing.answer = ok;
  if (!misbehave) await failing.up();
  await expect.poll(() => failing.events()).toEqual(expected);
  const firstId = failing.tries[0].headers["webhook-id"];
  const retries = failing.tries.filter(({ headers }) => headers["webhook-id"] === firstId);
  expect(new Set(retries.map(({ body }) => body)).size).toBe(1);
  expect(failing.tries.map(({ path }) => path)).not.toContain("/elsewhere");
});

it.each([
  ["waiting for a retry", (response) => response.writeHead(500).end()],
  ["under way", () => {}],
])("deliveries %s when the server is killed arrive with no request to wake the game", async (_state, misbehave) => {
  const [own, receiver] = [await startServer(), await startReceiver(misbehave)];
  const game = await own.duel({ rules: QUICK, webhooks: [receiver.hook()] });
  await game.finish();
  const expected = usualNotifications(await game.log());
  await own.kill();
  receiver.answer = ok;
  await own.start();
  await expect.poll(() => receiver.events()).toEqual(expected);
});
