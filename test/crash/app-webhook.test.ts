import { expect, it } from "vitest";
import { TrashClient } from "../../src/client/index.js";
import { times } from "../support/api.js";
import { appsWith, KEY, siteOn } from "../support/apps.js";
import { everything } from "../support/crashing.js";
import { startReceiver } from "../support/receiver.js";
import { startCommand } from "../support/server.js";

const atLength = { timeout: 240_000, interval: 1000 };

it("finds 1,000 games behind a dead receiver, and delivers them all after one request and a crash", async () => {
  const receiver = await startReceiver((response) => response.writeHead(410).end());
  const server = await startCommand(appsWith({ webhook: receiver.hook() }));
  const app = new TrashClient(server.url, { apiKey: KEY, retries: Number.POSITIVE_INFINITY });
  const ids = [];
  while (ids.length < 1000) ids.push(...(await times(10, async () => (await siteOn(server).open(["a", "b"])).id)));
  ids.sort();
  const listed = () => everything((query) => app.getAppWebhook("site", query), "games");
  await expect.poll(async () => (await listed()).map(({ gameId }) => gameId).sort(), atLength).toEqual(ids);

  receiver.answer = (response) => response.end();
  await app.retryAppWebhook("site");
  const failing = async () => (await app.getAppWebhook("site")).failing;
  await expect.poll(failing).toBeLessThan(950);
  await server.restart();
  expect(await failing()).toBeGreaterThan(0);
  await expect.poll(failing, atLength).toBe(0);
  expect(
    receiver
      .deliveries()
      .map(({ data }) => data.gameId)
      .sort(),
  ).toEqual(ids);
});
