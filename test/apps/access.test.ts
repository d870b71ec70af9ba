// Every operation against every kind of principal. An operation without a line here fails.
import { beforeAll, expect, it } from "vitest";
import { OPERATION_IDS, OPERATIONS } from "../../src/contract/operations/index.js";
import { ADMIN_KEY, appsWith, as, KEY, OTHER_KEY, PUSH_KEYS, seated, tokenOf, withKey } from "../support/apps.js";
import { startReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const server = useServer({ ...appsWith(), API_KEYS: "plain-key" });
let receiver;
beforeAll(async () => {
  receiver = await startReceiver(undefined, () => {});
  return () => server.kill().then(receiver.down);
});

/** `user` sits in seat 0, `invited` has a seat reserved, and `stranger` is another user of the same app. */
const PRINCIPALS = {
  nobody: () => ({}),
  seat: (game) => ({ token: game.tokens[0] }),
  host: (game) => ({ token: game.host }),
  watcher: async (game) => ({ token: (await game.post("/watch-token", withKey())).body.token }),
  user: () => as("ana"),
  invited: () => as("cy"),
  stranger: () => as("eve"),
  guest: () => as("guest_1"),
  app: () => withKey(KEY),
  admin: () => withKey(ADMIN_KEY),
  plainKey: () => withKey("plain-key"),
  otherApp: () => withKey(OTHER_KEY),
  otherUser: () => ({ token: tokenOf("ana", { iss: "other", key: OTHER_KEY }) }),
};
const ALL = Object.keys(PRINCIPALS).join(" ");
const USERS = "user invited stranger guest";
const JOINERS = `nobody seat host ${USERS} app admin plainKey`;
const WATCHERS = `${JOINERS} watcher`;
const OPENERS = `${USERS} app admin plainKey otherApp otherUser`;
const HOSTS = "host app admin";
const SEATS = "seat user";
const BOTH = `${SEATS} ${HOSTS}`;
/** Another app's key reaches its own user of that id, and so does that user. */
const SELF = "user app admin otherApp otherUser";

const ALLOWED = {
  createGame: OPENERS,
  getGame: WATCHERS,
  getText: WATCHERS,
  deleteGame: HOSTS,
  startGame: HOSTS,
  cancelGame: HOSTS,
  rematchGame: BOTH,
  exportGame: WATCHERS,
  joinGame: JOINERS,
  declineSeat: "invited",
  removePlayer: BOTH,
  replaceToken: BOTH,
  getWatchToken: BOTH,
  getJoinCode: BOTH,
  findByCode: ALL,
  returnPlayer: SEATS,
  sendChat: SEATS,
  listChat: WATCHERS,
  deleteChatMessage: BOTH,
  playMove: SEATS,
  listEvents: WATCHERS,
  getTurn: SEATS,
  streamEvents: WATCHERS,
  openSocket: WATCHERS,
  addWebhook: BOTH,
  listWebhooks: BOTH,
  getWebhook: BOTH,
  removeWebhook: BOTH,
  retryWebhook: BOTH,
  listLobbyGames: ALL,
  findMatch: OPENERS,
  createUserToken: "app otherApp",
  getUser: SELF,
  listUserGames: SELF,
  listUserInvitations: SELF,
  listUserTurns: SELF,
  createGuest: "nobody seat host watcher guest app admin plainKey",
  eraseUser: SELF,
  mergeGuest: "user invited stranger otherUser",
  renameUser: "app admin otherApp",
  banUser: "app admin otherApp",
  unbanUser: "app admin otherApp",
  blockUser: SELF,
  unblockUser: SELF,
  listBlocks: SELF,
  listUsers: "app admin",
  listUserBackups: "admin",
  restoreUserBackup: "admin",
  listApps: "app admin otherApp",
  renamePlayer: HOSTS,
  replaceHostToken: HOSTS,
  getBackup: "admin",
  restoreBackup: "admin",
  listGames: "app admin otherApp",
  getLeaderboard: `${USERS} app admin`,
  listAppEvents: "app admin",
  getStats: "app admin",
  getAppWebhook: "app admin",
  retryAppWebhook: "app admin",
  testAppWebhook: "app admin",
  addPushSubscription: SELF,
  listPushSubscriptions: SELF,
  removePushSubscription: SELF,
  getHealth: ALL,
  getOEmbed: ALL,
};

const BODIES = {
  renamePlayer: { name: "Di" },
  renameUser: { name: null },
  joinGame: { name: "Di" },
  findMatch: { name: "Di" },
  playMove: { type: "auto" },
  sendChat: { reaction: "wow" },
};

async function userBackup() {
  await server.call("PUT", "/v1/users/zed/ban", withKey());
  return (await server.call("GET", "/v1/apps/site/user-backups", withKey(ADMIN_KEY))).body.users[0];
}

// Erasing goes on in the background, so it comes last.
it.each([...OPERATION_IDS.filter((op) => op !== "eraseUser"), "eraseUser"])(
  "%s lets in whom it should, and nobody else",
  async (op) => {
    const [method, pattern] = OPERATIONS[op].route.split(" ");
    const admitted = [];
    let game;
    for (const [who, credentialsFor] of Object.entries(PRINCIPALS)) {
      game ??= await server.create({ players: seated("ana", "bo"), invite: ["cy"], seats: 4, chat: "text" }, withKey());
      const made = {
        addWebhook: receiver.hook,
        restoreBackup: async () => (await game.get("/backup", withKey(ADMIN_KEY))).body,
        restoreUserBackup: userBackup,
        addPushSubscription: () => ({ endpoint: receiver.url, keys: PUSH_KEYS }),
        mergeGuest: () => ({
          guestToken: tokenOf("guest_2", who === "otherUser" ? { iss: "other", key: OTHER_KEY } : {}),
        }),
      };
      const body = (await made[op]?.()) ?? BODIES[op];
      const values = {
        id: game.id,
        seat: 0,
        lobby: "a",
        userId: op === "banUser" ? "zed" : "ana",
        otherId: "zed",
        key: body?.key,
        app: "site",
        webhookId: "wh_none",
        messageId: 1,
        subscriptionId: "push_none",
        code: "K7QM-2XHD",
      };
      let path = pattern.replace(/\{(\w+)\}/g, (_match, name) => values[name]);
      if (op === "getOEmbed") path += `?url=${server.url}/embed/${game.id}`;
      if (who === "admin" && pattern.startsWith("/v1/users/{userId}")) path += "?app=site";
      if (op === "streamEvents") await game.post("/cancel", withKey());
      const { status } = await server.call(method, path, { ...(await credentialsFor(game)), body });
      expect(status).not.toBe(422);
      if (status !== 401 && status !== 403) admitted.push(who);
      // Only a change that succeeds uses a game up.
      if (status < 400 && method !== "GET" && (pattern.includes("{id}") || op === "eraseUser")) game = undefined;
    }
    expect(admitted.sort()).toEqual(ALLOWED[op].split(" ").sort());
  },
);
