import type { SummaryPage, User, UserToken } from "../contract/types.js";
import type { Call, SummaryQuery, TurnsQuery } from "../objects/calls.js";
import { callUser, profileOf } from "../objects/user-calls.js";
import { userObjectName } from "../objects/user-object-name.js";
import { validationError } from "../platform/api-error.js";
import { callWithRetry, json, openListener, orIfMethodMissing, unwrapReply } from "../platform/calls.js";
import { issueToken } from "../platform/jwt.js";
import { userOf } from "../platform/principals.js";
import type { KnownKey } from "./credentials.js";
import type { Env, Handler } from "./env.js";
import { longPoll } from "./polls.js";
import { respond } from "./responses.js";

type UserCall = Pick<Call<"getUser">, "input" | "principal">;

/** Access has been checked, so a user can only have named themselves. */
export function targetUser({ input, principal }: UserCall): { app: string; userId: string } {
  if (!principal?.app)
    throw validationError([{ parameter: "app", detail: "Missing. With the admin key, name the user's app." }]);
  return { app: principal.app, userId: userOf(principal)?.id ?? input.userId };
}

function userObjectNameOf(call: UserCall): string {
  const { app, userId } = targetUser(call);
  return userObjectName(app, userId);
}

export const createUserToken: Handler<"createUserToken"> = async (call, _exchange, { known }) =>
  // Signed with the key that asked, so the token works for as long as that key does.
  respond(json<UserToken>(200, await issueToken({ ...call.input, ...targetUser(call), key: (known as KnownKey).key })));

export const getUser: Handler<"getUser"> = async (call, { env }) => {
  const { app, userId } = targetUser(call);
  const [{ name, erasing, moderation }, totals] = await Promise.all([
    profileOf(env, app, userId),
    callWithRetry(env.DIRECTORIES, app, (directory) => directory.totals(userId)),
  ]);
  const user = {
    id: userId,
    app,
    name: erasing ? (moderation?.name ?? null) : name,
    banned: moderation?.banned ?? false,
  };
  return respond(json<User>(200, { ...user, ...(erasing ? { played: 0, won: 0, rank: null } : totals) }));
};

export const eraseUser: Handler<"eraseUser"> = async (call, { env }) => {
  const { app, userId } = targetUser(call);
  await callWithRetry(env.DIRECTORIES, app, (directory) => orIfMethodMissing(directory.eraseBlocks(userId), undefined));
  await callWithRetry(env.USERS, userObjectNameOf(call), (user) => user.erase(userId));
  await replaceInFeed(env, app, userId, null);
  return respond({ status: 202, body: null });
};

/** Call it after the user's object has the job, so that it covers every seat that the job does. */
export function replaceInFeed(env: Env, app: string, userId: string, mergedInto: string | null): Promise<void> {
  return callWithRetry(env.DIRECTORIES, app, (directory) =>
    orIfMethodMissing(directory.replaceInFeed(app, userId, mergedInto), undefined),
  );
}

export async function pageOfUser(env: Env, call: UserCall & { input: SummaryQuery }): Promise<SummaryPage> {
  const withMetadata = !userOf(call.principal);
  const reply = await callWithRetry(env.USERS, userObjectNameOf(call), (user) => user.page(call.input, withMetadata));
  return JSON.parse(unwrapReply(reply).body as string);
}

export const listUserGames: Handler<"listUserGames"> = async (call, { env }) =>
  respond(json(200, await pageOfUser(env, call)));

export const listUserInvitations: Handler<"listUserInvitations"> = async (call, { env }) => {
  const { app, userId } = targetUser(call);
  const withMetadata = !userOf(call.principal);
  return respond(
    unwrapReply(await callUser(env, app, userId, (user) => user.invitations(userId, call.input, withMetadata))),
  );
};

export const listUserTurns: Handler<"listUserTurns"> = async (call, { env, req }) => {
  const asked: TurnsQuery = { userId: targetUser(call).userId, cursor: call.input.cursor };
  const held = await longPoll(call.input.wait ?? 0, req.raw.signal, () =>
    openListener(env.USERS, userObjectNameOf(call), asked),
  );
  return respond(
    held ?? unwrapReply(await callWithRetry(env.USERS, userObjectNameOf(call), (user) => user.turns(asked))),
  );
};
