import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { run } from "../support/process.js";
import { useServer } from "../support/server.js";

const server = useServer();
const WON = { code: 0, stdout: expect.stringMatching(/ wins\.\n$/), stderr: "" };

it.each(["polling-player", "webhook-player"])("examples/%s.mjs plays a whole game", async (name) => {
  expect(await run(process.execPath, [`examples/${name}.mjs`, server.url])).toEqual(WON);
});

it("two polling players play each other", async () => {
  const game = await server.duel({ rules: { rowsToWin: 2 } });
  const play = (token) => run(process.execPath, ["examples/polling-player.mjs", server.url, game.id, token]);
  expect(await Promise.all(game.tokens.map(play))).toEqual([WON, WON]);
});

// `npm test` needs nothing but Node. CI always has Python.
const noPython = spawnSync("python3", ["--version"]).status !== 0 && !process.env.CI;

it.skipIf(noPython)("examples/player.py plays a whole game", async () => {
  expect(await run("python3", ["examples/player.py", server.url])).toEqual(WON);
});
