import { html, nothing, type TemplateResult } from "lit/html.js";
import { NAME_LENGTH } from "../../../contract/vocabulary.js";
import { rulesSummary } from "../../../words/phrases.js";
import { cardBack, cardFace } from "../../views/card.js";
import { button, textOfField } from "../../views/controls.js";
import { panel } from "../messages.js";
import type { App, Screen } from "../screen.js";

const unfinishedGames = (): Promise<typeof import("./unfinished-games.js")> => import("./unfinished-games.js");

export function open(app: App): Screen {
  return {
    render() {
      const list =
        app.seats.unfinished.length > 0
          ? (app.view.load(unfinishedGames)?.listView(app) ?? app.view.placeholder())
          : nothing;
      return html`${startView(app, list)}<slot name="footer"></slot>`;
    },
  };
}

/** `below` goes under the buttons. */
export function startView(app: App, below: unknown = nothing): TemplateResult {
  const { words, setup, config } = app;
  const { seats, rules } = setup.options;
  const playBots = (): void => app.enter(() => app.newGames.againstBots(playerName(app), setup.options));
  const summary = rulesSummary(words, seats, rules.rowSize as number, rules.rowsToWin as number);
  return panel(
    app,
    html`<div class="hero">
        <div class="fan">${cardBack("")}${(["AS", "JD", "QC", "KH"] as const).map((card) => cardFace(app.view, card))}</div>
        <h2 class="title">${words.title}</h2><p>${words.tagline}</p>
      </div>
      <div class="ways-in">
        ${nameField(app)}
        <div class="buttons ways">
          ${button(words.playBot, playBots, "primary autofocus submit")}${button(words.inviteFriend, () => app.go({ to: "invite" }))}
          ${button(words.joinWithCode, () => app.go({ to: "joinCode" }))}
          ${button(words.passAndPlay, config.app === null && (() => app.go({ to: "passAndPlay" })))}
          ${button(words.sharedScreen, config.app === null && (() => app.go({ to: "sharedScreenSetup" })))}
          ${button(words.findOpponent, config.lobby !== null && (() => app.go({ to: "findOpponent" })))}
        </div>
        ${button(html`${words.houseRules} <small>${summary}</small>`, () => app.go({ to: "houseRules" }), "two-lines")}
        ${button(words.howToPlay, () => app.showDialog({ name: "rules" }), "link")}${below}
      </div>`,
    "start",
  );
}

export function nameField({ words, config, setup }: App): TemplateResult | typeof nothing {
  if (config.user) return nothing;
  return html`<label class="field">${words.yourName}<input dir="auto" name="name" part="field" maxlength=${NAME_LENGTH}
    autocomplete="nickname" placeholder=${words.defaultName} .value=${setup.name} @input=${(event: Event) => setup.setName(textOfField(event))} /></label>`;
}

/** A signed-in user's name is in their token. */
export function playerName({ words, config, setup }: App): string | undefined {
  return config.user ? undefined : setup.name.trim() || words.defaultName;
}
