import { html, nothing, type TemplateResult } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import { COURT_RANKS } from "../../../contract/vocabulary.js";
import { duration } from "../../../words/phrases.js";
import { type Choices, SWITCHES } from "../../game/setup.js";
import { button } from "../../views/controls.js";
import toggleStyles from "../../views/toggle.css";
import { toggle } from "../../views/toggle.js";
import { panel } from "../messages.js";
import type { App, Screen } from "../screen.js";
import ownStyles from "./house-rules.css";

export const styles = toggleStyles + ownStyles;

const TURN_SECONDS = [15, 30, 60, 300, 0];

const STANDARD: Choices = {
  ...{ rowSize: "10", rowsToWin: "3", J: "", Q: "", K: "on", jokers: "" },
  ...{ moveWilds: "on", finalTurn: "on", openDiscard: "", winnerStarts: "" },
};

const PRESETS = {
  quick: { ...STANDARD, rowSize: "6", rowsToWin: "1" },
  standard: STANDARD,
  wild: { ...STANDARD, J: "on", Q: "on", jokers: "on" },
  full: { ...STANDARD, rowsToWin: "10" },
};

const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, index) => from + index);

export function open(app: App): Screen {
  return { render: () => panel(app, form(app), "house-rules") };
}

function form(app: App): TemplateResult {
  const { words, setup, view } = app;
  const forSharedScreen = "forSharedScreen" in app.route;
  const done = forSharedScreen ? () => app.go({ to: "sharedScreenSetup" }) : app.toStart;
  const { choices } = setup;
  const choose = (change: Choices): void => {
    setup.choose(change);
    view.update();
  };
  const preset = (name: keyof typeof PRESETS): TemplateResult => {
    const isChosen = Object.entries(PRESETS[name]).every(([field, value]) => (choices[field] ?? "") === value);
    return html`<button part="button" aria-pressed=${isChosen} @click=${() => choose(PRESETS[name])}>${words.presets[name]}</button>`;
  };
  const stepper = (
    name: string,
    label: string,
    values: number[],
    show: (value: number) => unknown = words.formatNumber,
  ): TemplateResult => {
    const index = values.indexOf(Number(choices[name] ?? 0));
    const step = (sign: string, text: string, value: number | undefined): TemplateResult =>
      html`<button class="round" part="button" aria-label="${label}: ${text}" aria-disabled=${value === undefined}
        @click=${() => value === undefined || choose({ [name]: String(value) })}>${sign}</button>`;
    return html`<div class="stepper" role="group" aria-label=${label}><span>${label}</span>
      ${step("−", words.less, values[index - 1])}<output>${show(values[index] as number)}</output>${step("+", words.more, values[index + 1])}
    </div>`;
  };
  const option = (name: string, label: string): TemplateResult =>
    toggle(label, Boolean(choices[name]), (isOn) => choose({ [name]: isOn ? "on" : "" }));

  return html`<header><h2 tabindex="-1" data-focus>${words.houseRules}</h2>${button(words.done, done, "primary")}</header>
    <div class="presets">${(["quick", "standard", "wild", "full"] as const).map(preset)}</div>
    <div>
      ${forSharedScreen ? nothing : stepper("seats", words.players, range(LIMITS.minSeats, LIMITS.maxSeats))}
      ${stepper("rowSize", words.rowSize, range(1, LIMITS.rowSize))}
      ${stepper("rowsToWin", words.rowsToWin, range(1, Number(choices.rowSize)))}
      ${stepper("seconds", words.turnTime, TURN_SECONDS, (seconds) => (seconds ? duration(words, seconds) : words.noLimit))}
      ${toggle(words.easyBots, choices.level === "easy", (isOn) => choose({ level: isOn ? "easy" : "normal" }))}
    </div>
    <details><summary>${words.moreRules}</summary>
      <div role="group" aria-label=${words.wildCards}><b>${words.wildCards}</b>
        ${COURT_RANKS.map((rank) => option(rank, words.courtRanks[rank]))}${option("jokers", words.jokers)}
      </div>
      ${[...SWITCHES, "winnerStarts" as const].map((name) => option(name, words[name]))}
    </details>`;
}
