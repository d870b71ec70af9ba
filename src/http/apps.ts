import { LIMITS } from "../contract/limits.js";
import type { AppList, Guest, SummaryPage } from "../contract/types.js";
import { APPLESS_DIRECTORIES, type Call } from "../objects/calls.js";
import { toPage } from "../objects/game-list.js";
import { apiError } from "../platform/api-error.js";
import { type App, requireOrigin } from "../platform/apps.js";
import { callWithRetry, json, unwrapReply } from "../platform/calls.js";
import { digest } from "../platform/hashing.js";
import { issueToken } from "../platform/jwt.js";
import { GUEST_PREFIX, isGuest, userOf } from "../platform/principals.js";
import { randomHex } from "../platform/random-hex.js";
import { settingsOf } from "../platform/settings.js";
import type { Env, Handler } from "./env.js";
import { respond } from "./responses.js";
import { pageOfUser } from "./users.js";

export function requireApp(env: Env, id: string): App {
  const app = settingsOf(env).apps.get(id);
  if (!app) throw apiError("app_not_found", "This deployment has no such app. Check the id against APPS.");
  return app;
}

export const createGuest: Handler<"createGuest"> = async ({ input, principal, origin, key }, { env }) => {
  const app = requireApp(env, input.app);
  if (principal?.app && principal.app !== app.id) throw apiError("forbidden", "This key or token is of another app.");
  if (!app.guests)
    throw apiError("forbidden", `This app has no guests. Sign a user token, or set APPS.${app.id}.guests.`);
  requireOrigin(app, origin);
  const earlier = userOf(principal);
  if (earlier && !isGuest(earlier))
    throw apiError("forbidden", "Only a guest's token is renewed here. The app renews its users'.");

  const userId = earlier?.id ?? GUEST_PREFIX + (key === undefined ? randomHex(16) : digest("guest", app.id, key));
  const claims = { app: app.id, key: app.keys[0] as string, userId, name: input.name ?? earlier?.name };
  return respond(
    json<Guest>(201, { userId, ...(await issueToken({ ...claims, expiresIn: LIMITS.guestDays * 86_400 })) }),
  );
};

export const listGames: Handler<"listGames"> = async ({ input, principal }, { env }) => {
  const { userId, metadata = {} } = input;
  const page =
    userId === undefined
      ? await pageOfApp(env, { input, principal })
      : await pageOfUser(env, { input: { ...input, userId }, principal });
  // During a deploy an object may still run a release that ignores the filter.
  const games = page.games.filter((game) =>
    Object.entries(metadata).every(([key, value]) => game.metadata?.[key] === value),
  );
  return respond(json(200, { ...page, games }));
};

async function pageOfApp(
  env: Env,
  { input, principal }: Pick<Call<"listGames">, "input" | "principal">,
): Promise<SummaryPage> {
  const names = principal?.app ? [principal.app] : APPLESS_DIRECTORIES;
  const pages = await Promise.all(
    names.map((name) => callWithRetry(env.DIRECTORIES, name, (directory) => directory.entries(input))),
  );
  return toPage(pages.flat(), input.limit);
}

export const listApps: Handler<"listApps"> = ({ principal }, { env }) => {
  const admin = principal?.kind === "admin";
  const apps = [...settingsOf(env).apps.values()]
    .filter(({ id }) => admin || id === principal?.app)
    .map(({ id, feed, webhook }) => ({ id, feedEvents: feed?.events ?? [], hasWebhook: webhook !== undefined }));
  return respond(json<AppList>(200, { apps, admin }));
};

export const listUsers: Handler<"listUsers"> = async ({ input }, { env }) =>
  respond(unwrapReply(await callWithRetry(env.DIRECTORIES, input.app, (directory) => directory.users(input))));

export const getStats: Handler<"getStats"> = async ({ input: { app, days } }, { env }) =>
  respond(
    json(200, await callWithRetry(env.DIRECTORIES, requireApp(env, app).id, (directory) => directory.stats(days))),
  );
