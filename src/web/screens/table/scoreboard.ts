import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Standing, standingsOf } from "../../game/standings.js";
import { nameplate } from "../../views/player.js";
import type { Scene } from "../screen.js";

/** With `limit`, the leaders and the visitor. With `onChoose`, each line is a button. */
export function scoreboard(
  { words, session, frame: { table } }: Scene,
  limit = table.players.length,
  onChoose?: (seat: number) => void,
): TemplateResult {
  const { rowsToWin } = table.rules;
  const line = ({ player, place }: Standing): TemplateResult => {
    const done = rowsToWin - player.rowsLeft;
    const pips = Array.from({ length: rowsToWin }, (_, index) => html`<i class=${index < done ? "done" : ""}></i>`);
    const content = html`<b class="place">${words.formatNumber(place)}</b>${nameplate(words, session, player)}
      <span class="pips" role="img" aria-label=${words.rowsDone({ count: done, total: rowsToWin })}>${pips}</span>`;
    return html`<li class=${player.seat === session.youSeat ? "mine" : nothing}>
      ${onChoose ? html`<button class="line" @click=${() => onChoose(player.seat)}>${content}</button>` : html`<div class="line">${content}</div>`}
    </li>`;
  };
  const shown = standingsOf(table).filter(({ player }, index) => index < limit || player.seat === session.youSeat);
  return html`<ol class="scoreboard" aria-label=${words.scores}>${shown.map(line)}</ol>`;
}
