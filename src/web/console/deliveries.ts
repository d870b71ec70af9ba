import { html, nothing, type TemplateResult } from "lit/html.js";
import type { FailingGame, WebhookTestResult } from "../../contract/types.js";
import type { Confirmation, Context, View } from "./context.js";
import { actionButton } from "./controls.js";
import { linkTo } from "./links.js";
import { loadPagedList } from "./paged-list.js";

/** The health of an app's webhook, with the games whose deliveries fail. */
export async function loadDeliveries(context: Context, app: string): Promise<View> {
  const { trash } = context;
  if (!context.access.apps.some(({ id, hasWebhook }) => id === app && hasWebhook))
    return () => html`<p>This app has no webhook.</p>`;
  const health = await trash.getAppWebhook(app);
  const { url, failing } = health;
  const { items, moreButton } = await loadPagedList(context, async (cursor) => {
    const page = cursor === undefined ? health : await trash.getAppWebhook(app, { cursor });
    return [page.games, page.nextCursor];
  });

  const games = failing === 1 ? "1 game" : `${failing.toLocaleString()} games`;
  const retry: Confirmation = {
    question: `Send the pending deliveries of ${games} again?`,
    confirmLabel: "Retry",
    run: () => trash.retryAppWebhook(app),
    successMessage: "The deliveries are being retried. Refresh to see how far they are.",
  };
  let testResult = "";
  const showTestResult = (text: string): void => {
    testResult = text;
    context.render();
  };
  const sendTest = (): void => {
    showTestResult("Sending the test…");
    trash.testAppWebhook(app).then(
      (test) => showTestResult(describeTest(test)),
      (error: Error) => showTestResult(`The test was not sent. ${error.message}`),
    );
  };

  return () => html`<p><code>${url}</code></p>
    <p>${failing > 0 ? html`<b>Deliveries are failing in ${games}.</b>` : "No delivery is failing."}</p>
    <div class="actions">
      ${failing > 0 ? actionButton(context, "Retry all", retry) : nothing}
      <button class="quiet" @click=${sendTest}>Send a test</button>
    </div>
    <p aria-live="polite">${testResult || nothing}</p>
    ${items.length > 0 ? html`<ul aria-label="Failing deliveries">${items.map(failingItem)}</ul>` : nothing}${moreButton()}`;
}

function describeTest({ ok, status, ms, error }: WebhookTestResult): string {
  return ok ? `The test was delivered: ${status} in ${ms} ms.` : `The test failed. ${error}`;
}

function failingItem({ gameId, status, pending, lastAttempt }: FailingGame): TemplateResult {
  const last = `Last try ${new Date(lastAttempt.at).toLocaleString()}: ${lastAttempt.error}`;
  return html`<li><a href=${linkTo({ game: gameId })}>Game <code>${gameId.slice(0, 8)}</code></a>
    <small>${pending} pending, ${status === "disabled" ? "disabled" : "being retried"}. ${last}</small></li>`;
}
