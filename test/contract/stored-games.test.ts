// Each release leaves a real data folder, and the replies it gave from it. scripts/keep-release.ts makes both.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { verifyGame } from "../../src/engine/index.js";
import { tempFolder } from "../support/process.js";
import { startServer } from "../support/server.js";

const RELEASES = new URL("../fixtures/releases/", import.meta.url);

it.each(readdirSync(RELEASES))("opens whole what release %s stored, and plays on", async (release) => {
  const kept = JSON.parse(readFileSync(new URL(`${release}/replies.json`, RELEASES), "utf8"));
  const data = tempFolder();
  cpSync(new URL(`${release}/data`, RELEASES), data, { recursive: true });
  const server = await startServer({}, data);

  for (const { method, path, request, status, body } of kept.replies) {
    expect(await server.call(method, path, request)).toMatchObject({ status, body });
  }
  expect(verifyGame(kept.finishedExport).valid).toBe(true);

  const game = server.gameAt(kept.playing.id, kept.playing.tokens);
  expect((await game.finish()).status).toBe("finished");
  expect(verifyGame((await game.get("/export")).body).valid).toBe(true);
});
