import { html } from "lit/html.js";
import { randomHex } from "../../../platform/random-hex.js";
import { withLimit } from "../../app/refusals.js";
import { LIVE_PLAY } from "../../game/new-games.js";
import { button } from "../../views/controls.js";
import { panel } from "../messages.js";
import type { App, Screen } from "../screen.js";
import { OpponentPicker } from "./opponent-picker.js";
import { playerName } from "./start.js";
import { chosenVisibility, whoWatches } from "./who-watches.js";

export { default as styles } from "../../views/toggle.css";

/** The inviter chooses between a live game, which goes on without whoever leaves, and a slow one, which waits. */
export function open(app: App): Screen {
  const picker = new OpponentPicker(app);
  const invite = (isLive: boolean) => () =>
    app.enter(async () => {
      const { seats, rules, timer } = app.setup.options;
      const players = [{ name: playerName(app), entropy: randomHex(16) }];
      const pace = isLive ? { ...LIVE_PLAY, timer } : { chat: LIVE_PLAY.chat };
      const { chosen } = picker;
      const invitees = chosen.length > 0 && { invite: chosen, seats: Math.max(seats, chosen.length + 1) };
      const created = app.newGames.create({ players, seats, rules, ...pace, ...invitees, ...chosenVisibility(app) });
      const credentials = await (invitees ? withLimit("invitations", created) : created);
      app.seats.shareWithGamePage(credentials);
      return credentials;
    });
  return {
    render() {
      const { words } = app;
      const ways = html`${picker.render()}${whoWatches(app)}
        ${button(html`${words.liveGame} <small>${words.liveGameHint}</small>`, invite(true), "two-lines primary autofocus")}
        ${button(html`${words.slowGame} <small>${words.slowGameHint}</small>`, invite(false), "two-lines")}`;
      // The buttons wait for the names, which would otherwise move them from under a finger.
      return panel(
        app,
        html`<h2>${words.inviteFriend}</h2>${picker.isLoading ? html`<p class="loading">${words.loading}</p>` : ways}
          ${button(words.back, app.toStart, "link")}`,
      );
    },
    close: () => picker.close(),
  };
}
