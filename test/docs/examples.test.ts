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

it("examples/chat-bot.mjs plays a whole game in text", async () => {
  const bot = launch(process.execPath, ["examples/chat-bot.mjs", server.url]);
  for (let messages = 1; !bot.stdout.includes("wins!"); messages++) {
    bot.stdin.write(`Ana: ${messages === 1 ? "play" : "auto"}\n`);
    await expect.poll(() => bot.stdout.split("\n```\n").length).toBeGreaterThan(messages * 2);
  }
  bot.stdin.end();
  expect(await bot.closed).toMatchObject({ code: 0, stdout: expect.stringContaining("- Bot 2 "), stderr: "" });
});

it.each([
  ["polling-player.mjs", process.execPath],
  ["player.py", "python3"],
])("examples/%s asks again after a proxy's 502 and 504", async (name, program) => {
  const failures = [502, 504];
  const proxy = await listenOnLoopback(async (request, response) => {
    if (failures.length > 0) return response.writeHead(failures.pop()).end("<html>Gateway</html>");
    const raw = request.method === "POST" ? await text(request) : undefined;
    const reply = await server.call(request.method, request.url, {
      raw,
      token: request.headers.authorization?.slice(7),
    });
    response.writeHead(reply.status).end(reply.text);
  });
  if (program === process.execPath || !noPython)
    expect(await run(program, [`examples/${name}`, proxy.url])).toEqual(WON);
});
