import { html, nothing, type TemplateResult } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import { activePlayers } from "../../../engine/table.js";
import type { CurrentCode } from "../../game/current-code.js";
import { button } from "../../views/controls.js";
import type { Scene } from "../screen.js";
import { addBotButton } from "../waiting/add-bot.js";
import { codeView } from "../waiting/invitation.js";
import { seatList } from "../waiting/seat-list.js";

/** The code, and who has come so far. A screen that only watches has neither the code nor the buttons. */
export function arrivalsView(scene: Scene, code: CurrentCode): TemplateResult {
  const { app, words, session } = scene;
  const { table } = scene.frame;
  const { host } = session;
  const here = activePlayers(table).length;
  const end = (): void =>
    app.showDialog({
      name: "confirm",
      question: words.confirmLeave,
      yes: words.endGame,
      act: () => host?.cancelGame(),
    });
  const address = app.config.api.replace(/^https?:\/\//, "");
  return html`<div class="arrivals">
    ${host ? html`<div class="way-in">${codeView(scene, code)}<p>${words.typeCodeAt({ address })}</p></div>` : nothing}
    <div class="arrived">
      ${app.notice}<h2>${words.waitingForPlayers}</h2>
      <p role="status">${here < LIMITS.minSeats ? words.roomNeedsPlayers({ count: here }) : words.playersHere({ count: here, seats: table.players.length })}</p>
      ${seatList(scene)}
      <div class="buttons">
        ${button(words.startWith({ count: here }), host && here >= LIMITS.minSeats && (() => app.run(() => host.startGame())), "primary autofocus")}
        ${addBotButton(scene)}
        ${button(words.endGame, host && end)}
      </div>
    </div>
  </div>`;
}
