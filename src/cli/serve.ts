import { resolve } from "node:path";
import { GameUrl } from "../contract/basics.js";
import { VARIABLES } from "../platform/settings.js";
import { CliError, usageError } from "./cli-error.js";
import { readFlags, wholeNumber } from "./flags.js";
import { LOCAL_APP } from "./local-keys.js";
import { startServer } from "./local-server.js";

/** Runs until a signal ends the process. */
export async function serve(args: string[]): Promise<number> {
  const { values } = readFlags(args, {
    port: { type: "string", default: "8787" },
    host: { type: "string", default: "127.0.0.1" },
    data: { type: "string", default: ".data" },
    "game-url": { type: "string" },
    var: { type: "string", multiple: true, default: [] },
  });
  // An empty host would listen on every interface, and an empty folder is the current one.
  if (!values.host.trim() || !values.data) throw usageError("--host and --data need a value.");
  const data = resolve(values.data);
  const [variables, gameUrl] = [readVariables(values.var), values["game-url"]];
  if (gameUrl !== undefined && variables.APPS !== undefined)
    throw usageError(`--game-url is for the app "${LOCAL_APP}". Put \`gameUrl\` in APPS instead.`);
  const [issue] = GameUrl.optional().safeParse(gameUrl).error?.issues ?? [];
  if (issue) throw usageError(`--game-url: ${issue.message}`);

  stopWithNpm();

  let onCrash = (): void => {};
  const crashed = new Promise<void>((settle) => {
    onCrash = settle;
  });
  const server = await startServer({
    host: values.host.replace(/^\[(.*)\]$/, "$1"),
    port: wholeNumber("port", values.port, 0, 65_535),
    data,
    variables,
    gameUrl,
    log: (line) => console.error(line),
    onCrash,
  });
  console.log(`Trash API is at ${server.url}\nGames are kept in ${data}. Ctrl-C stops the server.`);
  console.log(`It runs on Miniflare ${server.miniflareVersion}.`);
  if (server.appKey) console.log(`The app "${LOCAL_APP}" allows guests, and its key is ${server.appKey}`);
  if (server.adminKey) console.log(`The admin key, for /console, is ${server.adminKey}`);

  await crashed;
  await server.stop();
  throw new CliError("The runtime stopped. Every acknowledged move is stored; start the server again.");
}

/** npm passes a signal only to the shell that it ran us in, and some shells die without passing it on. */
function stopWithNpm(): void {
  if (!/^(node scripts\/start\.mjs|["']?trash-api\b)[^&]*$/.test(process.env.npm_lifecycle_script ?? "")) return;
  const shell = process.ppid;
  setInterval(() => process.ppid !== shell && process.kill(process.pid, "SIGTERM"), 200).unref();
}

function readVariables(pairs: string[]): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const pair of pairs) {
    const [, name, value = ""] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    const known = VARIABLES.find((variable) => variable === name);
    if (!known) throw usageError(`--var takes NAME=VALUE, where NAME is one of ${VARIABLES.join(", ")}.`);
    variables[known] = value;
  }
  return variables;
}
