import { html, nothing, type TemplateResult } from "lit";
import { LIMITS } from "../../contract/limits.js";
import { BOTS, COURT_RANKS } from "../../contract/vocabulary.js";
import type { Words } from "../../words/en.js";
import type { Placement } from "../placement.js";
import { cardBack, cardFace } from "./card.js";
import { howToPlay, nameField, onSubmit } from "./parts.js";
import type { Actions, Opening } from "./scene.js";

/** The full ten rows are too long for a visitor who is passing by. */
const USUAL_ROWS = 3;
const TURN_SECONDS = [15, 30, 60, 300];

type Option = [value: string | number, label: string | number];

const range = (from: number, to: number): Option[] =>
  Array.from({ length: to - from + 1 }, (_, index) => [from + index, from + index]);

function choice(name: string, label: string, options: Option[], usual: Option[0]): TemplateResult {
  return html`<label class="field">${label}
    <select name=${name}>
      ${options.map(([value, text]) => html`<option value=${value} ?selected=${value === usual}>${text}</option>`)}
    </select>
  </label>`;
}

function tick(name: string, label: string, usual: boolean): TemplateResult {
  return html`<label class="tick"><input type="checkbox" name=${name} ?checked=${usual} />${label}</label>`;
}

export function startView(words: Words, actions: Actions, placement: Placement): TemplateResult {
  const submit = onSubmit(words, (name, form, how) => {
    const number = (field: string): number => Number(form.get(field));
    const rowSize = number("rowSize");
    actions.open((how || "bot") as Opening, name, {
      seats: number("seats"),
      level: form.get("level") === "easy" ? "easy" : "normal",
      timer: number("seconds") ? { seconds: number("seconds") } : undefined,
      rules: {
        rowSize,
        rowsToWin: Math.min(number("rowsToWin"), rowSize),
        wild: COURT_RANKS.filter((rank) => form.has(rank)),
        jokers: form.has("jokers"),
        moveWilds: form.has("moveWilds"),
        finalTurn: form.has("finalTurn"),
        openDiscard: form.has("openDiscard"),
      },
    });
  });
  const levels = BOTS.map((level): Option => [level, words.levels[level]]);
  const times = TURN_SECONDS.map((seconds): Option => [seconds, `${seconds} s`]);

  return html`<form class="panel" @submit=${submit}>
    <div class="fan">${cardFace("AS")}${cardFace("2H")}${cardFace("3C")}${cardBack(4)}${cardBack(5)}</div>
    <h2>${words.title}</h2>
    <p>${words.tagline}</p>
    ${nameField(words, placement)}
    <div class="buttons stacked">
      <button class="primary" value="bot" data-focus>${words.playBot}</button>
      <button value="invite">${words.invite}</button>
      ${placement.lobby ? html`<button value="match">${words.findOpponent}</button>` : nothing}
    </div>
    <details>
      <summary>${words.houseRules}</summary>
      <div class="fields">
        ${choice("seats", words.players, range(LIMITS.minSeats, LIMITS.maxSeats), LIMITS.minSeats)}
        ${choice("level", words.level, levels, "normal")}
        ${choice("rowSize", words.rowSize, range(1, LIMITS.rowSize), LIMITS.rowSize)}
        ${choice("rowsToWin", words.rowsToWin, range(1, LIMITS.rowSize), USUAL_ROWS)}
        ${choice("seconds", words.turnTime, [[0, words.noLimit], ...times], 0)}
      </div>
      <fieldset>
        <legend>${words.wildCards}</legend>
        ${COURT_RANKS.map((rank) => tick(rank, words.wildRanks[rank], rank === "K"))}${tick("jokers", words.jokers, false)}
      </fieldset>
      ${tick("moveWilds", words.moveWilds, true)}${tick("finalTurn", words.finalTurn, true)}
      ${tick("openDiscard", words.openDiscard, false)}
    </details>
    ${howToPlay(words)}
  </form>`;
}
