import { LIMITS } from "../../src/contract/limits.js";
import { number, paragraphs, table } from "./markdown.js";

type Unit = (value: number) => string;

const counted =
  (unit: string): Unit =>
  (value) =>
    `${number(value)} ${unit}`;
const characters = counted("characters");
const bytes: Unit = (value) => (value >= 2 ** 20 ? `${value / 2 ** 20} MiB` : `${value / 2 ** 10} KiB`);
const secondsAsDays: Unit = (value) => `${value / 86_400} days`;

const GROUPS = {
  Sizes:
    "Characters are counted as Unicode code points. A name needs at least one visible character, and may have no " +
    "control characters. A lobby's name and an app's id are 1 to 64 of `a-z`, `0-9` and `-`.",
  Counts: "A read of a user's turns looks at 250 games: turns before invitations, and of each the oldest.",
  Lifetimes: "",
  Connections:
    "A listener is a socket, a stream or a long poll. A socket that passes its limit on errors, greetings and replays " +
    "is closed with code 4429. Past the limit on sockets' backlogs, read `…/events` first, and then open the " +
    "socket. Past the limit on streams' backlogs, a stream stays open and goes on in the next minute. " +
    "Players' streams have that limit to themselves.",
  Rates:
    "The limits for an address apply to callers with no API key, and an IPv6 /64 counts as one address. Cloudflare " +
    "gives all callers that are themselves Workers the same address, so call from a Worker with an API key.",
};

/** Null for a limit that the tables of options show as a range. */
const ROWS: Record<keyof typeof LIMITS, [group: keyof typeof GROUPS, what: string, unit: Unit] | null> = {
  minSeats: null,
  maxSeats: null,
  rowSize: null,
  decks: null,

  bodyBytes: ["Sizes", "A request body or a socket message", bytes],
  backupBytes: ["Sizes", "One game's or user's backup", bytes],
  providerDocumentBytes: ["Sizes", "A sign-in provider's discovery document or key set", bytes],
  nameLength: ["Sizes", "A player's name", characters],
  chatLength: ["Sizes", "A chat message", characters],
  userIdLength: ["Sizes", "A user's id", characters],
  tokenLength: ["Sizes", "A user token", characters],
  clockSkewSeconds: ["Lifetimes", "How far a user token's `nbf` may be ahead", counted("seconds")],
  entropyLength: ["Sizes", "A player's entropy", characters],
  typedCodeLength: ["Sizes", "A join code as it is typed", characters],
  seedLength: ["Sizes", "A sandbox's seed", characters],
  keyLength: ["Sizes", "An idempotency key", characters],
  passwordKeyLength: ["Sizes", "The shortest secret idempotency key", characters],
  messageIdLength: ["Sizes", "A socket message's `id`", characters],
  urlLength: ["Sizes", "A webhook's URL, or a push endpoint", characters],
  gameUrlLength: ["Sizes", "A `gameUrl`", characters],
  languageTagLength: ["Sizes", "A push subscription's `lang`", characters],
  metadataLength: ["Sizes", "A name or a value in `metadata`", characters],
  problemBytes: ["Sizes", "An error reply", bytes],
  quotedLength: ["Sizes", "A field's name, where an error quotes it", characters],

  joins: ["Counts", "Joins in one game", number],
  invitationsPerPair: ["Counts", "A user's unanswered invitations to one other user", number],
  invitationsPerUser: ["Counts", "A user's unanswered invitations in all", number],
  codesPerGame: ["Counts", "Join codes that one game may be given", number],
  blocksPerUser: ["Counts", "A user's blocks", number],
  pushSubscriptions: ["Counts", "A user's push subscriptions", number],
  stackedDeals: ["Counts", "Rounds in a sandbox's `deals`", number],
  webhooksPerToken: ["Counts", "Webhooks for each token", number],
  webhookSecrets: ["Counts", "Secrets of an app's webhook", number],
  metadataPairs: ["Counts", "Pairs in `metadata`", number],
  chatKept: ["Counts", "Recent chat messages that a game keeps", number],
  storedReplies: ["Counts", "Recent idempotency keys that a game keeps for requests that added no event", number],
  deletedRematches: ["Counts", "Deleted rematches in a row that a token's replacement can pass", number],
  eventsPerPage: ["Counts", "Events in a page", number],
  feedPage: ["Counts", "Events in a page of a feed", number],
  statsDays: ["Counts", "Days of statistics in one reply", number],
  eventsInText: ["Counts", "Recent events that the game as text describes", number],
  gamesPerPage: ["Counts", "Entries in a page of a list, or in a user's turns", number],
  usualPage: ["Counts", "Entries in a page of a list, by default", number],
  errorsPerProblem: ["Counts", "Entries in an error's `errors`", number],
  socketsBeforeAuth: [
    "Connections",
    "Sockets on a private game that have not sent `auth`. One more closes the oldest",
    number,
  ],

  turnSeconds: ["Lifetimes", "The longest turn timer", secondsAsDays],
  codeHours: ["Lifetimes", "A join code", counted("hours")],
  listedMinutes: ["Lifetimes", "A waiting game's listing in a lobby", counted("minutes")],
  seekerGraceSeconds: ["Lifetimes", "An absent player's seat in a live search", counted("seconds")],
  matchKeyHours: ["Lifetimes", "A match request's idempotency key", counted("hours")],
  invitationDays: ["Lifetimes", "An invitation, by default and at most", counted("days")],
  usualFeedDays: ["Lifetimes", "An event in a feed, by default", counted("days")],
  feedDays: ["Lifetimes", "An event in a feed, at most", counted("days")],
  guestDays: ["Lifetimes", "A guest's token", counted("days")],
  usualTokenSeconds: ["Lifetimes", "A user token that the API signs, by default", counted("seconds")],
  tokenSeconds: ["Lifetimes", "A user token that the API signs, at most", secondsAsDays],

  waitSeconds: ["Connections", "A long poll's `wait`", counted("seconds")],
  listeners: ["Connections", "Listeners on one game", number],
  listenersPerSeat: ["Connections", "Listeners for each token, sent as a header, once the game has that many", number],
  pollsPerUser: ["Connections", "Long polls for one user's turns", number],
  pollsPerFeed: ["Connections", "Long polls on one app's feed", number],
  seekersPerLobby: ["Connections", "Match requests queued in one lobby, before it answers 503", number],
  answerBytesPerSocket: ["Connections", "Errors, greetings and replayed replies sent on one socket", bytes],
  backlogEvents: [
    "Connections",
    "Missed events that a socket or stream may ask for without counting as a backlog",
    number,
  ],
  backlogEventsPerGame: ["Connections", "Events in the backlogs of one game's open sockets", number],
  streamedBacklogEventsPerMinute: ["Connections", "Events a minute for one game's streams that have a backlog", number],

  newGamesPerMinute: ["Rates", "New games from one address, and as many look-ups of join codes", counted("a minute")],
  requestsPerMinute: ["Rates", "Requests from one address", counted("a minute")],
  socketMessagesPerSecond: ["Rates", "Messages on one socket, with no API key", counted("a second")],
  chatBurst: ["Rates", "Chat messages from one seat", counted("at once, then one a second")],
  deliveriesPerRequest: [
    "Rates",
    "Webhook attempts in a game that was created with no API key",
    counted("for each request that changes the game"),
  ],
  retriedGamesPerSecond: ["Rates", "Games that a retry of an app's webhook starts", counted("a second")],
  resendsPerHour: ["Rates", "Webhook resends in a game that was created with no API key", counted("an hour")],
};

function rowsOf(group: string): string[][] {
  return (Object.keys(ROWS) as (keyof typeof ROWS)[]).flatMap((name) => {
    const row = ROWS[name];
    return row?.[0] === group ? [[row[1], row[2](LIMITS[name])]] : [];
  });
}

export function limitsSection(): string {
  const groups = Object.entries(GROUPS).flatMap(([group, note]) => [
    `### ${group}`,
    table(["What", "Limit"], rowsOf(group)),
    note,
  ]);
  return paragraphs("## Limits", ...groups.filter(Boolean));
}
