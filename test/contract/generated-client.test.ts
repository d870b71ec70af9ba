import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { launch, ROOT, run, tempFolder } from "../support/process.js";
import { useServer } from "../support/server.js";

const server = useServer();

// It knows nothing of this project but the types that the generator made, and is compiled strictly against them.
const PLAYER = `
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

export const laterCode: components["schemas"]["Problem"]["code"] = "from_a_later_release";

const api = createClient<paths>({ baseUrl: process.argv[2] });
const { data: created } = await api.POST("/v1/games", { body: { players: [{ name: "Ana" }, { name: "Bo" }] } });
if (!created) throw new Error("No game.");
let { game } = created;
for (let moves = 0; game.turn; moves++) {
  if (moves === 50) {
    console.log("Restart the server.");
    for await (const _line of process.stdin) break;
  }
  const { data, error } = await api.POST("/v1/games/{id}/moves", {
    params: { path: { id: game.id } },
    headers: { authorization: "Bearer " + created.seats[game.turn.seat].token },
    body: game.turn.legalMoves[game.turn.legalMoves.length - 1],
  });
  if (error) throw new Error(error.code);
  for (const event of data.events) if (event.type === "game.finished") console.log("Seat", event.winner.toFixed(), "wins.");
  game = data.game;
}
`;

it("a client generated from the contract alone plays a whole game, across a restart", {
  timeout: 120_000,
}, async () => {
  const cwd = tempFolder();
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, "player.mts"), PLAYER);
  const tool = (name, ...args) => run(join(ROOT, "node_modules/.bin", name), args, { cwd });
  expect((await tool("openapi-typescript", join(ROOT, "openapi/openapi.json"), "-o", "api.d.ts")).code).toBe(0);
  const flags = "--strict --skipLibCheck --module nodenext --target es2022 --types node".split(" ");
  expect(await tool("tsc", ...flags, "player.mts")).toMatchObject({ code: 0, stdout: "" });

  const player = launch(process.execPath, ["player.mjs", server.url], { cwd });
  await player.printed(/Restart/);
  await server.restart();
  player.stdin.end("Done.\n");
  expect(await player.closed).toMatchObject({ code: 0, stdout: expect.stringMatching(/Seat [01] wins/) });
});
