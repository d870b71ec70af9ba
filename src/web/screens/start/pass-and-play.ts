import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import { readItem, writeItem } from "../../storage/store.js";
import { button, iconButton, textOfField } from "../../views/controls.js";
import { panel } from "../messages.js";
import type { App, Screen } from "../screen.js";

export { default as styles } from "../../views/inline.css";

/** Takes the names of people who share one device. They are remembered for next time. */
export function open(app: App): Screen {
  let names =
    readItem<string[]>("names") ??
    Array.from({ length: app.setup.options.seats }, (_, index) => (index ? "" : app.setup.name));
  const setNames = (next: string[]): void => {
    names = next;
    writeItem("names", names);
    app.view.update();
  };
  const deal = (): void => {
    const { rules, timer } = app.setup.options;
    const players = names.map((name, index) => ({
      name: name.trim() || app.words.playerNumber({ number: index + 1 }),
    }));
    app.enter(() => app.newGames.create({ players, seats: players.length, rules, timer }));
  };
  const field = (name: string, index: number): TemplateResult => {
    const label = app.words.playerNumber({ number: index + 1 });
    const drop = (): void => setNames(names.toSpliced(index, 1));
    return html`<div class="inline">
      <input class="text" dir="auto" part="field" aria-label=${label} placeholder=${label} autocomplete="off" maxlength=${LIMITS.nameLength}
        .value=${live(name)} ?data-focus=${index === 0} @input=${(event: Event) => setNames(names.with(index, textOfField(event)))} />
      ${names.length > LIMITS.minSeats ? iconButton(app.words.removeNamed({ name: name.trim() || label }), "close", drop) : nothing}
    </div>`;
  };
  return {
    render() {
      const { words } = app;
      return panel(
        app,
        html`<h2>${words.whoPlays}</h2>${names.map(field)}
          <div class="buttons ways">
            ${button(words.deal, deal, "primary submit")}
            ${button(words.addPlayer, names.length < LIMITS.maxSeats && (() => setNames([...names, ""])))}${button(words.back, app.toStart)}
          </div>`,
      );
    },
  };
}
