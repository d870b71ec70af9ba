#!/usr/bin/env node
import { version } from "../../package.json";
import { LANGUAGE_CODES } from "../contract/vocabulary.js";
import { CliError, codeOf, EXIT, printable, usageError } from "./cli-error.js";

const HELP = `Usage: trash-api <command> [flags]

serve                 Run the API, the embed and the reference on this machine
  --port 8787         0 takes any free port
  --host 127.0.0.1    Off loopback, rate limits are on and webhooks must be public
  --data .data        Where games are kept
  --game-url URL      Where the invitations of the app "local" lead, with {gameId}
  --var NAME=VALUE    APPS, ADMIN_KEY, API_KEYS, ANONYMOUS_GAMES, RETENTION_DAYS,
                      RATE_LIMITS, WEBHOOK_ALLOW_LOOPBACK, PUBLIC_URL, VAPID_KEY or VAPID_SUBJECT

play                  Play in the terminal; with no --server, on a server of its own
  --name Player
  --bots 1            Opponents, 1 to 11
  --level normal      Or easy
  --rows 10           Rows to complete for the win; 1 is a quick game
  --lang en           ${LANGUAGE_CODES.join(", ")}
  --server URL
  --api-key KEY       For a server that asks for one
  --game ID|URL       Take an open seat in this game
  --code CODE         Take a seat by this join code, with --server
  --token TOKEN       Play this seat of that game instead

verify <file|URL|->   Check that an ended game's export follows from its committed seed.
                      For a private game, end the URL with #token=TOKEN

check <URL>           Try a deployment, with the key in TRASH_APP_KEY or TRASH_ADMIN_KEY if set
  --api-key KEY       Or this one

listen                Post an app's feed to a receiver as its webhook would, with the key in
                      TRASH_APP_KEY. TRASH_WEBHOOK_SECRET sets the signing secret
  --url URL
  --forward-to URL    Such as http://localhost:3000/hook
  --events A,B        Or *. Default: turn.started,game.finished,game.cancelled.
                      turn.started brings turn.expiring with it
  --after now         Or the id of an event, to start after it
  --app ID            With the key in TRASH_ADMIN_KEY

keys [kind]           Print a new key of each kind, or only one, with no label, for a pipe:
                      app, admin, api, webhook or vapid

backup                Save every game, with the key in TRASH_ADMIN_KEY; run it again to go on
  --url URL
  --out FILE
  --ids FILE          Also the games whose ids are in this file
  --rate 100          Games a second

restore <file>        Restore a backup, with the key in TRASH_ADMIN_KEY
  --url URL
  --from-line 1       Go on from this line
  --rate 100          Games a second

--help, --version

Exit codes: 0 done or valid, 1 not valid or not all passed, 2 wrong usage, 3 any other failure.`;

/** Imported on demand, so that a command does not wait for schemas and messages that only others use. */
const COMMANDS = new Map([
  ["serve", async () => (await import("./serve.js")).serve],
  ["play", async () => (await import("./play.js")).play],
  ["verify", async () => (await import("./verify.js")).verify],
  ["check", async () => (await import("./check.js")).check],
  ["listen", async () => (await import("./listen.js")).listen],
  ["keys", async () => (await import("./keys.js")).keys],
  ["backup", async () => (await import("./backup.js")).backup],
  ["restore", async () => (await import("./restore.js")).restore],
]);

async function main(args: string[]): Promise<number> {
  const [name, ...rest] = args;
  if (name === undefined || name === "help" || args.includes("--help") || args.includes("-h")) {
    console.log(HELP);
    return name === undefined ? EXIT.usage : EXIT.ok;
  }
  if (args.includes("--version") || args.includes("-v")) {
    console.log(version);
    return EXIT.ok;
  }
  const command = await COMMANDS.get(name)?.();
  if (!command) throw usageError(`Unknown command '${name}'.`);
  return command(rest);
}

// A reader that has seen enough, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") throw error;
  });
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  console.error(`trash-api: ${printable(error instanceof Error ? error.message : String(error))}`);
  process.exitCode = error instanceof CliError ? error.exitCode : EXIT.failed;
}
