import { LIMITS } from "../../contract/limits.js";
import { UserBackup } from "../../contract/operating.js";
import type { InputOf } from "../../contract/operations/index.js";
import type { PushState } from "../../contract/push.js";
import type { UserBackupPage } from "../../contract/types.js";
import { validationError } from "../../platform/api-error.js";
import { digest } from "../../platform/hashing.js";
import { parseJsonBytes } from "../../platform/input/json.js";
import { validateExactly } from "../../platform/input/validate.js";
import type { Blocks } from "./blocks.js";
import type { PushCopies } from "./push-copies.js";
import type { Users } from "./users.js";

const USERS_PER_PAGE = 200;

function pushRows({ subscriptions, changedAt }: PushState): unknown[] {
  const rows = subscriptions.map((one) => [
    one.id,
    one.endpoint,
    one.keys.p256dh,
    one.keys.auth,
    one.lang,
    one.gameUrl,
    one.createdAt,
  ]);
  return [rows, changedAt];
}

function checksumOf({ app, key, moderation, blocks, blocksChangedAt, push }: Omit<UserBackup, "checksum">): string {
  const { userId, name, banned, changedAt } = moderation;
  const rows = blocks.map((block) => [block.key, block.userId, block.createdAt]);
  return digest(app, key, userId, name, banned, changedAt, rows, blocksChangedAt, ...(push ? [pushRows(push)] : []));
}

export function backUpUsers(
  users: Users,
  blocks: Blocks,
  pushCopies: PushCopies,
  { app, cursor = "" }: InputOf<"listUserBackups">,
): UserBackupPage {
  const rows = new Map(users.toBackUp(cursor, USERS_PER_PAGE + 1).map((row) => [row.key, row]));
  const pushes = pushCopies.toBackUp(cursor, USERS_PER_PAGE + 1);
  const keys = [...new Set([...rows.keys(), ...pushes.keys()])].sort();
  const page: UserBackup[] = [];
  let blockCount = 0;
  for (const key of keys) {
    const { userId = null, fixedName = null, banned, changedAt = 0, blocksChangedAt = 0 } = rows.get(key) ?? {};
    // A page ends early once it is large.
    if (page.length === USERS_PER_PAGE || blockCount >= LIMITS.blocksPerUser) break;
    const moderation = { userId: fixedName === null ? null : userId, name: fixedName, banned: banned === 1, changedAt };
    const content = {
      format: 1 as const,
      app,
      key,
      moderation,
      blocks: blocks.backUp(key),
      blocksChangedAt,
      push: pushes.get(key),
    };
    page.push({ ...content, checksum: checksumOf(content) });
    blockCount += content.blocks.length;
  }
  return { users: page, nextCursor: page.length < keys.length ? (page.at(-1)?.key as string) : null };
}

export function parseUserBackup(app: string, key: string, body: Uint8Array): UserBackup {
  const backup = validateExactly(UserBackup, parseJsonBytes(body));
  if (backup.app !== app || backup.key !== key)
    throw validationError([
      { pointer: "/key", detail: "This is another user's backup. PUT it under its app and key." },
    ]);
  if (checksumOf(backup) !== backup.checksum)
    throw validationError([{ pointer: "/checksum", detail: "The backup has changed since it was made." }]);
  return backup;
}
