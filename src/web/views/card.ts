import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Card, Rules } from "../../contract/types.js";
import { faceOf, isWild } from "../../engine/cards.js";
import { nameOfCard } from "../../words/narrate.js";
import type { Words } from "../../words/words.js";
import { UNSEEN } from "../game/optimistic.js";
import type { View } from "../screens/screen.js";
import { portrait, shape } from "./drawings.js";

/** Cards are pictures. The spot that holds one carries its name. */
export function cardFace(view: View, card: Card, rules?: Rules): TemplateResult {
  if (card === UNSEEN) return cardBack("");
  const face = faceOf(card);
  const suit = face?.suit ?? "star";
  const wild = rules !== undefined && isWild(card, rules);
  const name = face ? `rank-${face.rank} suit-${suit}` : "joker";
  return either(
    `face ${name} ${suit === "H" || suit === "D" ? "red" : ""} ${wild ? "wild" : ""}`,
    html`${view.cardPicture(card)}<b data-rank=${face?.rank ?? "★"}></b>${face ? shape(suit, "corner") : nothing}
      ${portrait(face?.rank ?? card) ?? shape(suit, "pip")}${wild && face ? shape("star", "star") : nothing}`,
  );
}

export function cardBack(mark: string): TemplateResult {
  return either("back", mark === "" ? nothing : html`<b>${mark}</b>`);
}

/** One template for both sides, so that a card which turns over in flight stays the same element. */
function either(side: string, content: unknown): TemplateResult {
  return html`<span class="card ${side}" part="card ${side}" aria-hidden="true">${content}</span>`;
}

export function cardName(card: Card, rules: Rules, words: Words): string {
  if (card === UNSEEN) return words.faceDown;
  return nameOfCard(card, words) + (isWild(card, rules) ? `, ${words.wild}` : "");
}
