import { html, type TemplateResult } from "lit";
import { LIMITS } from "../../contract/limits.js";
import type { Words } from "../../words/en.js";
import { recall, remember } from "../memory.js";
import type { Placement } from "../placement.js";
import { cardBack, cardFace } from "./card.js";
import { choices, houseRulesForm } from "./house-rules.js";
import { button, fieldsAround, givenName, howToPlay, nameField } from "./parts.js";
import type { Actions, Opening } from "./scene.js";

export function startView(words: Words, actions: Actions, placement: Placement): TemplateResult {
  const open = (how: Opening) => (event: Event) => actions.open(how, givenName(event, words), choices());
  const gather = (event: Event): void => {
    givenName(event, words);
    actions.gather(choices().seats);
  };
  return html`<div class="panel form" part="panel">
    <div class="fan">${cardBack("")}${(["AS", "JD", "QC", "KH"] as const).map((card) => cardFace(card))}</div>
    <h2 class="title">${words.title}</h2>
    <p>${words.tagline}</p>
    ${nameField(words, placement)}
    <div class="buttons ways">
      ${button(words.playBot, open("bot"), "primary next submit")}${button(words.invite, open("invite"))}
      ${button(words.passAndPlay, placement.app === null && gather)}
      ${button(words.findOpponent, placement.lobby !== null && open("match"))}
    </div>
    <div class="more">${houseRulesForm(words)}${howToPlay(words)}</div>
  </div>`;
}

export function gatheringView(words: Words, actions: Actions, people: number): TemplateResult {
  const known = recall<string[]>("names") ?? [recall<string>("name") ?? ""];
  const deal = (event: Event): void => {
    const names = Object.values(fieldsAround(event));
    remember("names", names);
    actions.playTogether(
      names.map((name, index) => name || words.playerNumber(index + 1)),
      choices(),
    );
  };
  const field = (_: unknown, index: number): TemplateResult =>
    html`<label class="field">${words.playerNumber(index + 1)}<input name="player${index}" part="field" autocomplete="off"
      maxlength=${LIMITS.nameLength} value=${known[index] ?? ""} ?data-focus=${index === 0} /></label>`;
  return html`<div class="panel form" part="panel">
    <h2>${words.whoPlays}</h2>
    <div class="fields">${Array.from({ length: people }, field)}</div>
    <div class="buttons ways">
      ${button(words.deal, deal, "primary submit")}
      ${button(words.addPlayer, people < LIMITS.maxSeats && (() => actions.gather(people + 1)))}
      ${button(words.back, () => actions.gather(0))}
    </div>
  </div>`;
}
