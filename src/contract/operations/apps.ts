import * as z from "zod";
import { text, UserId } from "../basics.js";
import { FeedPage } from "../feed.js";
import { LIMITS } from "../limits.js";
import { AppList, Stats } from "../operating.js";
import { NewGuest } from "../requests.js";
import { Guest, Leaderboard, SummaryPage, UserPage } from "../users.js";
import type { Operation } from "./operation.js";
import { APP_PATH, cursorLike, PageSize, Positive, SUMMARY_QUERY, Wait } from "./operation.js";

const ONE_PAIR = "Give one pair, as metadata.KEY=VALUE.";

const MetadataFilter = z
  .record(text(1, LIMITS.metadataLength), text(0, LIMITS.metadataLength), {
    error: ({ code }) => (code === "invalid_type" ? ONE_PAIR : undefined),
  })
  .refine((pairs) => Object.keys(pairs).length === 1, ONE_PAIR)
  .meta({
    maxProperties: 1,
    description: "Only games with this one pair, sent as `metadata.KEY=VALUE` or `metadata[KEY]=VALUE`.",
    param: { style: "deepObject", explode: true },
  });

export const APP_OPERATIONS = {
  createGuest: {
    route: "POST /v1/apps/{app}/guests",
    target: "worker",
    access: ["anyone"],
    summary: "Become a guest",
    description:
      `Where the app allows guests, gives a new user and a token that lasts ${LIMITS.guestDays} days. ` +
      "Sent with a guest's token, it renews that guest. The same key gives the same guest, with a fresh token.",
    key: "password",
    path: APP_PATH,
    body: NewGuest,
    replies: { 201: { description: "The guest and their token.", schema: Guest } },
    failures: ["app_not_found"],
  },
  listApps: {
    route: "GET /v1/apps",
    target: "worker",
    access: ["app", "admin"],
    summary: "List apps",
    description: "Every app for the admin key, and its own for an app's key.",
    replies: { 200: { description: "The apps.", schema: AppList } },
  },
  listGames: {
    route: "GET /v1/games",
    target: "directory",
    access: ["app", "admin"],
    summary: "List an app's games",
    description:
      "Newest first, with their `metadata`. The list follows its games within two seconds. The admin key with no `app` lists the games that have none.",
    query: z.strictObject({
      ...SUMMARY_QUERY,
      userId: UserId.describe("Only games in which this user has a seat.").optional(),
      metadata: MetadataFilter.optional(),
    }),
    replies: { 200: { description: "A page of summaries.", schema: SummaryPage } },
  },
  listAppEvents: {
    route: "GET /v1/apps/{app}/events",
    target: "directory",
    access: ["app", "admin"],
    summary: "Read an app's feed",
    description:
      "What happened in all the app's games. Each event appears once, and in order within its game. " +
      "A reader who always sends the last `cursor` as `after` misses none. With `wait`, it is held while there is nothing new.",
    path: APP_PATH,
    query: z.strictObject({
      after: z
        .string()
        .regex(/^(now|[0-9a-f]{12}-\d{1,15})$/, "Use the `cursor` of the page before, an event's `id`, or `now`.")
        .optional()
        .describe("A `cursor`, an event's `id`, or `now` for the end. Default: from the oldest event that is kept."),
      limit: Positive.max(LIMITS.feedPage).optional().describe(`Events a page. Default ${LIMITS.feedPage}.`),
      wait: Wait,
    }),
    replies: { 200: { description: "A page of events.", schema: FeedPage } },
    failures: ["app_not_found", "feed_not_found", "cursor_expired", "limit_reached"],
  },
  getStats: {
    route: "GET /v1/apps/{app}/stats",
    target: "directory",
    access: ["app", "admin"],
    summary: "Count an app's games",
    description: "How many games wait and are under way, and how many were created and ended on each day.",
    path: APP_PATH,
    query: z.strictObject({
      days: Positive.max(LIMITS.statsDays).optional().describe("How many days, today included. Default 30."),
    }),
    replies: { 200: { description: "The counts.", schema: Stats } },
    failures: ["app_not_found"],
  },
  listUsers: {
    route: "GET /v1/apps/{app}/users",
    target: "directory",
    access: ["app", "admin"],
    summary: "Find users by name",
    description: "The users who have a name, in the order of their names.",
    path: APP_PATH,
    query: z.strictObject({
      name: text(0, LIMITS.nameLength).describe("Only names that start so, in any letter case.").optional(),
      cursor: cursorLike(/^([0-9a-f]{2}){0,400}-[0-9a-f]{32}$/),
      limit: PageSize,
    }),
    replies: { 200: { description: "A page of users.", schema: UserPage } },
  },
  getLeaderboard: {
    route: "GET /v1/apps/{app}/leaderboard",
    target: "directory",
    access: ["user", "app", "admin"],
    summary: "Read the leaderboard",
    description:
      "By wins, then by fewer games. It counts finished games of at least two users that are no sandbox, if each user chose to play. Banned users are left out.",
    path: APP_PATH,
    query: z.strictObject({
      period: z
        .enum(["all", "month", "week"])
        .optional()
        .describe("This calendar month, or this week from Monday, in UTC. Default `all`."),
      cursor: cursorLike(/^(\d{1,12}-){4}([0-9a-f]{2}){1,512}$/),
      limit: PageSize,
    }),
    replies: { 200: { description: "A page of entries.", schema: Leaderboard } },
  },
} satisfies Record<string, Operation>;
