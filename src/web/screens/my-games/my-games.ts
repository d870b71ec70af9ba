import { html, nothing, type TemplateResult } from "lit/html.js";
import { isTransient } from "../../../client/error.js";
import type { Summary, User } from "../../../contract/types.js";
import { mayHaveGuestGames } from "../../game/guest-games.js";
import { button } from "../../views/controls.js";
import { dateView, nameList } from "../../views/lists.js";
import { message } from "../dead-ends.js";
import { panel } from "../messages.js";
import type { App, Screen } from "../screen.js";
import { startView } from "../start/start.js";
import { answersView, invitationView, nameOf, wasDeclined } from "./invitations.js";
import { type Listed, UserGames } from "./user-games.js";

export { default as styles } from "../../views/lists.css";

/** The start screen of a user or a guest. What waits for them comes first. */
export function open(app: App): Screen {
  const list = new UserGames(app.trash, () => {
    if (isTransient(list.failure)) void app.server.check();
    app.view.update();
  });
  return {
    get failure() {
      return list.failure;
    },
    render() {
      if (list.failure && !isTransient(list.failure))
        return message(
          app,
          app.describe(list.failure),
          button(app.words.tryAgain, () => list.refresh()),
        );
      if (!list.me) return panel(app, html`<p class="loading">${app.words.loading}</p>`);
      return html`${waitingGames(app, list)}${startView(app, links(app, list.me))}${otherGames(app, list)}${leaderboard(app, list)}<slot name="footer"></slot>`;
    },
    close: () => list.close(),
  };
}

function links(app: App, me: User): unknown {
  const toGuestGames = (): void => app.go({ to: "guestGames", next: { to: "start" } });
  const toNotifications = (): void => app.showDialog({ name: "notifications" });
  return [
    button(app.words.blockedPlayers, () => app.go({ to: "blocked" }), "link"),
    button(app.words.notifications.title, app.notifications?.isAvailable ? toNotifications : null, "link"),
    button(app.words.guestGames, mayHaveGuestGames(app.config, me) && toGuestGames, "link"),
  ];
}

function section(title: string, content: unknown): TemplateResult {
  return html`<section class="panel" part="panel" aria-label=${title}><h3>${title}</h3>${content}</section>`;
}

function entry(app: App, list: UserGames, game: Listed, time: string, state: string, kind = ""): TemplateResult {
  const { words } = app;
  const enter = (): void => app.enter(() => ({ gameId: game.id, ...app.seats.sharedWithGamePage(game.id) }));
  return html`<button class="entry" part="button" @click=${enter}>
    <bdi class="name">${rivals(app, list, game) || (game.rematchOf ? words.rematch : words.openSeat)}</bdi>
    ${dateView(time, app.words)}<span class="chip ${kind}">${state}</span>
  </button>`;
}

/** Whoever has declined is named only where nobody else is left. */
function rivals({ words }: App, list: UserGames, game: Listed): string {
  const others = list.othersIn(game);
  return (
    nameList(words, others.filter(({ status }) => status !== "closed").map(nameOf)) ||
    nameList(words, others.map(nameOf))
  );
}

function waitingGames(app: App, list: UserGames): unknown {
  const { words } = app;
  const items = list.waiting.map((game) =>
    game.status === "waiting"
      ? invitationView(app, list, game)
      : html`<li>${entry(app, list, game, game.updatedAt, words.gameStates.yourTurn, "loud")}</li>`,
  );
  return items.length > 0 ? section(words.waitingForYou, html`<ul class="games">${items}</ul>`) : nothing;
}

function otherGames(app: App, list: UserGames): unknown {
  const { gameStates: states, myGames, showMore } = app.words;
  const stateOf = (game: Summary): string => {
    const { status, winner, players } = game;
    if (wasDeclined(list, game)) return states.declined;
    const own = players.find(({ userId }) => userId === list.me?.id);
    if (status === "finished") return own?.seat === winner ? states.won : states.lost;
    return status === "playing" && own?.status === "resigned" ? states.left : states[status];
  };
  const games = list.games.filter(({ id }) => !list.waiting.some((game) => game.id === id));
  if (games.length === 0) return nothing;
  const item = (game: Summary): TemplateResult =>
    html`<li>${entry(app, list, game, game.endedAt ?? game.createdAt, stateOf(game))}${answersView(app, list, game)}</li>`;
  return section(
    myGames,
    html`<ul class="games">${games.map(item)}</ul>
      ${button(showMore, list.hasMore && (() => list.showMore()))}`,
  );
}

function leaderboard({ words }: App, { leaders, me }: UserGames): unknown {
  if (leaders.length === 0) return nothing;
  const own = me?.rank && !leaders.some(({ userId }) => userId === me.id) ? [{ ...me, userId: me.id }] : [];
  const rows = [...leaders, ...own].map(
    ({ rank, userId, name, won, played }) =>
      html`<tr class=${userId === me?.id ? "mine" : ""}><td>${rank === null ? nothing : words.formatNumber(rank)}</td><td><bdi>${name}</bdi></td><td>${words.formatNumber(won)}</td><td>${words.formatNumber(played)}</td></tr>`,
  );
  return section(
    words.leaderboard,
    html`<table class="leaders"><tr><th>#</th><th>${words.defaultName}</th><th>${words.winsColumn}</th><th>${words.gamesColumn}</th></tr>${rows}</table>`,
  );
}
