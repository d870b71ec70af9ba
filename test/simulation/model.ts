// What the people in a run know and have done. How each game stands is read from its log.
import { signUserToken } from "../../src/client/index.js";
import { KEYS } from "./deployment.js";
import { providerToken } from "./provider.js";
import { storedGame } from "./stored-game.js";

export const LOBBIES = ["main", "side"];

/** Every name and chat text is new, and has this shape, so that it can be searched for. */
// The tilde keeps a marker from turning up by chance in a base64 secret.
export const MARKER = /\b[NT]\d+~x\b/g;

export const NOBODY = { label: "nobody" };
export const APP = { label: "the app", key: KEYS.app };
export const ADMIN = { label: "the admin", key: KEYS.admin };
export const OTHER_APP = { label: "another app", key: KEYS.otherApp, isForeign: true };

export const MEMBERS = ["user-ana", "user-bo", "user-cy"];
export const GUEST = "guest_di";
const YEAR_S = 365 * 86_400;

export class Model {
  userIds = [...MEMBERS, GUEST];
  banned = new Set();
  /** By user: the name that the app has set. */
  fixedNames = new Map();
  /** Each is `{ owner, other }`, and `hidden` once the other has been erased. */
  blocks = [];
  /** Each is `{ guestId, userId, at }`. */
  merges = [];
  userBackups = [];
  /** By user: the id of the last one that was added. */
  pushSubscriptions = new Map();
  /** What a reader of the feed has had, who goes on from the last event each time. */
  feed = [];
  /** By id, oldest first. `tokens` are those that the game itself gave out, and `codes` are newest first. */
  games = new Map();
  /** Tokens that were replaced, each with the games where it must no longer work. */
  replaced = [];
  /** By marker: the user whose name or text it is. */
  owners = new Map();
  /** The ids and markers of erased users, less those that were sent again since. */
  erased = new Set();
  sockets = [];
  /** Requests with an idempotency key that succeeded, to be sent again. */
  keyed = [];
  /** By path: the last ETag and its body. */
  cache = new Map();
  /** The step that is running. */
  step = null;
  /** What happened, in words. */
  trace = [];
  #serial = 0;

  constructor(deployment) {
    this.deployment = deployment;
  }

  /** A step keeps its first choice, so that a run which is being shrunk still does the same things. */
  choose(make) {
    this.step.choice ??= { value: make() };
    return this.step.choice.value;
  }

  marker(kind, userId) {
    const marker = `${kind}${++this.#serial}~x`;
    // A merge that is still on its way takes the guest's seat with all that is written from it meanwhile.
    const mayMove = kind === "T" && this.merges.some(({ guestId }) => guestId === userId);
    if (userId && !mayMove) this.owners.set(marker, userId);
    return marker;
  }

  newKey() {
    return `a-long-enough-key-${++this.#serial}`;
  }

  /** Each token has a name of its own. */
  async user(userId, app = "site") {
    const name = this.marker("N", app === "site" && userId);
    const key = app === "site" ? KEYS.app : KEYS.otherApp;
    const token = await (app === "site" && userId === "user-cy"
      ? providerToken(userId, name, YEAR_S)
      : signUserToken({ app, key, userId, name, expiresIn: YEAR_S }));
    return app === "site"
      ? { label: userId, userId, name, token }
      : { label: "another app's user", token, isForeign: true };
  }

  /** Starts afresh on a game, whose id another may have had. */
  addGame(id, more = {}) {
    this.games.delete(id);
    const access = { codes: [], watchTokens: [], deadWatchTokens: [] };
    this.games.set(id, { id, step: this.step, tokens: [], ...access, unasked: new Set(), writers: new Map(), ...more });
    return this.games.get(id);
  }

  game(id) {
    return this.games.get(id) ?? this.addGame(id);
  }

  async read(id) {
    return storedGame(id, await this.deployment.rowsOf("GAMES", id));
  }

  /** Also those that no reply has named. */
  async readAll() {
    const objects = [...this.deployment.objects.values()].filter(({ binding }) => binding === "GAMES");
    const games = await Promise.all(objects.map(({ name }) => this.read(name)));
    return games.filter(Boolean);
  }

  /** The game and those that it is a rematch of, newest first. */
  lineage(game) {
    return game ? [game, ...this.lineage(game.rematchOf)] : [];
  }

  /** The seat and host tokens that a game gave out or inherited, newest first. */
  tokensOf(id) {
    return this.lineage(this.game(id)).flatMap(({ tokens }) => tokens.toReversed());
  }

  /** Whether a token was replaced in this game or in one before it. */
  isReplaced(token, id) {
    const lineage = this.lineage(this.game(id));
    return this.replaced.some((one) => {
      const since = lineage.slice(0, lineage.indexOf(one.game));
      // A rematch with a host token of its own does not take the word of the old one, which may have leaked.
      const isIgnored = one.byHostToken && since.some(({ tokens }) => tokens.some(({ host }) => host));
      return one.token === token && lineage.includes(one.game) && !isIgnored;
    });
  }

  /** Notes that a request has brought erased ids or names back. */
  noteSent({ userId, name }, body) {
    const sent = JSON.stringify([userId, name, body]);
    for (const word of this.erased) if (sent.includes(`"${word}"`)) this.erased.delete(word);
  }

  areBlocked(one, another) {
    return this.blocks.some(
      ({ owner, other }) => (owner === one && other === another) || (owner === another && other === one),
    );
  }

  /** Whether the user opened the game, perhaps as a guest. */
  hasOpened(userId, gameId) {
    const { creator } = this.game(gameId);
    return creator === userId || this.merges.some((merge) => merge.guestId === creator && merge.userId === userId);
  }

  unblock(owner, other) {
    this.blocks = this.blocks.filter((block) => block.owner !== owner || block.other !== other);
  }

  noteMerged(guestId, userId) {
    this.merges.push({ guestId, userId, at: Date.now() });
    if (this.banned.has(guestId)) this.banned.add(userId);
    const merged = (id) => (id === guestId ? userId : id);
    const againstGuest = this.blocks.filter(({ owner, other }) => other === guestId && owner !== userId);
    this.blocks = this.blocks
      .map((block) => ({ ...block, owner: merged(block.owner), other: merged(block.other) }))
      .filter(({ owner, other }) => owner !== other)
      .concat(againstGuest.map((block) => ({ ...block, hidden: true })));
    // They are now the user's in some games, and still the guest's where both sat.
    for (const [marker, owner] of this.owners) if (owner === guestId) this.owners.delete(marker);
  }

  noteErased(userId) {
    this.erased.add(userId);
    this.fixedNames.delete(userId);
    this.blocks = this.blocks.filter(({ owner }) => owner !== userId);
    for (const block of this.blocks) block.hidden ||= block.other === userId;
    for (const [marker, owner] of this.owners) if (owner === userId) this.erased.add(marker);
  }
}
