import { callUser, profileOf } from "../objects/user-calls.js";
import { type ApiError, apiError, toFault, validationError } from "../platform/api-error.js";
import { callWithRetry, unwrapReply } from "../platform/calls.js";
import { isGuest, type UserPrincipal, userOf, verifyUser } from "../platform/principals.js";
import { settingsOf } from "../platform/settings.js";
import type { Env, Handler } from "./env.js";
import { movePushSubscriptions } from "./push.js";
import { respond } from "./responses.js";
import { replaceInFeed } from "./users.js";

/** Each step can be repeated. The ban moves before the games do, so that a failure half-way cannot shed it. */
export const mergeGuest: Handler<"mergeGuest"> = async ({ input, principal }, { env }) => {
  const user = userOf(principal);
  if (!user || isGuest(user))
    throw apiError("forbidden", "Send the token of the user who has signed in, and no guest's.");
  const { app } = user;
  const guest = await verifyGuest(env, input.guestToken, app);

  unwrapReply(await callWithRetry(env.DIRECTORIES, app, (directory) => directory.mergeBlocks(guest.id, user.id)));
  const [ofGuest, ofUser] = await Promise.all([profileOf(env, app, guest.id), profileOf(env, app, user.id)]);
  if (ofGuest.moderation?.banned)
    await callUser(env, app, user.id, (object) => object.moderate(app, user.id, { banned: true }));
  await movePushSubscriptions(env, app, guest.id, user.id);
  const name = ofUser.moderation?.name ?? ofGuest.moderation?.name ?? user.name ?? ofUser.name;
  const merge = { userId: user.id, name, at: new Date(Date.now()).toISOString() };
  await callUser(env, app, guest.id, (object) => object.merge(guest.id, merge));
  await replaceInFeed(env, app, guest.id, user.id);
  return respond({ status: 202, body: null });
};

/** A fault in it is a 422, since a 401 would make a client renew the user's own token. */
async function verifyGuest(env: Env, token: string, app: string): Promise<UserPrincipal> {
  const refusal = (detail: string): ApiError => validationError([{ pointer: "/guestToken", detail }]);
  const guest = await verifyUser(token.trim(), settingsOf(env), undefined).catch((error) => {
    const { code, detail } = toFault(error);
    throw code === "token_invalid" ? refusal(detail) : error;
  });
  if (guest.app !== app) throw refusal("This guest is of another app.");
  if (!isGuest(guest)) throw refusal("This is no guest's token.");
  return guest;
}
