// A stateless Model Context Protocol server. It is loaded on the first request to /mcp.

import {
  type CallToolResult,
  createMcpHandler,
  McpServer,
  type StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { version } from "../../../package.json";
import { toFault } from "../../platform/api-error.js";
import { logFault } from "../../platform/log.js";
import { Api, type Deployment, Refusal } from "./api.js";
import { argumentReader } from "./arguments.js";
import { toErrorResult, withFaultsAt } from "./errors.js";
import { joinCodeOf } from "./invitation.js";
import { PLAYERS_TEXT, toResult } from "./result.js";
import { TOOLS } from "./tools.js";

const INSTRUCTIONS = `Play the card game Trash. Each player has a row of face-down cards, and races to turn it face up in order from the ace.
Call create_game or join_game, and keep the gameId and the token. Then call wait_for_turn and play_move until the game is over. Each answer says what to do next.
The token is a secret. ${PLAYERS_TEXT}`;

const Output = z.looseObject({
  next: z.string().describe("What to do next."),
  seat: z.int().nullable().describe("Your seat, or null if you only watch."),
  token: z.string().optional().describe("From create_game and join_game. Send it with each later call."),
  game: z.looseObject({}).describe(`The game, as \`Game\` in /openapi.json. ${PLAYERS_TEXT}`),
});

/** Shown to agents, but not enforced by the library: our own validation is more forgiving, and its errors say more. */
function advertised(schema: z.ZodType): StandardSchemaWithJSON<Record<string, unknown>> {
  const json = z.toJSONSchema(schema, { io: "input" });
  const jsonSchema = { input: () => json, output: () => json };
  const validate = (value: unknown): { value: Record<string, unknown> } => ({
    value: value as Record<string, unknown>,
  });
  return { "~standard": { version: 1, vendor: "trash-api", validate, jsonSchema } };
}

const OUTPUT = advertised(Output);
const REGISTERED = Object.entries(TOOLS).map(([name, tool]) => ({
  name,
  tool,
  read: argumentReader(tool),
  inputSchema: advertised(z.object({ ...tool.own, ...tool.body })),
}));

async function callTool(
  api: Api,
  { name, tool, read }: (typeof REGISTERED)[number],
  given: Record<string, unknown>,
): Promise<CallToolResult> {
  try {
    const { own, body } = read(given);
    const outcome = await tool.run(api, own, body);
    const joinCode = await joinCodeOf(api, outcome.game, outcome.token);
    return toResult(outcome, joinCode, api);
  } catch (error) {
    if (error instanceof Refusal)
      return toErrorResult(withFaultsAt(error.problem, "move" in tool.body ? "/move" : ""), name);
    return toErrorResult(logFault(toFault(error), { during: "POST /mcp" }), name);
  }
}

function serverFor(api: Api): McpServer {
  const server = new McpServer(
    { name: "trash-api", version },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const registered of REGISTERED) {
    const { name, tool, inputSchema } = registered;
    const annotations = { readOnlyHint: tool.isReadOnly, destructiveHint: false, openWorldHint: true };
    server.registerTool(
      name,
      { description: tool.description, inputSchema, outputSchema: OUTPUT, annotations },
      (given) => callTool(api, registered, given),
    );
  }
  return server;
}

/** `message` is the request's body, which has been read. */
export function answer(request: Request, message: unknown, deployment: Deployment): Promise<Response> {
  // The tools never change, so a subscription would only hold a request open.
  const handler = createMcpHandler(() => serverFor(new Api(request, deployment)), { maxSubscriptions: 0 });
  return handler.fetch(request, { parsedBody: message });
}
