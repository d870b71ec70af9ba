import type { TestDelivery, WebhookHealth, WebhookTestResult } from "../contract/types.js";
import { sendWebhook } from "../outbox/webhooks/send.js";
import { apiError } from "../platform/api-error.js";
import type { AppWebhook } from "../platform/apps.js";
import { callWithRetry, json } from "../platform/calls.js";
import { randomHex } from "../platform/random-hex.js";
import { settingsOf } from "../platform/settings.js";
import { requireApp } from "./apps.js";
import type { Env, Handler } from "./env.js";
import { respond } from "./responses.js";

function requireWebhook(env: Env, app: string): AppWebhook {
  const { webhook } = requireApp(env, app);
  if (!webhook) throw apiError("webhook_not_found", `This app has no webhook. Set APPS.${app}.webhook.`);
  return webhook;
}

export const getAppWebhook: Handler<"getAppWebhook"> = async ({ input: { app, ...query } }, { env }) => {
  const { url } = requireWebhook(env, app);
  const page = await callWithRetry(env.DIRECTORIES, app, (directory) => directory.failingGames(query));
  return respond(json<WebhookHealth>(200, { url, ...page }));
};

export const retryAppWebhook: Handler<"retryAppWebhook"> = async ({ input: { app } }, { env }) => {
  requireWebhook(env, app);
  await callWithRetry(env.DIRECTORIES, app, (directory) => directory.retryFailingGames());
  return respond({ status: 202, body: null });
};

export const testAppWebhook: Handler<"testAppWebhook"> = async ({ input: { app } }, { env, req }) => {
  const began = Date.now();
  const delivery: TestDelivery = { type: "webhook.test", timestamp: new Date(began).toISOString(), data: { app } };
  const message = { id: `msg_${randomHex(16)}`, body: JSON.stringify(delivery) };
  const { allowLoopback } = settingsOf(env);
  const { status, error } = await sendWebhook(requireWebhook(env, app), message, allowLoopback, req.raw.signal);
  return respond(json<WebhookTestResult>(200, { ok: error === null, status, ms: Date.now() - began, error }));
};
