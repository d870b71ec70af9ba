import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Page } from "./context.js";
import { appOptions, select } from "./controls.js";
import { daysChart } from "./days-chart.js";
import { loadDeliveries } from "./deliveries.js";
import { linkTo, navigateByForm } from "./links.js";

const DAYS = 30;

export const overviewPage: Page = async (context, params) => {
  const app = params.get("app") ?? context.access.apps[0]?.id;
  if (!app)
    return () => html`<h2 tabindex="-1">Overview</h2><p>Only an app has one, and this deployment has no app.</p>
      <a href=${linkTo({ games: "1" })}>List the games</a>`;
  const [stats, deliveries] = await Promise.all([
    context.trash.getStats(app, { days: DAYS }),
    loadDeliveries(context, app),
  ]);
  const count = (status: "waiting" | "playing", label: string): TemplateResult =>
    html`<div><dt>${label}</dt><dd><a href=${linkTo({ games: "1", app, status })} aria-label="${stats[status]} ${status}">${stats[status].toLocaleString()}</a></dd></div>`;
  const appForm = html`<form @submit=${navigateByForm}>
    <input type="hidden" name="overview" value="1" />${select("app", "App", appOptions(context), app)}<button>Show</button>
  </form>`;

  return () => html`<h2 tabindex="-1">Overview</h2>
    ${context.access.apps.length > 1 ? appForm : nothing}
    <h3>Games now</h3>
    <dl>${count("playing", "Playing")}${count("waiting", "Waiting")}</dl>
    <h3>Games by day</h3>
    ${daysChart(stats.days)}
    <h3>Deliveries</h3>
    ${deliveries()}`;
};
