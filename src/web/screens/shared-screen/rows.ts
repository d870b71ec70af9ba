import { html, nothing, type TemplateResult } from "lit/html.js";
import { bidiIsolate } from "../../../words/format.js";
import { narrate } from "../../../words/narrate.js";
import type { Scene } from "../screen.js";
import { barView } from "../table/bar.js";
import { scoreboard } from "../table/scoreboard.js";
import { seatView } from "../table/seat.js";
import { piles } from "../table/table.js";

const LEADERS_SHOWN = 5;

/** A game under way: every row, and beside them the piles, whose turn it is and who leads. */
export function rowsView(scene: Scene): TemplateResult {
  const { app, words } = scene;
  const { table, event } = scene.frame;
  const seated = table.players.filter(({ name }) => name !== null);
  const onTurn = table.players[table.turn?.seat ?? -1]?.name;
  const story = event.type === "turn.started" ? "" : narrate(event, table, words, null);
  return html`<div class="board">
      <div class="others">${seated.map((player) => seatView(scene, player))}</div>
      <div class="side">
        ${barView(scene)}
        <div class="middle">${piles(scene)}
          <h2 class="turn">${onTurn ? words.events.turn({ name: bidiIsolate(onTurn) }) : nothing}</h2>
          <div class="says">${app.notice}<div class="status" part="status"><span>${story}</span></div></div>
        </div>
        ${scoreboard(scene, LEADERS_SHOWN)}
      </div>
    </div>`;
}
