// Each generator is run as docs/generated-clients.md says, and what it writes is compiled unchanged.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { examplesBySchema } from "../support/contract.js";
import { blocks } from "../support/docs.js";
import { tempFolder } from "../support/process.js";
import { useServer } from "../support/server.js";
import { laterRelease } from "./generators/later-release.js";
import { GENERATORS, installGenerators, runBlock, succeed } from "./generators/tools.js";

const PAGE = "docs/generated-clients.md";
const server = useServer();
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
});

describe("Go structs from quicktype", () => {
  const cwd = tempFolder();

  beforeAll(async () => {
    await runBlock(blockWith("quicktype"), server, { cwd });
    copyFileSync(join(GENERATORS, "player.go"), join(cwd, "player.go"));
    await succeed("go", ["build", "-o", "player", "player.go", "trash.go"], { cwd });
  });

  itPlays((url) => succeed(join(cwd, "player"), [url]));
});
