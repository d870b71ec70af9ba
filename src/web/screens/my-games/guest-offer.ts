import { html, type TemplateResult } from "lit/html.js";
import { type GuestGames, keepGuestGames, readGuestGames } from "../../game/guest-games.js";
import { rivalNames } from "../../game/names.js";
import { type Offer, offerKey } from "../../storage/guest.js";
import { moveChoice } from "../../storage/push.js";
import { SavedSeats } from "../../storage/seats.js";
import { writeItem } from "../../storage/store.js";
import { button } from "../../views/controls.js";
import { dateView, nameList } from "../../views/lists.js";
import { panel } from "../messages.js";
import type { App, Route, Screen } from "../screen.js";

export { default as styles } from "../../views/lists.css";

const GAMES_SHOWN = 3;

/** Offers a user the games that this browser has played as a guest. It asks, as a device may be shared. */
export function open(app: App): Screen {
  const { config, trash, seats } = app;
  const { next } = app.route as Extract<Route, { to: "guestGames" }>;
  let found: GuestGames | null = null;
  let isOpen = true;
  const finish = (route: Route, offer: Offer = "answered"): void => {
    writeItem(offerKey(config.api), offer);
    if (isOpen) app.go(route);
  };

  const keep = async (guestGames: GuestGames): Promise<void> => {
    const guestSeats = new SavedSeats({ ...config, app: guestGames.user.app, user: null }, seats.page);
    const credentials = guestSeats.initial();
    await keepGuestGames(trash, config.api, guestGames, credentials?.gameId);
    moveChoice(guestSeats.owner, seats.owner);
    if (config.gameId === null) guestSeats.setCurrent(null);
    // The search was the guest's. Its seat has moved like any other.
    finish(credentials ? { to: "game", credentials: { ...credentials, searchedAt: undefined } } : next);
  };

  readGuestGames(trash, config).then(
    (guestGames) => {
      found = guestGames;
      if (found) app.view.update();
      else finish(next, "nothing");
    },
    // The offer stands for the next visit, and the next screen says what is wrong.
    () => isOpen && app.go(next),
  );

  return {
    render() {
      const { words } = app;
      const guestGames = found;
      if (!guestGames) return panel(app, html`<p class="loading">${words.loading}</p>`);
      return panel(
        app,
        html`<h2 tabindex="-1" data-focus>${words.keepGuestGames}</h2><p>${words.guestGamesHint}</p>
          ${gamesView(app, guestGames)}
          <div class="buttons ways">
            ${button(words.keepThem, () => app.run(() => keep(guestGames)), "primary")}
            ${button(words.notNow, () => app.run(() => finish(next)))}
          </div>`,
      );
    },
    close() {
      isOpen = false;
    },
  };
}

/** Enough for the visitor to tell whether the games are theirs. */
function gamesView({ words }: App, { guest, games }: GuestGames): TemplateResult {
  const items = games.slice(0, GAMES_SHOWN).map(({ players, createdAt }) => {
    const seat = players.find(({ userId }) => userId === guest.userId)?.seat ?? null;
    const rivals = nameList(words, rivalNames(players, seat)) || words.openSeat;
    return html`<li class="named"><p><b translate="no">${rivals}</b> <small>${dateView(createdAt, words)}</small></p></li>`;
  });
  return html`<ul class="games">${items}</ul>`;
}
