// A backup is JSON lines: a head, the users, a line for each game, a mark after each page of games, and an end.

import { createHash } from "node:crypto";
import type { Backup, UserBackup } from "../contract/types.js";
import { GAME_ID } from "../contract/vocabulary.js";
import { splitLines } from "./lines.js";
import { readText } from "./text-file.js";

export interface Head {
  trashBackup: 1;
  url: string;
  at: string;
}

/** Everything before it is whole. `app` is null for the games with none, and `cursor` is null once a list is done. */
export interface Mark {
  mark: { app: string | null; cursor: string | null; games: number };
}

export interface UserLine {
  user: UserBackup;
}

/** A backup of release 1.1 has no users. */
export interface End {
  end: { games: number; users?: number };
}

export interface Line {
  number: number;
  /** The bytes up to the end of this line, if the file is as `backup` wrote it: UTF-8 with LF. */
  bytes: number;
  /** Null for a line that is none of these. */
  entry: Head | UserLine | Backup | Mark | End | null;
  /**
   * The number of an earlier line with the same text, which `backup` never writes. Ids are not compared, as
   * release 1.1 could save a game at two moments.
   */
  sameAs?: number;
}

export async function* linesOf(file: string, onRead?: (bytes: number) => void): AsyncGenerator<Line> {
  const numberByDigest = new Map<string, number>();
  let [number, bytes] = [0, 0];
  for await (const text of splitLines(readText(file, onRead))) {
    number++;
    bytes += Buffer.byteLength(text) + 1;
    const content = text.trim();
    if (!content) continue;
    const digest = digestOf(content);
    const sameAs = numberByDigest.get(digest);
    if (sameAs === undefined) numberByDigest.set(digest, number);
    yield { number, bytes, entry: entryOf(content), sameAs };
  }
}

/** Whether any line of it is one of ours, however damaged the others are. */
export async function isBackup(file: string): Promise<boolean> {
  for await (const { entry } of linesOf(file)) if (entry) return true;
  return false;
}

/** One is kept for every line, so it is short: 16 bytes. */
function digestOf(text: string): string {
  return createHash("sha256").update(text).digest().toString("latin1", 0, 16);
}

function entryOf(text: string): Line["entry"] {
  try {
    const entry = JSON.parse(text);
    // A game's export has an id too, but no `log`.
    const isGame = GAME_ID.test(entry.id) && "log" in entry;
    return entry.trashBackup || entry.mark || entry.end || entry.user?.key || isGame ? entry : null;
  } catch {
    return null;
  }
}
