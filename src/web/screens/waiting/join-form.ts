import { html, nothing, type TemplateResult } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import type { Player } from "../../../contract/types.js";
import { bidiIsolate } from "../../../words/format.js";
import type { SeatCredentials } from "../../storage/seats.js";
import { button } from "../../views/controls.js";
import type { App } from "../screen.js";
import { nameField, playerName } from "../start/start.js";

/** The first person seated. A shared screen opens a game with every seat, and whoever is first there has invited nobody. */
export function inviterAmong(players: Player[]): string | null | undefined {
  return players.length === LIMITS.maxSeats ? null : players.find(({ name, bot }) => name !== null && !bot)?.name;
}

/** A name, and the button that takes an open seat. */
export function joinForm(
  app: App,
  inviter: string | null | undefined,
  takeSeat: (name: string | undefined) => Promise<SeatCredentials>,
): TemplateResult {
  const { words, config } = app;
  // An inviter's token lies with the site that the game was opened on, where this page cannot look.
  const mayBeInviter = config.app === null && inviter;
  const join = (): void => {
    const name = playerName(app);
    const act = async (): Promise<void> => app.go({ to: "game", credentials: await takeSeat(name) });
    if (mayBeInviter && name === inviter && name !== words.defaultName)
      app.showDialog({
        name: "confirm",
        question: words.alreadySeated({ name: bidiIsolate(inviter) }),
        yes: words.takeSeat,
        act,
      });
    else void app.run(act);
  };
  const forInviter =
    mayBeInviter &&
    html`<details><summary>${words.thisIsMe({ name: bidiIsolate(inviter) })}</summary>${words.thisIsMeHint}</details>`;
  return html`<div class="inline">${nameField(app)}${button(words.takeSeat, join, "primary autofocus submit")}</div>
    ${forInviter || nothing}`;
}
