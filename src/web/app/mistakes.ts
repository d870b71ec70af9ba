// Tells the page's author what they have got wrong. Most pages have no mistake, so this loads on demand.

import { html, type TemplateResult } from "lit/html.js";
import type { View } from "../screens/screen.js";

export { default as styles } from "./mistakes.css";

const logged = new WeakMap<View, Set<string>>();

/** Each goes to the console once. The table shows only the first that still holds, as it needs its room for the game. */
export function reportMistakes(view: View, mistakes: string[]): TemplateResult {
  const known = logged.get(view) ?? new Set();
  logged.set(view, known);
  for (const mistake of mistakes) {
    if (!known.has(mistake)) console.error(`<trash-game>: ${mistake}`);
    known.add(mistake);
  }
  const [first, ...rest] = mistakes;
  const text = rest.length > 0 ? `${first} The console has ${rest.length} more.` : first;
  return html`<p class="mistake"><b>${view.words.forAuthor}</b> <span lang="en" dir="ltr">${text}</span></p>`;
}
