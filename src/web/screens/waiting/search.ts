import { html, type TemplateResult } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import { activePlayers, isOver } from "../../../engine/table.js";
import { duration, rulesSummary } from "../../../words/phrases.js";
import type { Session } from "../../game/session.js";
import { button } from "../../views/controls.js";
import { message } from "../dead-ends.js";
import { backButton, panel } from "../messages.js";
import { type App, type Scene, type Screen, sceneOf } from "../screen.js";
import { goBack, leaveIfWaiting, seatList } from "./seat-list.js";

export { default as styles } from "./waiting.css";

const OFFER_BOT_AFTER_SECONDS = 15;

export function open(app: App, session: Session): Screen {
  return { render: () => searchView(sceneOf(app, session)) };
}

function searchView(scene: Scene): TemplateResult {
  const { app, words, session } = scene;
  const { table } = scene.frame;
  if (session.seat === null || isOver(table))
    return message(app, words.searchEnded, backButton(app, "primary autofocus"));

  const seconds = Math.max(0, Math.floor((Date.now() - (session.credentials.searchedAt as number)) / 1000));
  const [here, seats] = [activePlayers(table).length, table.players.length];
  const hasWaited = seconds >= OFFER_BOT_AFTER_SECONDS;
  const playBots = async (): Promise<void> => {
    const name = table.players[session.seat as number]?.name ?? undefined;
    if (!(await leaveIfWaiting(scene))) return;
    app.seats.endSearch();
    const credentials = await app.newGames.againstBots(name, {
      seats,
      rules: table.rules,
      level: "normal",
      timer: undefined,
    });
    app.go({ to: "game", credentials });
  };
  const leave = async (): Promise<unknown> => (await leaveIfWaiting(scene)) && goBack(scene);
  return panel(
    app,
    html`<h2 tabindex="-1" data-focus>${words.searching}</h2>
      <p class="elapsed">${words.searchingFor({ time: duration(words, seconds) })}</p>
      <p role="status">${here === 1 && hasWaited ? words.noOpponentYet : words.playersHere({ count: here, seats })}</p>
      <div class="buttons">
        ${button(words.startWith({ count: here }), here >= LIMITS.minSeats && (() => app.run(() => session.client.startGame())), "primary")}
        ${button(words.playBotInstead, hasWaited && (() => app.run(playBots)), here === 1 ? "primary" : "")}
        ${button(words.leave, () => app.run(leave))}
      </div>
      <small>${words.rulesMustMatch({ rules: rulesSummary(words, seats, table.rules.rowSize, table.rules.rowsToWin) })}</small>
      ${seatList(scene)}${button(words.howToPlay, () => app.showDialog({ name: "rules" }), "link")}`,
  );
}
