import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Words } from "../../words/words.js";
import { type Shape, shape } from "./drawings.js";

/**
 * Nothing, if there is no action. Its `kind` may hold `primary`, `autofocus` to be given the focus, and `submit` to be
 * pressed by Enter in a field of the same `.form`. There are no real forms, as a sandboxed frame may forbid them.
 */
export function button(
  label: unknown,
  action: (() => unknown) | null | false,
  kind = "",
): TemplateResult | typeof nothing {
  if (!action) return nothing;
  return html`<button class=${kind} part="button ${kind.includes("primary") ? "primary" : ""}"
    ?data-focus=${kind.includes("autofocus")} ?data-submit=${kind.includes("submit")} @click=${() => action()}>${label}</button>`;
}

export function iconButton(label: string, icon: Shape, action: () => void, kind = ""): TemplateResult {
  return html`<button class="round ${kind}" part="button" aria-label=${label} title=${label} @click=${action}>${shape(icon)}</button>`;
}

export function textOfField({ target }: Event): string {
  return (target as HTMLInputElement).value;
}

export function duration({ hoursAndMinutes, formatNumber }: Words, seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return hoursAndMinutes({ hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  return `${formatNumber(minutes)}:${formatNumber(seconds % 60).padStart(2, formatNumber(0))}`;
}

/** Such as "2 players · 10 cards · 3 rows". */
export function rulesSummary(words: Words, seats: number, rowSize: number, rowsToWin: number): string {
  return words.rulesSummary({
    players: words.playerCount({ count: seats }),
    cards: words.cardCount({ count: rowSize }),
    rows: words.rowCount({ count: rowsToWin }),
  });
}
