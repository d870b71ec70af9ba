// The page's own card faces, from `card-art`. It loads on demand.

import { keyed } from "lit/directives/keyed.js";
import { html, nothing } from "lit/html.js";
import type { Card } from "../../contract/types.js";

export { default as styles } from "./card-art.css";

/** By address, for every element in the page. One that has failed is not asked for again. */
const outcomes = new Map<string, "loaded" | "failed">();

export function mistakesIn(pattern: string): string[] {
  return pattern.includes("{card}") ? [] : [`card-art="${pattern}" must hold {card}, as in /cards/{card}.svg.`];
}

/** Only for a card that is face up. Nothing is loaded ahead, so a request tells no more than the table does. */
export function picture(pattern: string, card: Card, update: () => void): unknown {
  const url = pattern.replaceAll("{card}", card);
  if (url === pattern || outcomes.get(url) === "failed") return nothing;
  const note = (outcome: "loaded" | "failed") => (): void => {
    outcomes.set(url, outcome);
    update();
  };
  // A reused <img> would show the last card until the next had loaded.
  return keyed(
    url,
    html`<img class="art ${outcomes.get(url) ?? ""}" part="art" alt="" draggable="false" src=${url}
      @load=${note("loaded")} @error=${note("failed")} />`,
  );
}
