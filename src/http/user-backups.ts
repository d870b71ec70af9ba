import { OPERATIONS } from "../contract/operations/index.js";
import type { UserBackup } from "../contract/types.js";
import { userObjectNameByKey } from "../objects/user-object-name.js";
import { callWithRetry, NO_CONTENT, unwrapReply } from "../platform/calls.js";
import { readBody } from "./body.js";
import type { Handler } from "./env.js";
import { respond } from "./responses.js";

export const listUserBackups: Handler<"listUserBackups"> = async ({ input }, { env }) =>
  respond(unwrapReply(await callWithRetry(env.DIRECTORIES, input.app, (directory) => directory.userBackups(input))));

export const restoreUserBackup: Handler<"restoreUserBackup"> = async ({ input: { app, key } }, { env, req }) => {
  const body = await readBody(req.raw, OPERATIONS.restoreUserBackup.bodyBytes);
  const reply = await callWithRetry(env.DIRECTORIES, app, (directory) => directory.restoreUser(app, key, body));
  const { push, ...moderation }: UserBackup["moderation"] & Pick<UserBackup, "push"> = JSON.parse(
    unwrapReply(reply).body as string,
  );
  const name = userObjectNameByKey(app, key);
  await callWithRetry(env.USERS, name, (user) => user.restoreModeration(app, key, moderation));
  if (push) await callWithRetry(env.USERS, name, (user) => user.restorePush(app, key, push));
  return respond(NO_CONTENT);
};
