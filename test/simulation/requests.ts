// One entry for each operation of the contract: how often it is sent, and what with.
//
//   weight  its share of a run
//   on      for an operation on a game: the games that suit it
//   by      who usually sends it; now and then anyone else does
//   user    for an operation on a user: the one who suits it, if any does
//   build   its path parameters, query and body
//   learn   what the model takes from a success
import { GUEST, LOBBIES, MEMBERS } from "./model.js";
import { isOver, recordsOf, seatOfUser } from "./stored-game.js";

const anyGame = () => true;
const waiting = ({ status }) => status === "waiting";
const playing = ({ status }) => status === "playing";
const unfinished = (game) => !isOver(game);
const hasWebhook = (game) => recordsOf(game, "webhook").some(({ id }) => id !== "app");

const maybe = (random, odds, fields) => (random.oneIn(odds) ? fields : {});
const seatPath = ({ seat }) => ({ path: { seat } });
const userPath = ({ userId, actor }) => ({
  path: { userId: actor.userId === userId ? "me" : userId },
  query: actor.label === "the admin" ? { app: "site" } : {},
});
const blockPath = (scene, otherId) => {
  const { path, query } = userPath(scene);
  return { path: { ...path, otherId }, query };
};
/** Another app's users have the same ids, and are not in the model. */
const ofSite = (learn) => (request, reply) => request.actor.isForeign || learn(request, reply);
const webhookPath = ({ random, game }) => ({
  path: { webhookId: random.pick(hasWebhook(game) ? recordsOf(game, "webhook").map(({ id }) => id) : ["app"]) },
});

const replacing = ({ random }) => ({ body: maybe(random, 3, { replace: true }) });
/** As a rule the newest. */
const knownCode = (model, random, { id }) => model.game(id).codes[random.oneIn(4) ? 1 : 0]?.code;

const PUSH_KEYS = {
  p256dh: "BMbXLBI6NLq7BQ5wiEB4aT9tmqjvz_unF5FHQirw97Hk8MbHWjZ4l2ZjSHJaw6vYMOxFrk9ItEI3MnpfwpYCrMM",
  auth: "YW4gZXhhbXBsZSBvbmx5Lg",
};

const SHORT_GAME = { rowSize: 3, rowsToWin: 1 };

/** U+2028 ends a line for some readers, and not for JSON. */
const entropy = (random) => maybe(random, 4, { entropy: random.pick(["plain", "a\u2028b"]) });

function newGame({ random, model, actor }) {
  const [first, second] = random.pick([0, 1, 2, 3].map((at) => [at, (at + 1) % 4].map((one) => model.userIds[one])));
  const person = (userId) => ({ name: model.marker("N", userId), userId, ...entropy(random) });
  const bot = { bot: "normal" };
  const others = model.userIds.filter((id) => id !== actor.userId);
  let seating = random.pick([{ players: [person()] }, { players: [person(), person()] }, { players: [person(), bot] }]);
  if (actor.userId) seating = random.pick([{}, {}, { players: [bot] }, { invite: [random.pick(others)] }]);
  else if (actor.label === "the app") {
    const pair = { players: [person(first), person(second)] };
    const mixed = { players: [person(first), person(second), person()] };
    seating = random.pick([pair, pair, mixed, { players: [person(first)], invite: [second] }, seating]);
  }
  const body = {
    ...seating,
    rules: SHORT_GAME,
    chat: "text",
    ...maybe(random, 4, { seats: 3 }),
    ...maybe(random, 3, { lobby: random.pick(LOBBIES) }),
    ...maybe(random, 2, { rematch: random.pick(["instant", "instant", "agreed"]) }),
    ...maybe(random, 3, { timer: { seconds: random.pick([1, 60]), onTimeout: random.pick(["auto", "resign"]) } }),
    ...maybe(random, 8, { timer: { seconds: 60, remindBefore: 55 } }),
    ...maybe(random, 5, { awayAfter: 30 }),
    ...maybe(random, 4, { visibility: "private" }),
    ...maybe(random, 6, { webhooks: [{ url: "https://receiver.invalid/" }] }),
  };
  return { body };
}

function learnSeat({ model }, { game, seat, token }) {
  if (token) model.game(game.id).tokens.push({ label: `seat ${seat}'s token`, token, seat, version: game.version });
}

/** The tokens that the model has for this seat, or for the host, die here and in the rematches. */
function learnReplacement({ model, game, actor }, { seat, token }) {
  const known = model.game(game.id);
  known.usedHostToken ||= actor.host;
  const stale = known.rematchOf ? [...known.tokens, ...known.inheritedTokens] : known.tokens;
  for (const old of stale.filter((one) => one.seat === seat && one.token !== token))
    model.replaced.push({ token: old.token, game: known, byHostToken: known.usedHostToken });
  const label = seat === undefined ? "the host token" : `seat ${seat}'s token`;
  known.tokens.push({ label, token, seat, host: seat === undefined, version: game.events.length });
}

function learnRematch({ model, game, actor }, { game: rematch }) {
  if (game.rematchId) return;
  const asker = actor.userId ? seatOfUser(game, actor.userId) : actor.seat;
  const seatedUnasked = rematch.rematch === "instant" && !actor.key;
  const unasked = rematch.players.filter(({ seat, userId }) => seatedUnasked && userId && seat !== asker);
  model.addGame(rematch.id, {
    rematchOf: model.game(game.id),
    inheritedTokens: model.tokensOf(game.id),
    unasked: new Set(unasked.map(({ seat }) => seat)),
  });
}

export const REQUESTS = {
  createGame: {
    weight: 14,
    by: ["app", "app", "user", "user", "nobody"],
    build: newGame,
    learn({ model, actor }, { game, hostToken, seats }) {
      const { tokens } = model.addGame(game.id, { creator: actor.userId });
      if (hostToken) tokens.push({ label: "the host token", token: hostToken, host: true });
      for (const seat of seats) learnSeat({ model }, { game, ...seat });
    },
  },
  getGame: {
    weight: 5,
    on: anyGame,
    by: ["nobody", "watcher", "user"],
    build: ({ random, game }) => ({ query: maybe(random, 2, { at: Math.min(3, game.events.length) }) }),
  },
  getText: { on: anyGame, by: ["nobody"], build: () => ({ query: { after: 0 } }) },
  deleteGame: { weight: 4, on: anyGame, by: ["host"] },
  startGame: { weight: 2, on: (game) => waiting(game) && game.players.filter(Boolean).length > 1, by: ["host"] },
  cancelGame: { weight: 6, on: unfinished, by: ["host"] },
  rematchGame: { weight: 14, on: isOver, by: ["seat", "seat", "host"], learn: learnRematch },
  exportGame: { on: anyGame, by: ["nobody"] },

  joinGame: {
    weight: 12,
    on: waiting,
    by: ["user", "user", "invited", "nobody", "host"],
    build({ random, model, game, actor, userId }) {
      if (actor.host) return { body: { bot: "easy" } };
      const named = actor.label === "the app" ? userId : undefined;
      const name = model.marker("N", actor.userId ?? named);
      return { body: { name, userId: named, code: knownCode(model, random, game), ...entropy(random) } };
    },
    learn({ model, game, actor, body }, reply) {
      learnSeat({ model }, reply);
      if (game.players[reply.seat]) return;
      const { unasked } = model.game(game.id);
      if (body.userId && !actor.userId) unasked.add(reply.seat);
      else unasked.delete(reply.seat);
    },
  },
  declineSeat: { weight: 6, on: (game) => waiting(game) && game.reservations.some(Boolean), by: ["invited"] },
  removePlayer: {
    weight: 9,
    on: unfinished,
    by: ["seat", "host"],
    build: seatPath,
    learn({ model, game, seat }) {
      if (waiting(game)) model.game(game.id).unasked.delete(seat);
    },
  },
  renamePlayer: {
    weight: 7,
    on: anyGame,
    by: ["host"],
    build({ random, model, game, seat }) {
      const taken = game.events.filter(({ type, bot }) => type === "player.joined" && !bot);
      const fresh = model.marker("N", (game.players[seat] ?? game.reservations[seat])?.userId);
      if (taken.length === 0 || !random.oneIn(3)) return { path: { seat }, body: { name: fresh } };
      // A name that two people have had is nobody's own.
      const { name } = random.pick(taken);
      model.owners.delete(name);
      return { path: { seat }, body: { name: name === "Former player" ? fresh : name } };
    },
  },
  replaceHostToken: { weight: 2, on: anyGame, by: ["host"], learn: learnReplacement },
  getWatchToken: {
    weight: 4,
    on: anyGame,
    by: ["seat", "host"],
    build: replacing,
    learn({ model, game, body }, { token }) {
      const known = model.game(game.id);
      if (body.replace) known.deadWatchTokens.push(...known.watchTokens.splice(0));
      known.watchTokens.push(token);
    },
  },
  getJoinCode: {
    weight: 6,
    on: waiting,
    by: ["seat", "host"],
    build: replacing,
    learn({ model, game }, { code, expiresAt }) {
      const { codes } = model.game(game.id);
      if (codes[0]?.code !== code) codes.unshift({ code, expiresAt });
    },
  },
  findByCode: {
    weight: 3,
    on: (_game, { codes }) => codes.length > 0,
    by: ["nobody"],
    build: ({ model, random, game }) => ({ path: { code: knownCode(model, random, game) ?? "0000-0000" } }),
  },
  returnPlayer: { weight: 3, on: playing, by: ["seat"], build: seatPath },
  replaceToken: { weight: 7, on: anyGame, by: ["seat", "host"], build: seatPath, learn: learnReplacement },

  playMove: {
    weight: 14,
    on: playing,
    by: ["turn"],
    build: ({ random }) => ({ body: random.oneIn(4) ? { type: "draw", from: "stock" } : { type: "auto" } }),
    learn: ({ model, game }) => model.game(game.id).unasked.delete(game.turn.seat),
  },

  listEvents: { on: anyGame, by: ["nobody"] },
  getTurn: { on: playing, by: ["seat"] },
  streamEvents: { on: anyGame, by: ["nobody"] },
  openSocket: { weight: 6, on: unfinished, by: ["seat", "seat", "seat", "watcher", "nobody"] },

  sendChat: {
    weight: 7,
    on: ({ created }) => created.chat === "text",
    by: ["seat"],
    build({ model, game, actor }) {
      const writer = actor.userId ?? game.players[actor.seat]?.userId;
      return { body: { text: model.marker("T", writer) } };
    },
    learn: ({ model, game }, { id, seat }) => model.game(game.id).writers.set(id, game.players[seat].seq),
  },
  listChat: { on: anyGame, by: ["nobody"] },
  deleteChatMessage: {
    weight: 3,
    on: (game) => recordsOf(game, "chat").length > 0,
    by: ["seat", "seat", "host"],
    build: ({ random, game }) => ({
      path: { messageId: random.pick([...recordsOf(game, "chat").map(({ id }) => id), 1]) },
    }),
  },

  addWebhook: {
    weight: 4,
    on: anyGame,
    by: ["seat", "host"],
    build: ({ model, game, actor }) => {
      const note = model.marker("T", actor.userId ?? game.players[actor.seat]?.userId);
      return { body: { url: "https://receiver.invalid/", metadata: { note } } };
    },
  },
  listWebhooks: { on: anyGame, by: ["seat", "host"] },
  getWebhook: { on: hasWebhook, by: ["host"], build: webhookPath },
  removeWebhook: { weight: 2, on: hasWebhook, by: ["seat", "host", "host"], build: webhookPath },
  retryWebhook: { weight: 2, on: hasWebhook, by: ["seat", "host", "host"], build: webhookPath },

  listLobbyGames: { by: ["nobody", "user"], build: ({ random }) => ({ path: { lobby: random.pick(LOBBIES) } }) },
  findMatch: {
    weight: 9,
    by: ["user", "user", "nobody"],
    build: ({ random, model, actor }) => ({
      path: { lobby: LOBBIES[0] },
      body: {
        name: model.marker("N", actor.userId),
        rules: SHORT_GAME,
        ...maybe(random, 5, { visibility: "private" }),
        chat: "text",
        ...random.pick([{}, { seats: 3 }, { seats: 3, awayAfter: 30 }, { seats: 4, awayAfter: 30, botAfter: 20 }]),
      },
    }),
    learn: learnSeat,
  },

  createUserToken: { by: ["app"], build: ({ userId }) => ({ path: { userId } }) },
  getUser: { by: ["self", "app", "admin"], build: userPath },
  eraseUser: {
    weight: 4,
    by: ["self", "app", "admin"],
    build: userPath,
    learn: ofSite(({ model, userId }) => model.noteErased(userId)),
  },
  renameUser: {
    weight: 4,
    by: ["app", "admin"],
    build: (scene) => ({
      ...userPath(scene),
      body: { name: scene.random.oneIn(4) ? null : scene.model.marker("N", !scene.actor.isForeign && scene.userId) },
    }),
    learn: ofSite(({ model, userId, body: { name } }) => {
      if (name === null) return model.fixedNames.delete(userId);
      model.fixedNames.set(userId, name);
      model.noteSent({ userId });
    }),
  },
  banUser: {
    weight: 2,
    by: ["app", "admin"],
    build: userPath,
    learn: ofSite(({ model, userId }) => model.banned.add(userId)),
  },
  unbanUser: {
    weight: 4,
    by: ["app", "admin"],
    user: (model) => [...model.banned][0],
    build: userPath,
    learn: ofSite(({ model, userId }) => model.banned.delete(userId)),
  },
  blockUser: {
    weight: 4,
    by: ["self", "self", "app"],
    build: (scene) => blockPath(scene, scene.random.pick(scene.model.userIds)),
    learn: ofSite(({ model, userId, path: { otherId } }) => {
      model.unblock(userId, otherId);
      model.blocks.push({ owner: userId, other: otherId });
      model.noteSent({ userId: otherId });
    }),
  },
  unblockUser: {
    weight: 2,
    by: ["self", "app"],
    user: (model) => model.blocks[0]?.owner,
    build: (scene) => blockPath(scene, scene.model.blocks[0]?.other ?? GUEST),
    learn: ofSite(({ model, userId, path }) => model.unblock(userId, path.otherId)),
  },
  listBlocks: { by: ["self", "app"], build: userPath },
  mergeGuest: {
    weight: 3,
    by: ["user"],
    user: (_model, random) => random.pick(MEMBERS),
    build: async ({ model }) => ({ body: { guestToken: (await model.user(GUEST)).token } }),
    learn({ model, actor }) {
      model.noteMerged(GUEST, actor.userId);
      model.noteSent(actor);
    },
  },
  addPushSubscription: {
    weight: 4,
    by: ["self", "self", "app"],
    build(scene) {
      const endpoint = `https://push.invalid/${scene.model.marker("T", !scene.actor.isForeign && scene.userId)}`;
      return { ...userPath(scene), body: { endpoint, keys: PUSH_KEYS } };
    },
    learn: ofSite(({ model, userId }, { id }) => {
      model.pushSubscriptions.set(userId, id);
      model.noteSent({ userId });
    }),
  },
  listPushSubscriptions: { by: ["self", "app"], build: userPath },
  removePushSubscription: {
    by: ["self", "app"],
    build(scene) {
      const { path, query } = userPath(scene);
      return { path: { ...path, subscriptionId: scene.model.pushSubscriptions.get(scene.userId) ?? "none" }, query };
    },
  },
  listUserGames: { by: ["self", "app"], build: userPath },
  listUserInvitations: { by: ["self", "app"], build: userPath },
  listUserTurns: { weight: 3, by: ["self", "app"], build: userPath },

  createGuest: {
    by: ["nobody"],
    build: () => ({ path: { app: "site" } }),
    learn: ({ model }, { userId }) => model.userIds.includes(userId) || model.userIds.push(userId),
  },
  listApps: { by: ["app", "admin"] },
  listGames: { by: ["app", "admin"] },
  listUsers: { by: ["app", "admin"], build: () => ({ path: { app: "site" }, query: { name: "n" } }) },
  listAppEvents: {
    weight: 3,
    by: ["app", "admin"],
    build: ({ model }) => ({ path: { app: "site" }, query: { limit: 3, after: model.feed.at(-1)?.id ?? "" } }),
    learn: ({ model }, { events }) => model.feed.push(...events),
  },
  getStats: { by: ["app", "admin"], build: () => ({ path: { app: "site" } }) },
  getAppWebhook: { by: ["app", "admin"], build: () => ({ path: { app: "site" } }) },
  retryAppWebhook: { by: ["app", "admin"], build: () => ({ path: { app: "site" } }) },
  testAppWebhook: { by: ["app", "admin"], build: () => ({ path: { app: "site" } }) },
  getLeaderboard: { by: ["user", "app"], build: () => ({ path: { app: "site" } }) },

  getBackup: {
    weight: 3,
    on: anyGame,
    by: ["admin"],
    learn({ model, game }, backup) {
      model.game(game.id).backup = backup;
    },
  },
  // The game has gone on since, or stayed as it was, so this must change nothing.
  restoreBackup: {
    weight: 3,
    on: (_game, known) => known.backup,
    by: ["admin"],
    build: ({ model, game }) => ({ body: model.game(game.id).backup ?? {} }),
  },
  listUserBackups: {
    weight: 3,
    by: ["admin"],
    build: () => ({ path: { app: "site" } }),
    learn: ({ model }, { users }) => model.userBackups.push(...users),
  },
  // Nor must this, which the checks of names, bans and blocks would show.
  restoreUserBackup: {
    weight: 3,
    by: ["admin"],
    build({ model, random }) {
      const backup = random.pick(model.userBackups.length > 0 ? model.userBackups : [{ key: "none" }]);
      return { path: { app: "site", key: backup.key }, body: backup };
    },
  },

  getHealth: { weight: 2, by: ["nobody"] },
  getOEmbed: {
    on: anyGame,
    by: ["nobody"],
    build: ({ game }) => ({ query: { url: `http://api/embed/${game.id}` } }),
  },
};
