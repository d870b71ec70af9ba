import { expect, it } from "vitest";
import { DRAW } from "../support/api.js";
import { SECRET, startReceiver } from "../support/receiver.js";
import { startCommand } from "../support/server.js";
import { openSocket } from "../support/socket.js";

it("writes one line for each failure, under the problem's request id and with nothing private", async () => {
  const server = await startCommand();
  const receiver = await startReceiver((response) => response.writeHead(410).end());
  const hook = receiver.hook({ url: `${receiver.url}/private-path`, metadata: { user: "private-metadata" } });
  const game = await server.duel({ webhooks: [hook] });
  const socket = await openSocket(server, game, { token: game.tokens[1] });
  const problems = [
    (await game.move(1, DRAW)).body,
    (await game.get(`?token=${game.tokens[0]}`)).body,
    (await game.get(`/${game.host}`)).body,
    (await game.post("/webhooks", { token: game.host, body: { ...hook, seat: 5 } })).body,
    (await socket.ask({ type: "move", move: DRAW })).problem,
  ];
  const { fairness } = (await game.post("/cancel", { token: game.host })).body.game;

  await expect.poll(() => server.logLines()).toHaveLength(problems.length + 1);
  const lines = server.logLines().map((line) => JSON.parse(line));
  for (const { requestId, code, status } of problems) {
    expect(lines.filter((line) => line.requestId === requestId)).toMatchObject([{ code, status }]);
  }
  expect(lines).toContainEqual(expect.objectContaining({ code: "webhook_failed", status: 410 }));
  const published = JSON.stringify([await game.read(), await game.log()]);
  for (const secret of [...game.tokens, game.host, SECRET.slice(6), "private-"]) {
    expect(server.process.stderr + published).not.toContain(secret);
  }
  for (const secret of [fairness.seed, game.id]) expect(server.process.stderr).not.toContain(secret);
});
