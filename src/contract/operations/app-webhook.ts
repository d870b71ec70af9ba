import * as z from "zod";
import { LIMITS } from "../limits.js";
import { WebhookHealth, WebhookTestResult } from "../webhooks.js";
import type { Operation } from "./operation.js";
import { APP_PATH, cursorLike, PageSize } from "./operation.js";

export const APP_WEBHOOK_OPERATIONS = {
  getAppWebhook: {
    route: "GET /v1/apps/{app}/webhook",
    target: "directory",
    access: ["app", "admin"],
    summary: "List an app's failing deliveries",
    description:
      "A game is listed within 15 seconds of a failed delivery to the app's webhook, and until one succeeds.",
    path: APP_PATH,
    query: z.strictObject({ cursor: cursorLike(/^[0-9a-f]{32}$/), limit: PageSize }),
    replies: { 200: { description: "The webhook, and a page of games.", schema: WebhookHealth } },
    failures: ["app_not_found", "webhook_not_found"],
  },
  retryAppWebhook: {
    route: "POST /v1/apps/{app}/webhook/retry",
    target: "directory",
    access: ["app", "admin"],
    summary: "Retry an app's failing deliveries",
    description:
      `Retries every listed game, disabled ones too, ${LIMITS.retriedGamesPerSecond} games a second. ` +
      "A new address or secret does the same by itself within five minutes.",
    path: APP_PATH,
    replies: { 202: { description: "The job is stored, and goes on by itself." } },
    failures: ["app_not_found", "webhook_not_found"],
  },
  testAppWebhook: {
    route: "POST /v1/apps/{app}/webhook/test",
    target: "worker",
    access: ["app", "admin"],
    summary: "Send a test delivery",
    description: "Sends one signed `webhook.test` to the app's webhook, and does not retry it.",
    path: APP_PATH,
    replies: { 200: { description: "How the attempt went, also if it failed.", schema: WebhookTestResult } },
    failures: ["app_not_found", "webhook_not_found"],
  },
} satisfies Record<string, Operation>;
