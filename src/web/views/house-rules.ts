import { html, nothing, type TemplateResult } from "lit";
import { LIMITS } from "../../contract/limits.js";
import { BOTS, COURT_RANKS } from "../../contract/vocabulary.js";
import type { Table } from "../../engine/table.js";
import type { Words } from "../../words/en.js";
import type { Choices } from "../openings.js";
import { prefer, preferences } from "../preferences.js";
import { duration, fieldsAround, ruleList } from "./parts.js";

const TURN_SECONDS = [15, 30, 60, 300];
const SWITCHES = ["moveWilds", "finalTurn", "openDiscard"] as const;

/** The full ten rows are too long for a visitor who is passing by. */
const USUAL = { seats: "2", level: "normal", rowSize: "10", rowsToWin: "3", K: "on", moveWilds: "on", finalTurn: "on" };

type Option = [value: string | number, label: string | number];

const range = (from: number, to: number): Option[] =>
  Array.from({ length: to - from + 1 }, (_, index) => [from + index, from + index]);

const chosen = (): Record<string, string> => ({ ...USUAL, ...preferences().choices });

export function choices(): Choices {
  const { seats, level, seconds, rowSize, rowsToWin, ...ticks } = chosen();
  return {
    seats: Number(seats),
    level: level === "easy" ? "easy" : "normal",
    timer: Number(seconds) ? { seconds: Number(seconds) } : undefined,
    rules: {
      rowSize: Number(rowSize),
      rowsToWin: Math.min(Number(rowsToWin), Number(rowSize)),
      wild: COURT_RANKS.filter((rank) => ticks[rank]),
      ...Object.fromEntries(["jokers", ...SWITCHES].map((name) => [name, Boolean(ticks[name])])),
      ...(ticks.winnerStarts && { starter: "winner" }),
    },
  };
}

/** Each change is remembered at once, and `choices` reads it from there. */
export function houseRulesForm(words: Words): TemplateResult {
  const values = chosen();
  const choice = (name: string, label: string, options: Option[]): TemplateResult =>
    html`<label class="field">${label}<select name=${name} part="field">
      ${options.map(([value, text]) => html`<option value=${value} .selected=${`${value}` === values[name]}>${text}</option>`)}
    </select></label>`;
  const tick = (name: string, label: string): TemplateResult =>
    html`<label class="tick"><input type="checkbox" name=${name} .checked=${Boolean(values[name])} />${label}</label>`;
  const levels = BOTS.map((level): Option => [level, words.levels[level]]);
  const times = TURN_SECONDS.map((seconds): Option => [seconds, `${seconds} s`]);

  return html`<details class="form" @change=${(event: Event) => prefer({ choices: fieldsAround(event) })}>
    <summary>${words.houseRules}</summary>
    <div class="fields">
      ${choice("seats", words.players, range(LIMITS.minSeats, LIMITS.maxSeats))}${choice("level", words.level, levels)}
      ${choice("rowSize", words.rowSize, range(1, LIMITS.rowSize))}
      ${choice("rowsToWin", words.rowsToWin, range(1, LIMITS.rowSize))}
      ${choice("seconds", words.turnTime, [[0, words.noLimit], ...times])}
    </div>
    <fieldset>
      <legend>${words.wildCards}</legend>
      ${COURT_RANKS.map((rank) => tick(rank, words.wildRanks[rank]))}${tick("jokers", words.jokers)}
    </fieldset>
    ${[...SWITCHES, "winnerStarts" as const].map((name) => tick(name, words[name]))}
  </details>`;
}

/** It opens over the table, and moves nothing there. */
export function rulesSheet(words: Words, { rules, timer }: Table): TemplateResult {
  const wilds = [...rules.wild.map((rank) => words.wildRanks[rank]), ...(rules.jokers ? [words.jokers] : [])];
  const answer = (holds: boolean): string => (holds ? words.yes : words.no);
  const lines = [
    [words.rowSize, rules.rowSize],
    [words.rowsToWin, rules.rowsToWin],
    [words.wildCards, wilds.join(", ") || words.none],
    ...SWITCHES.map((name) => [words[name], answer(rules[name])]),
    [words.winnerStarts, answer(rules.starter === "winner")],
    timer && [words.turnTime, duration(timer.seconds)],
  ];
  return html`<details class="rules" name="sheet"><summary part="button">${words.rulesTitle}</summary>
    <div class="sheet" part="panel" tabindex="0" role="group" aria-label=${words.rulesTitle}>
      <h3>${words.rulesInForce}</h3>
      <dl>${lines.map((line) => (line ? html`<dt>${line[0]}</dt><dd>${line[1]}</dd>` : nothing))}</dl>
      <h3>${words.howToPlay}</h3>${ruleList(words)}
    </div>
  </details>`;
}
