import jwt from "jsonwebtoken";

export const KEY = `app_${"n".repeat(32)}`;
export const OLDER_KEY = `app_${"PRIVATE".repeat(5)}`;
export const OTHER_KEY = `app_${"o".repeat(32)}`;

export const ADMIN_KEY = `admin_${"a".repeat(32)}`;

export const appsWith = (site = {}) => ({
  ADMIN_KEY,
  APPS: JSON.stringify({ site: { keys: [KEY, OLDER_KEY], guests: true, ...site }, other: { keys: [OTHER_KEY] } }),
});

export const withKey = (key = KEY, more = {}) => ({ ...more, headers: { "x-api-key": key } });

/** Signed by a library that the server does not use. */
export function tokenOf(sub, { key = KEY, iss = "site", name = sub, ...options } = {}) {
  return jwt.sign({ sub, iss, name }, key, { expiresIn: 3600, ...options });
}

export const as = (userId, more = {}) => ({ token: tokenOf(userId), ...more });

export const seated = (...ids) => ids.map((userId) => ({ userId, name: userId.slice(0, 40) }));

/** The calls of the app `site`. */
export function siteOn(server) {
  const get = async (path, options = withKey()) => (await server.call("GET", path, options)).body;
  const user = (id, rest = "") => `/v1/users/${encodeURIComponent(id)}${rest}`;
  const open = (ids, more) =>
    server.create({ players: seated(...ids), rules: { rowSize: 2, rowsToWin: 1 }, ...more }, withKey());
  return {
    get,
    open,
    user: (id) => get(user(id)),
    rename: (id, name) => server.call("PATCH", user(id), withKey(KEY, { body: { name } })),
    ban: (id) => server.call("PUT", user(id, "/ban"), withKey()),
    unban: (id) => server.call("DELETE", user(id, "/ban"), withKey()),
    erase: (id) => server.call("DELETE", user(id), withKey()),
    block: (id, other) => server.call("PUT", user("me", `/blocks/${encodeURIComponent(other)}`), as(id)),
    blocksOf: async (id) => (await get(user(id, "/blocks?limit=50"))).blocks.map((block) => block.userId),
    invitationsOf: async (id) => (await get(user(id, "/invitations"))).games.map((game) => game.id),
    leaders: async () => (await get("/v1/apps/site/leaderboard?limit=50")).entries,
    gamesOf: async (id, query = "") => (await get(user(id, `/games${query}`))).games.map((game) => game.id),
    turnsOf: async (id, query = "") => (await get(user(id, `/turns${query}`))).games.map((game) => game.id),
    /** A finished game of two. */
    async win(winner, loser, more) {
      const game = await open([winner, loser], more);
      await game.delete("/players/1", withKey());
      return game;
    },
  };
}

/** For a test that reads no message. */
export const PUSH_KEYS = {
  p256dh: "BMbXLBI6NLq7BQ5wiEB4aT9tmqjvz_unF5FHQirw97Hk8MbHWjZ4l2ZjSHJaw6vYMOxFrk9ItEI3MnpfwpYCrMM",
  auth: "YW4gZXhhbXBsZSBvbmx5Lg",
};
export const VAPID = { VAPID_KEY: `${"a".repeat(42)}A`, VAPID_SUBJECT: "mailto:test@example.com" };
