// Each generator is run as docs/generated-clients.md says, and what it writes is compiled unchanged.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { appsWith, KEY, siteOn, withKey } from "../support/apps.js";
import { examplesBySchema } from "../support/contract.js";
import { blocks } from "../support/docs.js";
import { tempFolder } from "../support/process.js";
import { useServer } from "../support/server.js";
import { laterRelease } from "./generators/later-release.js";
import { GENERATORS, installGenerators, runBlock, succeed } from "./generators/tools.js";

const PAGE = "docs/generated-clients.md";
const server = useServer(appsWith());
const blockWith = (word) => blocks(PAGE, "bash").find((block) => block.includes(word));

beforeAll(async () => {
  await installGenerators();
});

/** What a player should have read, from the server's own account of its game. */
async function reportOf(id) {
  const game = server.gameAt(id);
  const [{ status, winner, players }, log] = [await game.read(), await game.log()];
  expect(status).toBe("finished");
  return {
    id,
    winner,
    rows: players.map(({ row }) => row),
    chat: "off",
    placed: log.filter(({ type }) => type === "card.placed").map(({ seat, card, slot }) => `${seat} ${card} ${slot}`),
    finished: `${winner} completed`,
    lastEvent: "game.finished",
    illegal: "409 illegal_move stock",
    late: "game_over",
  };
}

function itPlays(play) {
  it("plays a whole game, and reads its events and problems", async () => {
    const report = JSON.parse(await play(server.url));
    expect(report).toEqual(await reportOf(report.id));
  });

  it("reads the fields, events, enum values and error codes of a later release", async () => {
    const report = JSON.parse(await play((await laterRelease(server)).url));
    expect(report).toEqual({
      ...(await reportOf(report.id)),
      chat: "voice",
      finished: `${report.winner} sudden_death`,
      lastEvent: "card.juggled",
      late: "game_archived",
    });
  });
}

describe("a C# client from NSwag", () => {
  const cwd = tempFolder();
  const env = {
    ...process.env,
    DOTNET_CLI_TELEMETRY_OPTOUT: "1",
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "true",
    DOTNET_GENERATE_ASPNET_CERTIFICATE: "false",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  };
  const dotnet = (args, input) => succeed("dotnet", args, { cwd, env, input });
  const build = (output) => dotnet(["build", "--disable-build-servers", "--source", cwd, "--output", output]);

  beforeAll(async () => {
    await runBlock(blockWith("nswag"), server, { cwd, env });
    for (const name of ["Player.cs", "Player.csproj"]) copyFileSync(join(GENERATORS, name), join(cwd, name));
    await build("bin/player");
  });

  itPlays((url) => dotnet(["bin/player/Player.dll", url]));

  it("reads every example of a request or a reply", async () => {
    const examples = examplesBySchema();
    const lines = examples.map(([name, value]) => `${name} ${JSON.stringify(value)}\n`);
    const read = await dotnet(["bin/player/Player.dll", "--read"], lines.join(""));
    expect(read.trim().split("\n")).toEqual(examples.map(([name]) => name));
  });

  it("runs the program in the docs", async () => {
    writeFileSync(join(cwd, "Player.cs"), blocks(PAGE, "csharp")[0].replace("http://127.0.0.1:8787", server.url));
    await build("bin/docs");
    expect(await dotnet(["bin/docs/Player.dll"])).toMatch(/^(Ana|Bot 2) wins\.$/m);
  });

  it("has the quirks that the docs warn of, and their advice works", async () => {
    const site = siteOn(server);
    const waiting = await server.create({ metadata: { room: "8" } }, withKey());
    const finished = await site.win("ana", "bo", { metadata: { room: "9" } });
    await expect.poll(async () => (await site.get("/v1/games")).games, { timeout: 10_000 }).toHaveLength(2);
    copyFileSync(join(GENERATORS, "Quirks.cs"), join(cwd, "Player.cs"));
    await build("bin/quirks");
    expect(JSON.parse(await dotnet(["bin/quirks/Player.dll", server.url, KEY, waiting.id, finished.id]))).toEqual({
      nullBody: "invalid_request",
      emptyBody: (await waiting.post("/code", withKey())).body.code,
      bareKey: "invalid_request",
      wholeKey: [waiting.id],
      stream: "ApiException",
      polled: (await finished.log()).map(({ type }) => type),
    });
  });
});

describe("Go structs from quicktype", () => {
  const cwd = tempFolder();

  beforeAll(async () => {
    await runBlock(blockWith("quicktype"), server, { cwd });
    copyFileSync(join(GENERATORS, "player.go"), join(cwd, "player.go"));
    await succeed("go", ["build", "-o", "player", "player.go", "trash.go"], { cwd });
  });

  itPlays((url) => succeed(join(cwd, "player"), [url]));

  it("runs the program in the docs", async () => {
    writeFileSync(join(cwd, "main.go"), blocks(PAGE, "go")[0].replace("http://127.0.0.1:8787", server.url));
    expect(await succeed("go", ["run", "main.go", "trash.go"], { cwd })).toMatch(/^(Ana|Bot 2) wins\.$/m);
  });
});
