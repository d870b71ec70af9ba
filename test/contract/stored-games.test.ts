// Each release leaves a real data folder, and the replies it gave from it. scripts/release/keep.ts makes both.
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { MODERATED_VARIABLES, VARIABLES } from "../../scripts/release/recorder.js";
import { verifyGame } from "../../src/engine/index.js";
import { redirectWebhooks } from "../support/data.js";
import { CLI, run, tempFolder } from "../support/process.js";
import { startReceiver, usualNotifications } from "../support/receiver.js";
import { startServer } from "../support/server.js";

const RELEASES = new URL("../fixtures/releases/", import.meta.url);

describe.each(readdirSync(RELEASES))("what release %s stored", (release) => {
  const [played, waiting, due] = ["replies", "waiting", "due"].map((name) =>
    JSON.parse(readFileSync(new URL(`${release}/${name}.json`, RELEASES), "utf8")),
  );
  let server;
  let receiver;
  beforeAll(async () => {
    const data = tempFolder();
    cpSync(new URL(`${release}/data`, RELEASES), data, { recursive: true });
    receiver = await startReceiver(undefined, () => {});
    await redirectWebhooks(data, `http://127.0.0.1:${due.port}`, receiver.url);
    server = await startServer(MODERATED_VARIABLES, data);
    return () => server.kill().then(receiver.down);
  });

  it("rings its timers and sends its pending deliveries, with no request made", async () => {
    const sentFor = (id) => receiver.deliveries().flatMap(({ data }) => (data.gameId === id ? [data.event] : []));
    await expect.poll(() => sentFor(due.timedId)).toMatchObject([{ type: "game.finished", winner: 1 }]);
    await expect.poll(() => sentFor(due.pendingId)).toHaveLength(2);
    expect(sentFor(due.pendingId)).toEqual(usualNotifications(await server.gameAt(due.pendingId).log()));
  });

  it("gives the same replies to reads and to idempotency keys", async () => {
    for (const { method, path, request, status, body } of [played, waiting, due].flatMap(({ replies }) => replies)) {
      expect(await server.call(method, path, request)).toMatchObject({ status, body });
    }
    expect(verifyGame(played.finishedExport).valid).toBe(true);
  });

  it("lists its games for the admin once they have woken", async () => {
    const key = VARIABLES.ADMIN_KEY;
    const listed = async () => (await server.call("GET", "/v1/games", { headers: { "x-api-key": key } })).body.games;
    await expect.poll(listed).toContainEqual(expect.objectContaining({ id: played.playing.id, status: "playing" }));
  });

  it("plays on in a running game", async () => {
    const game = server.gameAt(played.playing.id, played.playing.tokens);
    expect((await game.finish()).status).toBe("finished");
    expect(verifyGame((await game.get("/export")).body).valid).toBe(true);
  });

  it("fills and plays a waiting game", async () => {
    const game = server.gameAt(waiting.unlisted.game.id, [waiting.unlisted.seats[0].token]);
    await game.join("Bo");
    expect((await game.finish()).status).toBe("finished");
  });

  it("lists and matches its listed games", async () => {
    const listed = async () => (await server.call("GET", "/v1/lobbies/kept/games")).body.games;
    const match = async (body) => (await server.call("POST", "/v1/lobbies/kept/match", { body })).body.game.id;
    expect(await listed()).toMatchObject([waiting.listed.game, waiting.seeker.game]);
    expect(await match({ name: "Di", rules: { rowSize: 2 } })).toBe(waiting.listed.game.id);
    expect(await match({ name: "Di", seats: 3 })).toBe(waiting.seeker.game.id);
    expect(await listed()).toMatchObject([{ players: [{ name: "Cy" }, { name: "Di" }, { status: "open" }] }]);
  });

  const siteFile = new URL(`${release}/site.json`, RELEASES);
  if (!existsSync(siteFile)) return;
  const site = JSON.parse(readFileSync(siteFile, "utf8"));

  async function restored(name = "backup.jsonl") {
    const empty = await startServer(MODERATED_VARIABLES);
    const file = fileURLToPath(new URL(`${release}/${name}`, RELEASES));
    const env = { ...process.env, TRASH_ADMIN_KEY: VARIABLES.ADMIN_KEY };
    expect(await run(process.execPath, [CLI, "restore", "--url", empty.url, file], { env })).toMatchObject({ code: 0 });
    return empty;
  }

  it("counts its app's games", async () => {
    const get = async (path) =>
      (await server.call("GET", path, { headers: { "x-api-key": VARIABLES.ADMIN_KEY } })).body;
    const listed = async (status) => (await get(`/v1/games?app=kept&status=${status}`)).games.length;
    const { waiting, playing } = await get("/v1/apps/kept/stats");
    expect({ waiting, playing }).toEqual({ waiting: await listed("waiting"), playing: await listed("playing") });
    expect(waiting + playing).toBeGreaterThan(0);
  });

  it.each([
    ["its data folder", () => server],
    ["its backup", restored],
  ])("gives an app's lists, totals, chat and keys from %s, and plays on", async (_where, open) => {
    const { call, gameAt } = await open();
    for (const { method, path, request, status, body } of site.replies)
      await expect.poll(() => call(method, path, request)).toMatchObject({ status, body });
    const game = gameAt(site.playing.id, site.playing.tokens);
    await game.finish();
    expect(verifyGame((await game.get("/export")).body).valid).toBe(true);
  });

  it("finds its users by name, and renames them in its games", async () => {
    const asAdmin = { headers: { "x-api-key": VARIABLES.ADMIN_KEY } };
    const named = async (name) => (await server.call("GET", `/v1/apps/kept/users?name=${name}`, asAdmin)).body.users;
    expect(await named("%C5%BEof")).toMatchObject([{ id: "auth0|5f7c", name: "Žofie", banned: false }]);
    await server.call("PATCH", "/v1/users/bo?app=kept", { ...asAdmin, body: { name: "Quiet" } });
    expect(await named("quiet")).toMatchObject([{ id: "bo" }]);
    const names = async () => (await server.gameAt(site.playing.id).read()).players.map(({ name }) => name);
    await expect.poll(names).toContain("Quiet");
  });

  const moderatedFile = new URL(`${release}/moderated.json`, RELEASES);
  if (!existsSync(moderatedFile)) return;
  const moderated = JSON.parse(readFileSync(moderatedFile, "utf8"));

  it.each([
    ["its data folder", () => server],
    ["its backup", () => restored("moderated.jsonl")],
  ])("keeps names, bans, blocks, subscriptions and a private game in %s", async (_where, open) => {
    const { call } = await open();
    for (const { method, path, request, status, body } of moderated.replies)
      await expect.poll(() => call(method, path, request)).toMatchObject({ status, body });
    expect((await call("GET", `/v1/games/${moderated.privateId}`)).status).toBe(404);
  });

  it("keeps its feed and a join code", async () => {
    const { path, request, body } = moderated.feed;
    expect(body.events.length).toBeGreaterThan(0);
    expect((await server.call("GET", path, request)).body).toEqual(body);
    expect((await server.call("GET", `/v1/codes/${moderated.code}`)).body.game.id).toBe(moderated.waitingId);
  });
});
