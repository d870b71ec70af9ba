// Invitations in a user's list: those that they have got, and the answers to those of their games.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Game, Summary } from "../../../contract/types.js";
import { bidiIsolate } from "../../../words/format.js";
import { answerOf } from "../../game/invitations.js";
import { button } from "../../views/controls.js";
import { dateView, nameList } from "../../views/lists.js";
import type { App } from "../screen.js";
import type { UserGames } from "./user-games.js";

export function invitationView(app: App, list: UserGames, game: Game): TemplateResult {
  const { words } = app;
  const decline = async (): Promise<void> => {
    await app.trash.game(game.id).declineSeat();
    list.refresh();
  };
  const others = list.othersIn(game);
  const inviter = game.rematchOf === null ? others.find(({ userId, bot }) => userId !== null && !bot) : undefined;
  const rest = nameList(
    words,
    others.map((player) => (player === inviter ? null : nameOf(player))),
  );
  let title = `${game.rematchOf ? words.rematch : words.invitation}${rest && `: ${rest}`}`;
  if (inviter) title = words.invitesYou({ name: bidiIsolate(inviter.name ?? "") });
  return html`<li><div class="invitation" role="group" aria-label=${title}>
    <p><b>${title}</b>${inviter && rest ? html` <small>${words.alsoAtTable({ names: rest })}</small>` : nothing}
      <small>${dateView(game.createdAt, app.words)}</small></p>
    ${button(words.accept, () => app.enter(() => app.newGames.join({ gameId: game.id })), "primary")}
    ${button(words.decline, () => app.run(decline))}
  </div></li>`;
}

/** Who has answered what, while a game waits for invitees. */
export function answersView({ words }: App, list: UserGames, game: Summary): TemplateResult | typeof nothing {
  const people = list.othersIn(game).filter((player) => !player.bot && nameOf(player) !== null);
  if (game.status !== "waiting" || !people.some(({ reservedFor }) => reservedFor)) return nothing;
  const answers = people.map(
    (player) => html`<span><bdi>${nameOf(player)}</bdi>: ${words.invitationAnswers[answerOf(game.id, player)]}</span> `,
  );
  return html`<small class="answers">${answers}</small>`;
}

/** The game never began, as nobody else who was invited would play. */
export function wasDeclined(list: UserGames, game: Summary): boolean {
  const invitees = list.othersIn(game).filter(({ reservedFor }) => reservedFor);
  const hasRival = list.othersIn(game).some(({ name, bot }) => name !== null && !bot);
  const answers = invitees.map((player) => answerOf(game.id, player));
  return game.status === "cancelled" && !hasRival && answers.includes("declined") && !answers.includes("waiting");
}

/** Whoever sits in a seat, or else whom it is kept for. */
export function nameOf({ name, reservedFor }: Pick<Summary["players"][number], "name" | "reservedFor">): string | null {
  return name ?? reservedFor?.name ?? null;
}
