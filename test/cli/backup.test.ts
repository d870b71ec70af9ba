import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { verifyGame } from "../../src/engine/index.js";
import { AUTO, outcome, QUICK, times } from "../support/api.js";
import { ADMIN_KEY, appsWith, KEY, siteOn, withKey } from "../support/apps.js";
import { CLI, ROOT, run, tempFolder } from "../support/process.js";
import { proxyTo } from "../support/proxy.js";
import { startReceiver, usualNotifications } from "../support/receiver.js";
import { startServer } from "../support/server.js";

const trashApi = (args, env = { TRASH_ADMIN_KEY: ADMIN_KEY }) =>
  run(process.execPath, [CLI, ...args], { env: { ...process.env, ...env } });
const newFile = () => join(tempFolder(), "games.jsonl");
const backUp = (from, file, ...more) => trashApi(["backup", "--url", from.url, "--out", file, ...more]);
const restore = (to, file, ...more) => trashApi(["restore", "--url", to.url, file, ...more]);
const RELEASED_BACKUP = join(ROOT, "test/fixtures/releases/1.1.0/backup.jsonl");
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const admin = (more) => withKey(ADMIN_KEY, more);
const cards = (log) => log.map((event) => ({ ...event, at: "" }));

const entriesIn = (file) =>
  readFileSync(file, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const idsIn = (file) =>
  entriesIn(file)
    .flatMap(({ id }) => id ?? [])
    .sort();
const listed = (server, count, query = "") =>
  expect.poll(async () => (await server.call("GET", `/v1/games${query}`, admin())).body.games).toHaveLength(count);

async function newServer() {
  const server = await startServer(appsWith());
  onTestFinished(() => server.stop());
  return server;
}

const servers = () => times(2, newServer);

/** Ends a game, and gives its rematch. */
async function rematchOf(server, game) {
  await game.post("/cancel", admin());
  return server.gameAt((await game.post("/rematch", admin())).body.game.id);
}

/** Runs a backup that stops after the games with no app, and gives the proxy on which it can be resumed. */
async function interruptedBackup(from, file, onRequest = () => {}) {
  let broken = true;
  const proxy = await proxyTo(from, async ({ url }) => {
    await onRequest(url);
    return !(broken && url.includes("app="));
  });
  expect((await backUp(proxy, file)).code).toBe(3);
  broken = false;
  return proxy;
}

describe("a backup", () => {
  it("wakes games no faster than its rate, saving and restoring", async () => {
    const [[from, to], file] = [await servers(), newFile()];
    await times(6, () => from.duel());
    await expect.poll(async () => (await from.call("GET", "/v1/games", admin())).body.games).toHaveLength(6);
    for (const [command, server] of [
      [backUp, from],
      [restore, to],
    ]) {
      const began = Date.now();
      let last = 0;
      const proxy = await proxyTo(server, ({ url }) => {
        if (url.endsWith("/backup")) last = Date.now();
        return true;
      });
      expect((await command(proxy, file, "--rate", "2")).code).toBe(0);
      expect(last - began).toBeGreaterThan(2400);
    }
  });

  it("taken while games are played goes on elsewhere, with the same cards, timers, webhooks and lists", async () => {
    const [[from, to], file] = [await servers(), newFile()];
    const receiver = await startReceiver();
    const still = await from.duel({ rules: QUICK, webhooks: [receiver.hook()] });
    await expect.poll(async () => (await still.get("/webhooks", admin())).body.webhooks[0].pending).toBe(0);
    const timed = await from.duel({ timer: { seconds: 12, onTimeout: "resign" } });
    await siteOn(from).win("ana", "bo");
    await from.create({ lobby: "kept" });
    const busy = await times(6, () => from.duel({ rules: { rowsToWin: 2 } }));
    const slowly = () => new Promise((resolve) => setTimeout(resolve, 60, AUTO));
    const [saved] = await Promise.all([backUp(from, file), ...busy.map((game) => game.finish(slowly))]);
    expect(saved.code).toBe(0);
    expect(saved.stdout).toContain("Saved 10 games");
    expect(statSync(file).mode & 0o777).toBe(0o600);
    await still.delete(`/webhooks/${still.created.webhooks[0].id}`, admin());
    await still.finish();

    expect(await restore(to, file)).toMatchObject({ code: 0, stderr: "" });
    const there = (game) => to.gameAt(game.id, game.tokens);
    for (const game of [still, ...busy]) {
      await there(game).finish();
      expect(cards(await there(game).log())).toEqual(cards(await game.log()));
      expect(verifyGame((await there(game).get("/export")).body).valid).toBe(true);
    }
    await expect.poll(() => receiver.events()).toEqual(usualNotifications(await there(still).log()));
    expect(receiver.tries).toHaveLength(receiver.events().length);
    await expect.poll(() => siteOn(to).user("ana")).toMatchObject({ played: 1, won: 1, rank: 1 });
    expect((await to.call("GET", "/v1/lobbies/kept/games")).body.games).toHaveLength(1);
    const finished = async () =>
      (await to.call("GET", "/v1/games?status=finished", admin())).body.games.map(({ id }) => id);
    await expect.poll(finished).toContain(timed.id);

    expect((await restore(to, file)).code).toBe(0);
    expect((await there(still).read()).status).toBe("finished");
    expect((await siteOn(to).user("ana")).played).toBe(1);
  });

  it("carries a replaced token into a rematch that was saved before it and is restored after it", async () => {
    const [from, to] = await servers();
    const game = await from.duel();
    await game.post("/cancel", { token: game.host });
    const next = from.gameAt((await game.post("/rematch", { token: game.host })).body.game.id, game.tokens);
    const rematchBackup = (await next.get("/backup", admin())).body;
    const { token } = (await game.post("/players/0/token", { token: game.tokens[0] })).body;
    const gameBackup = (await game.get("/backup", admin())).body;

    const put = async (body) => outcome(await to.call("PUT", `/v1/games/${body.id}/backup`, admin({ body })));
    expect(await put(gameBackup)).toBe("201");
    await expect.poll(() => to.logLines().join()).toContain('"during":"publishing"');
    expect(await put(rematchBackup)).toBe("201");
    const there = to.gameAt(next.id);
    await expect.poll(async () => outcome(await there.get("", { token: game.tokens[0] }))).toBe("401 token_invalid");
    expect(outcome(await there.get("", { token }))).toBe("200");
  });

  it("names the game that has changed on both sides", async () => {
    const [from, to] = await servers();
    const game = await siteOn(from).open(["ana", "bo"], { rules: {} });
    const file = newFile();
    const copy = async () => {
      await expect.poll(async () => (await from.call("GET", "/v1/games", withKey(KEY))).body.games).toHaveLength(1);
      await backUp(from, file);
      return restore(to, file);
    };
    expect((await copy()).code).toBe(0);
    await game.move(0, AUTO);
    await to.gameAt(game.id).post("/cancel", admin());
    const { code, stderr } = await copy();
    expect(code).toBe(1);
    expect(stderr).toContain(`(game_exists, game ${game.id})`);
  });

  it("of one game moves an older one on, brings a deleted one back, and never replaces another", async () => {
    const [from, to] = await servers();
    const game = await siteOn(from).open(["ana", "bo"], { rules: {} });
    const take = async () => (await game.get("/backup", admin())).body;
    const put = async (body) => outcome(await to.call("PUT", `${game.path}/backup`, admin({ body })));
    const first = await take();
    await game.move(0, AUTO);
    const second = await take();
    expect(await put(first)).toBe("201");
    expect(await put(first)).toBe("200");
    expect(await put(second)).toBe("201");
    expect(await put(first)).toBe("200");
    expect(await to.gameAt(game.id).read()).toEqual(await game.read());

    await to.gameAt(game.id).delete("", admin());
    expect(await put(first)).toBe("201");
    await expect.poll(() => siteOn(to).gamesOf("ana")).toEqual([game.id]);
    await to.gameAt(game.id).post("/cancel", admin());
    expect(await put(second)).toBe("409 game_exists");

    const forged = JSON.parse(JSON.stringify(second).replace('from\\":\\"stock', 'from\\":\\"discard'));
    expect(await put(forged)).toBe("422 invalid_request");
    const rows = [forged.id, forged.log.map(Object.values), forged.records.map(Object.values)];
    forged.checksum = Buffer.from(await crypto.subtle.digest("SHA-256", Buffer.from(JSON.stringify(rows)))).toString(
      "hex",
    );
    expect((await to.call("PUT", `${game.path}/backup`, admin({ body: forged }))).body.detail).toContain(
      "does not replay",
    );
  });

  it("goes on after an interruption both ways, takes further ids, and names each damaged line", async () => {
    const [[from, to], file] = [await servers(), newFile()];
    const games = await times(70, () => from.duel());
    let room = 60;
    const limited = ({ url }) => !url.endsWith("/backup") || room-- > 0;
    const [source, target] = [await proxyTo(from, limited), await proxyTo(to, limited)];
    expect(await backUp(source, file)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("Run the same command"),
    });
    expect(existsSync(file)).toBe(false);
    room = 21;
    writeFileSync(`${file}.ids`, `id\r\n${games[0].id}\r\n${"0".repeat(32)}\r\n`);
    const resumed = await backUp(source, file, "--ids", `${file}.ids`);
    expect(resumed).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Saved 70 games"),
      stderr: expect.stringContaining("no game 0000"),
    });

    const lines = readFileSync(file, "utf8").split("\n");
    lines[2] = lines[2].slice(0, 100);
    lines[4] = lines[4].replace("Ana", "Eve");
    writeFileSync(`${file}.bad`, lines.slice(0, 10).join("\r\n"));
    const damaged = await restore(to, `${file}.bad`);
    expect(damaged).toMatchObject({ code: 1, stdout: expect.stringMatching(/^7 games/) });
    for (const words of ["line 3 is damaged", "line 5: /checksum", "cut off after line 10"])
      expect(damaged.stderr).toContain(words);

    room = 30;
    const [, line] = /--from-line (\d+)/.exec((await restore(target, file)).stderr);
    expect((await restore(to, file, "--from-line", line)).code).toBe(0);
    for (const game of games) expect(await to.gameAt(game.id).read()).toEqual(game.created.game);
  });

  it("keeps a game whose text holds Unicode line separators, across a resumed run too", async () => {
    const [[from, to], file] = [await servers(), newFile()];
    const game = await from.duel({ players: [{ name: "Žofie", entropy: "a\u2028b\u2029c" }, { name: "Bo" }] });
    await listed(from, 1);
    const proxy = await interruptedBackup(from, file);
    const partial = readFileSync(`${file}.partial`, "utf8");
    expect(partial).toContain("a\u2028b");
    writeFileSync(`${file}.partial`, `${partial}{"format":1,"id":"`);

    expect(await backUp(proxy, file)).toMatchObject({ code: 0, stderr: expect.stringContaining("holds 1 games") });
    expect(readFileSync(file, "utf8").startsWith(partial)).toBe(true);
    expect(idsIn(file)).toEqual([game.id]);
    expect(await restore(to, file)).toMatchObject({ code: 0, stderr: "" });
    expect(await to.gameAt(game.id).read()).toEqual(await game.read());
  });

  it.each([
    ["UTF-16", utf16],
    ["a byte order mark", (text) => `\uFEFF${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ])("starts again from a partial file that was saved again with %s", async (_, encode) => {
    const [from, file] = [await newServer(), newFile()];
    const game = await from.duel();
    await listed(from, 1);
    const proxy = await interruptedBackup(from, file);
    writeFileSync(`${file}.partial`, encode(readFileSync(`${file}.partial`, "utf8")));
    expect(await backUp(proxy, file)).toMatchObject({ code: 0, stderr: "" });
    expect(idsIn(file)).toEqual([game.id]);
  });

  it.each(["in one run", "across a resumed run"])("follows rematches that are made meanwhile, %s", async (run) => {
    const [[from, to], file] = [await servers(), newFile()];
    const [first, other] = await times(2, () => from.duel());
    const listedRematch = await rematchOf(from, other);
    const deleted = await rematchOf(from, listedRematch);
    await deleted.delete("", admin());
    await listed(from, 3);
    const chain = [first];
    const rematchTwice = async (url) => {
      if (url !== `${first.path}/backup`) return true;
      while (chain.length < 3) chain.push(await rematchOf(from, chain.at(-1)));
      return true;
    };
    const proxy = await (run === "in one run"
      ? proxyTo(from, ({ url }) => rematchTwice(url))
      : interruptedBackup(from, file, rematchTwice));

    const saved = await backUp(proxy, file);
    expect(saved.code).toBe(0);
    expect(saved.stderr).not.toContain(deleted.id);
    expect(idsIn(file)).toEqual([...chain, other, listedRematch].map(({ id }) => id).sort());
    expect(await restore(to, file)).toMatchObject({ code: 0, stdout: expect.stringMatching(/^5 games/) });
    expect((await to.gameAt(first.id).post("/rematch", admin())).body.game.id).toBe(chain[1].id);
  });

  it("follows a rematch back to the games before it, though they are in no list", async () => {
    const [from, file] = [await newServer(), newFile()];
    const chain = [await siteOn(from).open(["ana", "bo"], { rematch: "instant" })];
    while (chain.length < 3) chain.push(await rematchOf(from, chain.at(-1)));
    await from.restart({ ADMIN_KEY });
    writeFileSync(`${file}.ids`, chain[2].id);
    expect(await backUp(from, file, "--ids", `${file}.ids`)).toMatchObject({ code: 0, stderr: "" });
    expect(idsIn(file)).toEqual(chain.map(({ id }) => id).sort());
  });

  it("names a line that was overwritten with a copy of another, and restores the rest", async () => {
    const [to, file] = [await newServer(), newFile()];
    expect(await restore(to, RELEASED_BACKUP)).toMatchObject({ code: 0, stderr: "" });
    const lines = readFileSync(RELEASED_BACKUP, "utf8").split("\n");
    const [head, game, nextGame, mark, otherAppsGame, lastMark, end] = [1, 2, 3, 4, 5, 7, 8];
    for (const [lost, copied, gamesLeft] of [
      [nextGame, game, 3],
      [game, otherAppsGame, 3],
      [game, mark, 3],
      [game, head, 3],
      [game, end, 3],
      [mark, game, 4],
      [lastMark, mark, 4],
      [head, game, 4],
      [end, game, 4],
    ]) {
      writeFileSync(file, lines.with(lost - 1, lines[copied - 1]).join("\n"));
      expect(await restore(to, file)).toEqual({
        code: 1,
        stdout: `${gamesLeft} games are restored, or were there already.\n`,
        stderr: expect.stringContaining(`line ${Math.max(lost, copied)} is the same as line ${Math.min(lost, copied)}`),
      });
    }
  });

  it("may hold one game at two moments, as release 1.1 could write it", async () => {
    const [[from, to], file] = [await servers(), newFile()];
    const game = await from.duel();
    const earlier = (await game.get("/backup", admin())).text;
    await game.post("/cancel", admin());
    const later = (await game.get("/backup", admin())).text;
    writeFileSync(file, ['{"trashBackup":1}', earlier, later, '{"end":{"games":2}}'].join("\n"));
    expect(await restore(to, file)).toMatchObject({ code: 0, stderr: "" });
    expect(await to.gameAt(game.id).read()).toEqual(await game.read());
  });

  it("starts again from a partial file in which a line was overwritten with another", async () => {
    const [from, file] = [await newServer(), newFile()];
    const games = await times(2, () => from.duel());
    await listed(from, 2);
    const proxy = await interruptedBackup(from, file);
    const lines = readFileSync(`${file}.partial`, "utf8").split("\n");
    writeFileSync(`${file}.partial`, lines.with(1, lines[2]).join("\n"));
    expect((await backUp(proxy, file)).code).toBe(0);
    expect(idsIn(file)).toEqual(games.map(({ id }) => id).sort());
  });

  it.each([
    ["UTF-16 from PowerShell", (text) => utf16(text.replaceAll("\n", "\r\n"))],
    ["big-endian UTF-16", (text) => utf16(text).swap16()],
    ["UTF-8 with a byte order mark", (text) => `\uFEFF${text}`],
  ])("and its file of ids are read as %s", async (_, encode) => {
    const [[from, to], file] = [await servers(), newFile()];
    const game = await from.duel({ players: [{ name: "Žofie 🂡", entropy: "é\u2028" }, { name: "Bo" }] });
    writeFileSync(`${file}.ids`, encode(`${"0".repeat(32)}\n${game.id}\n`));
    expect(await backUp(from, file, "--ids", `${file}.ids`)).toMatchObject({
      code: 0,
      stderr: `There is no game ${"0".repeat(32)}.\n`,
    });
    writeFileSync(file, encode(readFileSync(file, "utf8")));
    expect(await restore(to, file)).toMatchObject({ code: 0, stderr: "" });
    expect(await to.gameAt(game.id).read()).toEqual(await game.read());
  });

  it("is not decoded by a charset that a player names", async () => {
    const [[from, to], file] = [await servers(), newFile()];
    const game = await from.duel({ players: [{ name: "Žofie", entropy: "<meta charset=koi8-r>" }, { name: "Bo" }] });
    await listed(from, 1);
    await backUp(from, file);
    expect(await restore(to, file)).toMatchObject({ code: 0, stderr: "" });
    expect(await to.gameAt(game.id).read()).toEqual(await game.read());
  });

  it("says so when its file of ids gives none, or cannot be read", async () => {
    const [from, file] = [await newServer(), newFile()];
    const withIds = () => backUp(from, file, "--ids", `${file}.ids`);
    expect(await withIds()).toMatchObject({ code: 3, stderr: expect.stringContaining("(ENOENT)") });
    writeFileSync(`${file}.ids`, "0".repeat(32), "utf16le");
    expect(await withIds()).toMatchObject({ code: 0, stderr: expect.stringContaining("no game 0000") });
    writeFileSync(`${file}.ids`, "id\n");
    expect(await withIds()).toMatchObject({ code: 0, stderr: expect.stringContaining("holds no game id") });
  });

  it.each([
    ["empty", ""],
    ["UTF-16 with no byte order mark", Buffer.from('{"trashBackup":1}\n', "utf16le")],
    ["compressed", gzipSync('{"trashBackup":1}\n')],
    ["a game's export", JSON.stringify({ format: 1, id: "a".repeat(32), events: [] })],
    ["something else", JSON.stringify({ games: Array(500).fill(0) }, null, 2)],
  ])("is not taken from a file that is %s, which is said in one line", async (_, content) => {
    const file = newFile();
    writeFileSync(file, content);
    expect(await restore(await newServer(), file)).toEqual({
      code: 1,
      stdout: "",
      stderr: `trash-api: ${file} holds no backup. Give what \`trash-api backup\` wrote, uncompressed and in UTF-8, or UTF-16 with a byte order mark.\n`,
    });
  });

  it.each([
    [{ TRASH_ADMIN_KEY: "" }, 2],
    [{ TRASH_ADMIN_KEY: KEY }, 3],
  ])("needs the admin key (%#)", async (env, code) => {
    const server = await newServer();
    expect(await trashApi(["backup", "--url", server.url, "--out", newFile()], env)).toMatchObject({
      code,
      stderr: expect.stringContaining("TRASH_ADMIN_KEY"),
    });
  });
});
