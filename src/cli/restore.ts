import { statSync } from "node:fs";
import { TrashError } from "../client/error.js";
import type { Backup } from "../contract/types.js";
import { connectAsAdmin, inParallel, RATE_FLAG, rateLimiter, requireUrl } from "./admin.js";
import type { End, Line, UserLine } from "./backup-file.js";
import { isBackup, linesOf } from "./backup-file.js";
import { CliError, EXIT, printable, usageError } from "./cli-error.js";
import { readFlags, wholeNumber } from "./flags.js";
import { Progress } from "./progress.js";
import { ENCODINGS } from "./text-file.js";

/** Restores whatever is whole in a backup. A game is replaced only by a later copy, so it can be run again. */
export async function restore(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(
    args,
    { ...RATE_FLAG, url: { type: "string" }, "from-line": { type: "string", default: "1" } },
    1,
  );
  const url = requireUrl(values.url, "--url");
  const pace = rateLimiter(values.rate);
  const [file] = positionals;
  if (!file) throw usageError("Name the backup to restore.");
  const from = wholeNumber("from-line", values["from-line"], 1, Number.MAX_SAFE_INTEGER);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new CliError(`Cannot read ${file}: it is no file.`);
  if (!(await isBackup(file)))
    throw new CliError(
      `${file} holds no backup. Give what \`trash-api backup\` wrote, uncompressed and in ${ENCODINGS}.`,
      EXIT.notValid,
    );
  const { trash } = await connectAsAdmin(url);

  const progress = new Progress();
  const unfinished = new Set<number>();
  const seen = { games: 0, users: 0 };
  const restored = { games: 0, users: 0 };
  let usersDone: Promise<unknown> = Promise.resolve();
  let [faults, lastLine, bytesRead] = [0, 0, 0];
  let end: End["end"] | undefined;
  const complain = (text: string): void => {
    faults++;
    progress.clear();
    console.error(printable(`${file}: ${text}`));
  };

  const restoreLine = async (number: number, entry: Backup | UserLine): Promise<void> => {
    const kind = "user" in entry ? "users" : "games";
    seen[kind]++;
    if (number < from) return;
    unfinished.add(number);
    // A game that met a ban which the backup has lifted would be resigned.
    if (kind === "games") await usersDone;
    await pace();
    try {
      await ("user" in entry ? trash.restoreUserBackup(entry.user) : trash.game(entry.id).restoreBackup(entry));
      restored[kind]++;
    } catch (error) {
      if (!(error instanceof TrashError && [400, 409, 413, 422].includes(error.status))) throw error;
      const conflict = error.code === "game_exists" && "id" in entry ? ` (game_exists, game ${entry.id})` : "";
      complain(`line ${number}: ${error.message}${conflict}`);
    }
    unfinished.delete(number);
    progress.show(bytesRead / stats.size, `${restored.games} games, line ${number}`);
  };

  const take = async ({ number, entry, sameAs }: Line): Promise<void> => {
    lastLine = Math.max(lastLine, number);
    if (entry === null) return complain(`line ${number} is damaged or cut off.`);
    if (sameAs !== undefined)
      return complain(`line ${number} is the same as line ${sameAs}, so one may have replaced a game.`);
    if ("trashBackup" in entry && entry.trashBackup !== 1) throw new CliError("The backup is from a later release.");
    if ("end" in entry) end = entry.end;
    if ("id" in entry) return restoreLine(number, entry);
    if (!("user" in entry)) return;
    const done = restoreLine(number, entry);
    usersDone = Promise.allSettled([usersDone, done]).then(() => {});
    return done;
  };

  try {
    const lines = linesOf(file, (bytes) => {
      bytesRead = bytes;
    });
    await inParallel(lines, take);
  } catch (error) {
    const advice = unfinished.size > 0 ? ` Go on with --from-line ${Math.min(...unfinished)}.` : "";
    throw new CliError((error as Error).message + advice);
  } finally {
    progress.clear();
  }
  if (!end) complain(`it is cut off after line ${lastLine}, so games may be missing.`);
  for (const kind of ["games", "users"] as const) {
    const expected = end?.[kind] ?? seen[kind];
    if (expected !== seen[kind]) complain(`it should hold ${expected} ${kind}, and ${seen[kind]} were found.`);
  }
  const andUsers = restored.users > 0 ? ` and ${restored.users} users` : "";
  console.log(`${restored.games} games${andUsers} are restored, or were there already.`);
  return faults > 0 ? EXIT.notValid : EXIT.ok;
}
