import * as z from "zod";
import { LIMITS } from "../limits.js";
import { AddedPushSubscription, NewPushSubscription, PushSubscriptionList } from "../push.js";
import type { Operation } from "./operation.js";
import { APP_QUERY, USER_PATH } from "./operation.js";

const query = z.strictObject(APP_QUERY);

export const PUSH_OPERATIONS = {
  addPushSubscription: {
    route: "POST /v1/users/{userId}/push-subscriptions",
    target: "user",
    access: ["self", "app", "admin"],
    summary: "Subscribe a browser to notifications",
    description:
      "The user is then told of turns, reminders, invitations and ends while they are not at that table. " +
      `The same endpoint again is the same subscription. A user may have ${LIMITS.pushSubscriptions}.`,
    path: USER_PATH,
    query,
    body: NewPushSubscription,
    replies: { 201: { description: "The subscription's id.", schema: AddedPushSubscription } },
    failures: ["push_not_configured", "limit_reached"],
  },
  listPushSubscriptions: {
    route: "GET /v1/users/{userId}/push-subscriptions",
    target: "user",
    access: ["self", "app", "admin"],
    summary: "List a user's push subscriptions",
    description: "Oldest first. Endpoints and keys are never shown.",
    path: USER_PATH,
    query,
    replies: { 200: { description: "The subscriptions.", schema: PushSubscriptionList } },
  },
  removePushSubscription: {
    route: "DELETE /v1/users/{userId}/push-subscriptions/{subscriptionId}",
    target: "user",
    access: ["self", "app", "admin"],
    summary: "Remove a push subscription",
    description: "It succeeds for one that is gone already, as its push service may have ended it.",
    path: USER_PATH.extend({ subscriptionId: z.string().describe("The subscription's id.") }),
    query,
    replies: { 204: { description: "The user has no such subscription now." } },
  },
} satisfies Record<string, Operation>;
