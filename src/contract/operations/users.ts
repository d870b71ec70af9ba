import * as z from "zod";
import { LIMITS } from "../limits.js";
import { GuestMerge, NewUserToken } from "../requests.js";
import { SummaryPage, Turns, User, UserToken } from "../users.js";
import type { Operation } from "./operation.js";
import { APP_QUERY, SUMMARY_PAGE, SUMMARY_QUERY, USER_PATH, Wait } from "./operation.js";

export const USER_OPERATIONS = {
  createUserToken: {
    route: "POST /v1/users/{userId}/token",
    target: "worker",
    access: ["app"],
    summary: "Get a user token",
    description:
      "It stores nothing. A backend can as well sign one itself: a JWT, HS256 under one of the app's keys, " +
      "with `iss` (the app), `sub` (the user), `exp` and optionally `name`.",
    path: USER_PATH,
    body: NewUserToken,
    replies: { 200: { description: "The token.", schema: UserToken } },
  },
  getUser: {
    route: "GET /v1/users/{userId}",
    target: "user",
    access: ["self", "app", "admin"],
    summary: "Read a user's totals",
    description:
      "Finished games count if they had at least two users, each of whom chose to play, and were no sandbox. An unknown user has none.",
    path: USER_PATH,
    query: z.strictObject(APP_QUERY),
    replies: { 200: { description: "The user.", schema: User } },
  },
  eraseUser: {
    route: "DELETE /v1/users/{userId}",
    target: "user",
    access: ["self", "app", "admin"],
    summary: "Erase a user",
    description:
      "Resigns their running games and declines their invitations. In every game their name becomes `Former player`, " +
      "and their id, chat, webhooks and blocks go. A ban stays. Their opponents keep the games, which still verify.",
    path: USER_PATH,
    query: z.strictObject(APP_QUERY),
    replies: { 202: { description: "The job is stored, and goes on by itself." } },
  },
  mergeGuest: {
    route: "POST /v1/users/me/merge",
    target: "user",
    access: ["user"],
    summary: "Take over a guest's games",
    description:
      "For a guest who has signed in. The guest's seats, games, totals, blocks and any ban become the user's. " +
      "A game that names both stays as it is. It can be sent again, and bans the user each time while the guest is banned.",
    body: GuestMerge,
    replies: { 202: { description: "The job is stored, and goes on by itself." } },
    failures: ["limit_reached"],
  },
  listUserGames: {
    route: "GET /v1/users/{userId}/games",
    target: "user",
    access: ["self", "app", "admin"],
    summary: "List a user's games",
    description: "The games in which the user has a seat, newest first. The list follows them within two seconds.",
    path: USER_PATH,
    query: z.strictObject(SUMMARY_QUERY),
    replies: { 200: { description: "A page of summaries.", schema: SummaryPage } },
  },
  listUserInvitations: {
    route: "GET /v1/users/{userId}/invitations",
    target: "user",
    access: ["self", "app", "admin"],
    summary: "List a user's invitations",
    description: "The waiting games that keep a seat for the user, newest first. Offers of a rematch are among them.",
    path: USER_PATH,
    query: z.strictObject({ ...APP_QUERY, ...SUMMARY_PAGE }),
    replies: { 200: { description: "A page of summaries.", schema: SummaryPage } },
  },
  listUserTurns: {
    route: "GET /v1/users/{userId}/turns",
    target: "user",
    access: ["self", "app", "admin"],
    summary: "Read or wait for a user's turns",
    description:
      `Up to ${LIMITS.gamesPerPage} games that wait for this user: turns before invitations, longest wait first. ` +
      "`wait` holds the request while the list is empty or, with `cursor`, until it has something new.",
    path: USER_PATH,
    query: z.strictObject({
      ...APP_QUERY,
      wait: Wait,
      cursor: z
        .string()
        .regex(/^t[0-9a-f]{0,400}$/, "Use the `cursor` of the last reply.")
        .optional()
        .describe("From the last reply."),
    }),
    replies: { 200: { description: "The games that wait.", schema: Turns } },
    failures: ["limit_reached"],
  },
} satisfies Record<string, Operation>;
