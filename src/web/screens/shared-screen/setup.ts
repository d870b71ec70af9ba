import { html } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import { LIVE_PLAY } from "../../game/new-games.js";
import type { SeatCredentials } from "../../storage/seats.js";
import { button } from "../../views/controls.js";
import { message } from "../dead-ends.js";
import { panel } from "../messages.js";
import type { App, Screen } from "../screen.js";
import { chosenVisibility, whoWatches } from "../start/who-watches.js";

export { default as styles } from "../../views/toggle.css";

/** Opens a game that this display hosts, with no seat of its own. */
export function open(app: App): Screen {
  return {
    render() {
      const { words, setup, server, config } = app;
      if (!server.anonymousGames) return message(app, words.membersOnly);
      const { rowSize, rowsToWin } = setup.options.rules;
      const summary = words.roomRules({ cards: rowSize as number, rows: rowsToWin as number });
      return panel(
        app,
        html`<h2>${words.sharedScreen}</h2><p>${words.roomHint}</p>${whoWatches(app)}
          ${button(html`${words.houseRules} <small>${summary}</small>`, () => app.go({ to: "houseRules", forSharedScreen: true }), "two-lines")}
          ${button(words.openRoom, () => app.enter(() => createHostedGame(app)), "primary autofocus")}
          ${button(words.back, !config.isSharedScreen && app.toStart, "link")}`,
      );
    },
  };
}

/** Not as a user, who would be seated. It has every seat, and starts with whoever has come. */
async function createHostedGame(app: App): Promise<SeatCredentials> {
  const { rules, timer } = app.setup.options;
  const { game, hostToken } = await app.server.anonymous.createGame(
    { seats: LIMITS.maxSeats, rules, timer, rematch: "agreed", ...LIVE_PLAY, ...chosenVisibility(app) },
    { retries: 2 },
  );
  return { gameId: game.id, token: hostToken, hostToken, sharedScreen: true };
}
