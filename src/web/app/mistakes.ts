// Tells the page's author what they have got wrong. Most pages have no mistake, so this loads on demand.

import { html, type TemplateResult } from "lit/html.js";
import type { View } from "../screens/screen.js";

const logged = new WeakMap<View, Set<string>>();

/** Each goes to the console once, and stays on the table for as long as it holds. */
export function reportMistakes(view: View, mistakes: string[]): TemplateResult[] {
  const known = logged.get(view) ?? new Set();
  logged.set(view, known);
  return mistakes.map((mistake) => {
    if (!known.has(mistake)) console.error(`<trash-game>: ${mistake}`);
    known.add(mistake);
    return html`<p class="mistake"><b>${view.words.forAuthor}</b> <span lang="en" dir="ltr">${mistake}</span></p>`;
  });
}
