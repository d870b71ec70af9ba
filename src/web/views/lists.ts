import { html, type TemplateResult } from "lit/html.js";
import { bidiIsolate } from "../../words/format.js";
import type { Words } from "../../words/words.js";

export function nameList(words: Words, names: (string | null | undefined)[]): string {
  return words.formatList(names.flatMap((name) => (name ? bidiIsolate(name) : [])));
}

/** The time of day for today, and otherwise the date. */
export function dateView(time: number | string, { locale }: Words): TemplateResult {
  const [date, today] = [new Date(time), new Date()];
  const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
  const isToday = date.toDateString() === today.toDateString();
  const text = date.toLocaleString(locale, isToday ? { timeStyle: "short" } : { day: "numeric", month: "short", year });
  return html`<time datetime=${date.toISOString()}>${text}</time>`;
}
