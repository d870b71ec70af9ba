import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Table } from "../../../engine/table.js";
import { duration } from "../../../words/phrases.js";
import type { Words } from "../../../words/words.js";
import { SWITCHES } from "../../game/setup.js";

export function rulesView(words: Words, table?: Table | null): TemplateResult {
  return html`<ol class="how" tabindex="0" aria-label=${words.howToPlay}>${Object.values(words.ruleSteps).map((line) => html`<li>${line}</li>`)}</ol>
    ${table ? rulesInForce(words, table) : nothing}`;
}

function rulesInForce(words: Words, { rules, timer }: Table): TemplateResult {
  const wilds = [...rules.wild.map((rank) => words.courtRanks[rank]), ...(rules.jokers ? [words.jokers] : [])];
  const answer = (holds: boolean): string => (holds ? words.yes : words.no);
  const lines = [
    [words.rowSize, words.formatNumber(rules.rowSize)],
    [words.rowsToWin, words.formatNumber(rules.rowsToWin)],
    [words.wildCards, words.formatList(wilds) || words.none],
    ...SWITCHES.map((name) => [words[name], answer(rules[name])]),
    [words.winnerStarts, answer(rules.starter === "winner")],
    [words.turnTime, timer ? duration(words, timer.seconds) : words.noLimit],
  ];
  return html`<h4>${words.rulesInForce}</h4><dl>${lines.map(([term, value]) => html`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`;
}
