import { html, nothing, type TemplateResult } from "lit";
import type { Card, Rules } from "../../contract/types.js";
import { faceOf, isWild } from "../../engine/cards.js";
import type { Words } from "../../words/en.js";

const SHAPES = {
  H: "M10 18C5 14 1 10.6 1 6.6a4.7 4.7 0 0 1 9-1.9 4.7 4.7 0 0 1 9 1.9c0 4-4 7.4-9 11.4z",
  D: "M10 .5Q13 6 17.5 10 13 14 10 19.5 7 14 2.5 10 7 6 10 .5z",
  S: "M10 .8c3.5 4 8.5 6.7 8.5 10.6a4 4 0 0 1-7.4 2.1q.2 3.5 2.4 5.5h-7q2.2-2 2.4-5.5a4 4 0 0 1-7.4-2.1C1.5 7.5 6.5 4.8 10 .8z",
  C: "M6.9 7.7a4.1 4.1 0 1 1 6.2 0 4.1 4.1 0 1 1-2.1 5.6q.2 3.7 2.5 5.7h-7q2.3-2 2.5-5.7a4.1 4.1 0 1 1-2.1-5.6z",
  star: "m10 1 2.7 5.9 6.3.7-4.7 4.3 1.3 6.3-5.6-3.2-5.6 3.2 1.3-6.3L1 7.6l6.3-.7z",
};

function shape(name: keyof typeof SHAPES, kind: string): TemplateResult {
  return html`<svg class=${kind} viewBox="0 0 20 20"><path d=${SHAPES[name]}></path></svg>`;
}

/** Cards are pictures. The spot that holds one carries its name. */
export function cardFace(card: Card, rules?: Rules): TemplateResult {
  const face = faceOf(card);
  const red = face?.suit === "H" || face?.suit === "D";
  const wild = rules !== undefined && isWild(card, rules);
  return html`<span class="card face ${red ? "red" : ""} ${wild ? "wild" : ""}" aria-hidden="true">
    <b data-rank=${face?.rank ?? "Jk"}></b>${shape(face?.suit ?? "star", "suit")}${wild && face ? shape("star", "star") : nothing}
  </span>`;
}

export function cardBack(mark: string | number): TemplateResult {
  return html`<span class="card back" aria-hidden="true"><b>${mark}</b></span>`;
}

export function cardName(card: Card, rules: Rules, words: Words): string {
  return words.card(faceOf(card)) + (isWild(card, rules) ? `, ${words.wild}` : "");
}
