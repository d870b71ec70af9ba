import { html, svg, type TemplateResult } from "lit/html.js";
import type { Stats } from "../../contract/types.js";

type Day = Stats["days"][number];

/** `days` is oldest first. The drawing stretches to any width, so its labels are text outside it. */
export function daysChart(days: Day[]): TemplateResult {
  const most = Math.max(0, ...days.flatMap(({ created, finished }) => [created, finished]));
  if (most === 0 && days.every(({ cancelled }) => cancelled === 0))
    return html`<p>There was no game in the last ${days.length} days.</p>`;
  const top = Math.max(1, most);
  const total = (kind: "created" | "finished" | "cancelled"): string =>
    `${days.reduce((sum, day) => sum + day[kind], 0).toLocaleString()} ${kind}`;
  const summary = `In the last ${days.length} days: ${total("created")}, ${total("finished")}, ${total("cancelled")}.`;
  // The two kinds differ in width as well as in colour.
  const bars = ({ date, created, finished, cancelled }: Day, index: number): TemplateResult => svg`<g>
    <title>${dayName(date)}: ${created} created, ${finished} finished, ${cancelled} cancelled</title>
    <rect class="created" x=${index + 0.1} width="0.8" y=${top - created} height=${created} />
    <rect class="finished" x=${index + 0.3} width="0.4" y=${top - finished} height=${finished} />
  </g>`;

  return html`<figure class="chart">
      <div class="labels" aria-hidden="true">
        <span>${top.toLocaleString()}</span><span><span class="key created">Created</span><span class="key finished">Finished</span></span>
      </div>
      <svg role="img" aria-label="A bar chart of games by day. Its numbers follow as a table." viewBox="0 0 ${days.length} ${top}" preserveAspectRatio="none">${days.map(bars)}</svg>
      <div class="labels" aria-hidden="true">${[days[0], days.at(-1)].map((day) => html`<span>${day && dayName(day.date)}</span>`)}</div>
      <figcaption>${summary}</figcaption>
    </figure>
    <details class="days">
      <summary>Show as a table</summary>
      <table>
        <tr><th>Day (UTC)</th><th>Created</th><th>Finished</th><th>Cancelled</th></tr>
        ${days.toReversed().map(dayRow)}
      </table>
    </details>`;
}

function dayRow({ date, created, finished, cancelled }: Day): TemplateResult {
  return html`<tr><th scope="row">${dayName(date)}</th><td>${created}</td><td>${finished}</td><td>${cancelled}</td></tr>`;
}

function dayName(date: string): string {
  return new Date(date).toLocaleDateString(undefined, { month: "short", day: "numeric", timeZone: "UTC" });
}
