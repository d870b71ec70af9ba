import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { apiAt, outcome, tally, times } from "../support/api.js";
import { CLI, launch, tempFolder } from "../support/process.js";

it("keeps serving under ulimit -n 1024 and leaves no file for what does not exist", async () => {
  const data = tempFolder();
  const server = launch("sh", [
    "-c",
    'ulimit -n 1024; exec "$@"',
    "sh",
    process.execPath,
    CLI,
    "serve",
    "--port",
    "0",
    "--data",
    data,
  ]);
  const [url] = await server.printed(/http:\S+(?=\n)/);
  const api = apiAt((path, init) => fetch(url + path, init));
  const name = () => randomBytes(16).toString("hex");
  const outcomes = [];
  while (outcomes.length < 1000) outcomes.push(...(await times(20, () => api.gameAt(name()).get())).map(outcome));
  expect(tally(outcomes)).toEqual({ "404 game_not_found": 1000 });
  expect(outcome(await api.call("GET", `/v1/lobbies/${name()}/games`))).toBe("200");
  expect(outcome(await api.call("GET", `/oembed?url=${url}/embed/${name()}`))).toBe("404 game_not_found");
  expect(outcome(await api.call("POST", "/v1/games", { body: { seats: 4, rules: { decks: 1 } } }))).toBe(
    "422 invalid_request",
  );
  expect(readdirSync(data, { recursive: true }).filter((file) => /[0-9a-f]{64}/.test(file))).toEqual([]);
  expect((await (await api.duel()).read()).status).toBe("playing");
});
