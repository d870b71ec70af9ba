import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { version } from "../../package.json";
import { QUICK } from "../support/api.js";
import { CLI, launch, run, tempFolder } from "../support/process.js";
import { portFreed, startCommand, useServer } from "../support/server.js";

const server = useServer();
const trashApi = (args, options) => run(process.execPath, [CLI, ...args], options);
const oneLine = (code, words) => ({ code, stdout: "", stderr: expect.stringMatching(`^trash-api: .*${words}.*\n$`) });

it("tells its version and its usage", async () => {
  expect(await trashApi(["--version"])).toEqual({ code: 0, stdout: `${version}\n`, stderr: "" });
  expect(await trashApi(["serve", "--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("--port") });
});

it.each([
  ["dance", "Unknown command"],
  ["serve --prot 1", "--prot"],
  ["serve --port", "--port"],
  ["serve --port 65536", "0 to 65535"],
  ["serve --host=", "need a value"],
  ["serve extra", "extra"],
  ["serve --var COLOUR=red", "API_KEYS"],
  ["serve --var RETENTION_DAYS=soon", "RETENTION_DAYS"],
  ["serve --var RATE_LIMITS=maybe", "on or off"],
  ["play --bots 12", "1 to 11"],
  ["play --game abc", "--server"],
  ["play --lang tlh", "one of en, cs"],
  ["verify", "Name the export"],
])("refuses `%s` in one line", async (args, words) => {
  expect(await trashApi(args.split(" "))).toEqual(oneLine(2, words));
});

describe("serve", () => {
  it("says in one line that a port is busy, or a data folder in use or unwritable", async () => {
    const serve = (port, data) => trashApi(["serve", "--port", port, "--data", data]);
    expect(await serve(new URL(server.url).port, tempFolder())).toEqual(oneLine(3, "is in use"));
    expect(await serve("0", `${server.data}/.`)).toEqual(oneLine(3, "in use by another server"));
    expect(await serve("0", join(CLI, "data"))).toEqual(oneLine(3, "cannot be written"));
  });

  it.each(["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])("leaves no process after %s to itself alone", async (signal) => {
    const own = await startCommand();
    const game = await own.duel();
    process.kill(own.process.pid, signal);
    await portFreed(own.url);
    expect((await own.process.closed).stderr).toBe("");
    await own.start();
    expect(await game.read()).toEqual(game.created.game);
  });
});

describe("play", () => {
  it("plays to the end on a server of its own, and leaves nothing behind", async () => {
    const env = { ...process.env, TMPDIR: tempFolder() };
    const { code, stdout } = await trashApi(["play", "--rows", "1", "--name", "Ana"], {
      input: `x\n${"\n".repeat(500)}`,
      env,
    });
    expect(code).toBe(0);
    expect(stdout).toMatch(/Ana \(you\), 1 row to go[\s\S]*Type one of[\s\S]*(Ana|Bot 2) wins!\n$/);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });

  it.each([
    [[], "de_DE.UTF-8", /Player \(you\), 1 row to go[\s\S]*\[s\] draw from the stock.*\(Enter: [st]\)/],
    [["--lang", "CS-cz"], "en_US.UTF-8", /Hráč \(vy\), zbývá 1 řada[\s\S]*\[s\] líznout z balíčku/],
    [["--lang", "fr"], "en_US.UTF-8", /\(Entrée\u00a0: [st]\)/],
  ])("speaks the language of %j, or else English, in the locale %s", async (flags, LC_ALL, expected) => {
    const args = ["play", "--server", server.url, "--rows", "1", ...flags];
    expect((await trashApi(args, { input: "q\n", env: { ...process.env, LC_ALL } })).stdout).toMatch(expected);
  });

  it("takes a seat in a given game, and comes back to it with the line that it printed", async () => {
    const game = await server.create({ players: [{ bot: "normal" }], rules: { rowsToWin: 2 } });
    const first = await trashApi(["play", "--game", `${server.url}/embed/${game.id}`], { input: "a\nq\n" });
    const [, args] = /To come back: trash-api (.*)/.exec(first.stdout);
    expect((await trashApi(args.split(" "), { input: "a\n".repeat(500) })).stdout).toMatch(/wins!\n$/);
    expect((await game.read()).status).toBe("finished");
  });

  it.each([
    ["its code", ({ code }) => ["--server", server.url, "--code", code.toLowerCase()]],
    ["its code's link", ({ url }) => ["--game", url]],
  ])("plays a private game by %s, which then verifies with a token", async (_how, flags) => {
    const game = await server.create({ players: [{ bot: "easy" }], rules: QUICK, visibility: "private" });
    const { body } = await game.post("/code", { token: game.host });
    expect((await trashApi(["play", ...flags(body)], { input: "a\n".repeat(500) })).stdout).toMatch(/wins!\n$/);
    expect((await trashApi(["verify", `${server.url}/embed/${game.id}#token=${game.host}`])).code).toBe(0);
  });

  it("stops at Ctrl-C", async () => {
    const playing = launch(process.execPath, [CLI, "play"]);
    await playing.printed(/Enter: s/);
    expect(await playing.killGroup("SIGINT")).toMatchObject({ code: 130, stderr: "" });
  });
});

describe("verify", () => {
  let game;
  let exported;
  beforeAll(async () => {
    game = await server.create({ players: [{ bot: "easy", name: "Žofie" }, { bot: "normal" }], rules: QUICK });
    exported = (await game.get("/export")).body;
  });
  const verifyFile = (content) => {
    const file = join(tempFolder(), "my game.json");
    writeFileSync(file, content);
    return trashApi(["verify", file]);
  };
  const VALID = { code: 0, stdout: expect.stringMatching(/^Valid/), stderr: "" };

  it.each([
    ["UTF-8 with a byte order mark", (text) => `\uFEFF${text}`],
    ["UTF-16 from PowerShell", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["big-endian UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["UTF-16 with no mark", (text) => Buffer.from(text, "utf16le")],
    ["big-endian UTF-16 with no mark", (text) => Buffer.from(text, "utf16le").swap16()],
  ])("reads %s, with CRLF", async (_encoding, encode) => {
    expect(await verifyFile(encode(JSON.stringify(exported, null, 2).replaceAll("\n", "\r\n")))).toEqual(VALID);
  });

  it("reads Windows-1252, where the shuffle depends on a letter outside ASCII", async () => {
    const duel = await server.duel({ players: [{ name: "Ana", entropy: "café" }, { name: "Bo" }], rules: QUICK });
    await duel.finish();
    expect(await verifyFile(Buffer.from((await duel.get("/export")).text, "latin1"))).toEqual(VALID);
  });

  it("reads a URL, and standard input", async () => {
    expect(await trashApi(["verify", `${server.url}${game.path}/export`])).toEqual(VALID);
    expect(await trashApi(["verify", "-"], { input: JSON.stringify(exported) })).toEqual(VALID);
  });

  it("names the first wrong event and exits with 1", async () => {
    const events = exported.events.with(6, { ...exported.events[6], card: "JOKER" });
    const result = await verifyFile(JSON.stringify({ ...exported, events }));
    expect(result).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Not valid at event 7: Its card/) });
  });

  it("says in one line why it cannot judge", async () => {
    expect(await trashApi(["verify", "missing.json"])).toEqual(oneLine(3, "Cannot read"));
    expect(await verifyFile("<html>")).toEqual(oneLine(3, "not JSON"));
    expect(await trashApi(["verify", server.url + (await server.duel()).path])).toEqual(oneLine(3, "has not ended"));
  });
});
