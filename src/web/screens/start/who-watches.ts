import type { TemplateResult } from "lit/html.js";
import type { NewGame } from "../../../contract/types.js";
import { toggle } from "../../views/toggle.js";
import type { App } from "../screen.js";

/** Nothing is sent unless the visitor asks for privacy, so that an app's own default stands. */
export function chosenVisibility({ setup }: App): Pick<NewGame, "visibility"> {
  return setup.choices.private ? { visibility: "private" } : {};
}

export function whoWatches({ words, setup, view }: App): TemplateResult {
  return toggle(words.onlyPlayersWatch, Boolean(setup.choices.private), (isOn) => {
    setup.choose({ private: isOn ? "on" : "" });
    view.update();
  });
}
