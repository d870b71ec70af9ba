import { NAME_LENGTH, WAIT_SECONDS } from "./vocabulary.js";

/** Every size, count and rate that the API refuses beyond. Text is counted in Unicode code points. */
export const LIMITS = {
  bodyBytes: 64 * 1024,
  backupBytes: 16 * 1024 * 1024,
  /** A sign-in provider's discovery document, and its key set. */
  providerDocumentBytes: 256 * 1024,
  minSeats: 2,
  maxSeats: 12,
  rowSize: 10,
  decks: 8,
  nameLength: NAME_LENGTH,
  userIdLength: 128,
  tokenLength: 8192,
  /** How far a token's `nbf` may be ahead of our clock. */
  clockSkewSeconds: 60,
  usualTokenSeconds: 3600,
  tokenSeconds: 365 * 86_400,
  guestDays: 90,
  invitationDays: 7,
  codeHours: 24,
  codesPerGame: 50,
  typedCodeLength: 40,
  /** Unanswered ones from a user: to one other user, and in all. */
  invitationsPerPair: 10,
  invitationsPerUser: 100,
  blocksPerUser: 1000,
  pushSubscriptions: 10,
  languageTagLength: 64,
  pollsPerUser: 100,
  pollsPerFeed: 100,
  feedDays: 30,
  usualFeedDays: 7,
  feedPage: 100,
  statsDays: 366,
  /** On a private game. One more closes the oldest. */
  socketsBeforeAuth: 100,
  seekerGraceSeconds: 10,
  chatLength: 200,
  chatKept: 200,
  chatBurst: 5,
  entropyLength: 128,
  seedLength: 128,
  stackedDeals: 120,
  keyLength: 255,
  /** Where a key alone can fetch a token again, it must be too long to guess. */
  passwordKeyLength: 16,
  /** Replies kept for keyed requests that append no event. Keys that append events are all kept. */
  storedReplies: 1000,
  matchKeyHours: 24,
  urlLength: 2048,
  /** It goes into a QR code. */
  gameUrlLength: 300,
  webhooksPerToken: 5,
  metadataPairs: 20,
  metadataLength: 200,
  /** Webhook attempts that a game opened without an API key may make between two requests that change it. */
  deliveriesPerRequest: 5000,
  resendsPerHour: 20,
  webhookSecrets: 5,
  /** When all of an app's failing deliveries are retried. */
  retriedGamesPerSecond: 20,
  /** Errors, `hello` messages and replayed replies on one socket. The runtime buffers them without end for a client that never reads. */
  answerBytesPerSocket: 2 * 1024 * 1024,
  /** A message of more events than this is a backlog. */
  backlogEvents: 2000,
  /** The events in the backlogs of one game's open sockets. */
  backlogEventsPerGame: 200_000,
  /** For the streams of a game's players, and again for all others. The network takes megabytes even from a client that never reads. */
  streamedBacklogEventsPerMinute: 100_000,
  /** A replaced token is handed past this many deleted rematches in a row. */
  deletedRematches: 20,
  seekersPerLobby: 250,
  joins: 200,
  listeners: 1000,
  /** Connections that each seat may open even when watchers have filled the game. */
  listenersPerSeat: 10,
  /** The most events that the text view narrates. */
  eventsInText: 200,
  eventsPerPage: 1000,
  gamesPerPage: 50,
  usualPage: 20,
  waitSeconds: WAIT_SECONDS,
  turnSeconds: 1_209_600,
  listedMinutes: 60,
  messageIdLength: 255,
  errorsPerProblem: 20,
  problemBytes: 4096,
  /** The most characters of a field's name that a problem quotes. */
  quotedLength: 64,
  newGamesPerMinute: 120,
  requestsPerMinute: 6000,
  socketMessagesPerSecond: 100,
} as const;
