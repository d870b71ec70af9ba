import { beforeAll, describe, expect, it } from "vitest";
import { ADMIN_KEY, appsWith, KEY, OTHER_KEY, siteOn } from "../support/apps.js";
import { CLI, run } from "../support/process.js";
import { proxyTo } from "../support/proxy.js";
import { startReceiver } from "../support/receiver.js";
import { startServer } from "../support/server.js";

const trashApi = (args, env = { TRASH_ADMIN_KEY: ADMIN_KEY }) =>
  run(process.execPath, [CLI, ...args], { env: { ...process.env, ...env } });

describe("check", () => {
  let server;
  let receiver;
  beforeAll(async () => {
    const closers = [];
    receiver = await startReceiver(undefined, (close) => closers.push(close));
    server = await startServer({ ...appsWith({ feed: {}, webhook: receiver.hook() }), ANONYMOUS_GAMES: "off" });
    return closers[0];
  });

  it("passes every step with an app's key, and leaves nothing", async () => {
    const { code, stdout } = await trashApi(["check", server.url], { TRASH_APP_KEY: KEY });
    expect(code).toBe(0);
    expect(stdout).toMatch(/^(ok .* \d+ ms\n){13}$/);
    expect(receiver.tries.filter(({ body }) => JSON.parse(body).type === "webhook.test")).toHaveLength(1);
    await expect.poll(async () => (await siteOn(server).get("/v1/games")).games).toEqual([]);
    expect(await trashApi(["check", server.url], {})).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("set TRASH_APP_KEY"),
    });
  });

  it("skips the feed and the test delivery of an app that has neither, and says why", async () => {
    const { code, stdout } = await trashApi(["check", server.url], { TRASH_APP_KEY: OTHER_KEY });
    expect(code).toBe(0);
    expect(stdout.match(/^skip.*/gm)).toEqual([
      "skip  the app's feed: APPS.other has no feed.",
      "skip  a test delivery: APPS.other has no webhook.",
    ]);
  });

  it("fails where the feed cannot be read and the receiver refuses the test", async () => {
    receiver.answer = (response) => response.writeHead(400).end();
    const proxy = await proxyTo(server, ({ url }) => !/socket|apps\/site\/events.*wait=[1-9]/.test(url));
    const { code, stdout } = await trashApi(["check", proxy.url], { TRASH_APP_KEY: KEY });
    expect(code).toBe(1);
    expect(stdout).toMatch(/^FAIL {2}the app's feed: .* answered 500/m);
    expect(stdout).toMatch(/^FAIL {2}a test delivery: The receiver answered 400/m);
  });

  it("says what to change behind a proxy that blocks sockets and the embed, and goes on", async () => {
    const proxy = await proxyTo(await startServer(), ({ url }) => !/socket|embed\.js/.test(url));
    const { code, stdout } = await trashApi(["check", proxy.url], {});
    expect(code).toBe(1);
    expect(stdout.match(/^FAIL {2}[^:]+/gm)).toEqual(["FAIL  a move on a socket", "FAIL  the embed"]);
    expect(stdout).toMatch(/Upgrade header[\s\S]*ok +delete what was made/);
  });
});
