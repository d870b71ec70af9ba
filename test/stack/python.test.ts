import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputData, JSONSchemaInput, quicktype } from "quicktype-core";
import { expect, it } from "vitest";
import { PUBLISHED } from "../support/contract.js";
import { run, tempFolder } from "../support/process.js";
import { useServer } from "../support/server.js";

const server = useServer();

// Every body passes through the generated classes, which check each field and enum.
const PLAYER = `
import json, sys, urllib.request
from api import *

def call(path, body, token=""):
    headers = {"Authorization": "Bearer " + token} if token else {}
    request = urllib.request.Request(sys.argv[1] + path, json.dumps(body.to_dict()).encode(), headers)
    return json.load(urllib.request.urlopen(request))

created = CreatedGame.from_dict(call("/v1/games", NewGame.from_dict({"players": [{"name": "Ana"}, {"name": "Bo"}]})))
game = created.game
while game.turn:
    move = game.turn.legal_moves[-1]
    assert type(move) is Move
    reply = call(f"/v1/games/{game.id}/moves", move, created.seats[game.turn.seat].token)
    reply["events"].append({"seq": 1, "at": "2030-01-01T00:00:00.000Z", "type": "card.juggled", "height": 3})
    game = Change.from_dict(reply).game
print(game.players[game.winner].name, "wins.")
print(Problem.from_dict({"type": "", "title": "", "status": 409, "detail": "", "code": "later", "requestId": ""}).code)
`;

it("Python classes generated from the contract play a whole game, and read what a later release adds", async () => {
  const names = ["Move", "NewGame", "CreatedGame", "Change", "Problem"];
  const schemas = Object.entries(PUBLISHED.components.schemas).map(([title, schema]) => [title, { title, ...schema }]);
  const input = new JSONSchemaInput(undefined);
  const properties = Object.fromEntries(names.map((name) => [name, { $ref: `#/components/schemas/${name}` }]));
  const schema = JSON.stringify({ type: "object", properties, components: { schemas: Object.fromEntries(schemas) } });
  await input.addSource({ name: "Api", schema });
  const inputData = new InputData();
  inputData.addInput(input);
  const { lines } = await quicktype({ inputData, lang: "python", inferDateTimes: false });

  const cwd = tempFolder();
  writeFileSync(join(cwd, "api.py"), lines.join("\n"));
  writeFileSync(join(cwd, "player.py"), PLAYER);
  const ended = await run("python3", ["player.py", server.url], { cwd });
  expect(ended).toEqual({ code: 0, stdout: expect.stringMatching(/^(Ana|Bo) wins\.\nlater\n$/), stderr: "" });
});
