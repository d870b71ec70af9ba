import { html, nothing, type TemplateResult } from "lit/html.js";
import { isTransient } from "../../../client/error.js";
import { leaveGame } from "../../game/leave.js";
import type { SavedGame } from "../../storage/seats.js";
import { iconButton } from "../../views/controls.js";
import { dateView, nameList } from "../../views/lists.js";
import type { App } from "../screen.js";

export { default as styles } from "../../views/lists.css";

/** The games in which this browser has a seat, where no app keeps a list of them. */
export function listView(app: App): TemplateResult {
  const { words, seats } = app;
  const entry = ({ ticket, rivals, round, at }: SavedGame): TemplateResult => {
    const names = nameList(words, rivals) || words.openSeat;
    const remove = async (): Promise<void> => {
      await leaveGame(app.trash, ticket).catch((error) => {
        // A game that is over or gone needs no leaving.
        if (isTransient(error)) throw error;
      });
      seats.removeUnfinished(ticket.gameId);
    };
    const endsItForOthers = ticket.hostToken && round === 0 && rivals.length > 0;
    const question = endsItForOthers ? words.confirmLeave : words.confirmRemoveGame({ names });
    const ask = (): void => app.showDialog({ name: "confirm", question, yes: words.remove, act: remove });
    return html`<li><button class="entry" part="button" @click=${() => app.enter(() => ticket)}>
        <bdi class="name">${names}</bdi>${at ? dateView(at, app.words) : nothing}
        <span class="chip">${round > 0 ? words.round({ round }) : words.gameStates.waiting}</span>
      </button>${iconButton(words.removeNamed({ name: names }), "close", ask)}</li>`;
  };
  return html`<section aria-label=${words.continueGame}><h3>${words.continueGame}</h3><ul class="games">${seats.unfinished.map(entry)}</ul></section>`;
}
