import * as z from "zod";
import { LIMITS } from "../limits.js";
import { AddedWebhook, NewWebhook, Webhook, WebhookList, WebhookRetry } from "../webhooks.js";
import type { Operation } from "./operation.js";

const webhookPath = z.object({ webhookId: z.string().describe("The webhook's id.") });

export const WEBHOOK_OPERATIONS = {
  addWebhook: {
    route: "POST /v1/games/{id}/webhooks",
    target: "game",
    access: ["seat", "host"],
    summary: "Add a webhook",
    description:
      "In a running game it first gets the current turn's `turn.started`, if that matches. " +
      `Each token may have ${LIMITS.webhooksPerToken}.`,
    key: "plain",
    body: NewWebhook,
    replies: { 201: { description: "The webhook, with its secret.", schema: AddedWebhook } },
    failures: ["limit_reached"],
  },
  listWebhooks: {
    route: "GET /v1/games/{id}/webhooks",
    target: "game",
    access: ["seat", "host"],
    summary: "List webhooks",
    description: "A seat sees its own. The host sees all.",
    replies: { 200: { description: "The webhooks, oldest first.", schema: WebhookList } },
  },
  getWebhook: {
    route: "GET /v1/games/{id}/webhooks/{webhookId}",
    target: "game",
    access: ["seat", "host"],
    summary: "Read a webhook",
    description: "Shows what is pending, how the last try went and when the next is due.",
    path: webhookPath,
    replies: { 200: { description: "The webhook.", schema: Webhook } },
  },
  removeWebhook: {
    route: "DELETE /v1/games/{id}/webhooks/{webhookId}",
    target: "game",
    access: ["seat", "host"],
    summary: "Remove a webhook",
    description: "Whatever is pending is dropped.",
    path: webhookPath,
    replies: { 204: { description: "The webhook is gone." } },
  },
  retryWebhook: {
    route: "POST /v1/games/{id}/webhooks/{webhookId}/retry",
    target: "game",
    access: ["seat", "host"],
    summary: "Retry or resend",
    description: "Tries now, and enables a disabled webhook again. With `after`, it resends from there.",
    key: "plain",
    path: webhookPath,
    body: WebhookRetry,
    replies: { 200: { description: "The webhook, before the new try.", schema: Webhook } },
    failures: ["limit_reached"],
  },
} satisfies Record<string, Operation>;
