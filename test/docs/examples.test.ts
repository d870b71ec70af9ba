import { spawnSync } from "node:child_process";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { outcome } from "../support/api.js";
import { appsWith, OLDER_KEY, siteOn } from "../support/apps.js";
import { launch, run } from "../support/process.js";
import { listenOnLoopback } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const server = useServer(appsWith());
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

it("the polling player's late move does nothing, though a bot has handed the turn back", async () => {
  const game = await server.create({ players: [{ name: "Ana" }, { bot: "normal" }], timer: { seconds: 1 } });
  const late = {};
  const slowLink = await listenOnLoopback(async (request, response) => {
    if (request.method === "GET") return response.end(JSON.stringify(game.created.game));
    const raw = await text(request);
    await game.get(`/events?after=${game.created.game.version}&wait=10`);
    late.outcome ??= outcome(await game.post("/moves", { raw, token: game.tokens[0] }));
  });
  launch(process.execPath, ["examples/polling-player.mjs", slowLink.url, game.id, game.tokens[0]]);
  await expect.poll(() => late.outcome).toBe("409 stale_version");
});

// A system's own Python may have PyJWT where the first on the PATH has not. CI installs it.
const withPyJwt = ["python3", "/usr/bin/python3"].find(
  (python) => spawnSync(python, ["-c", "import jwt"]).status === 0,
);

it.skipIf(!withPyJwt && !process.env.CI)(
  "examples/player.py plays as a user, with a token signed by PyJWT under the older key",
  async () => {
    const env = { ...process.env, TRASH_APP: "site", TRASH_APP_KEY: OLDER_KEY };
    expect(await run(withPyJwt, ["examples/player.py", server.url], { env })).toEqual(WON);
    await expect.poll(() => siteOn(server).gamesOf("python", "?status=finished")).toHaveLength(1);
  },
);
