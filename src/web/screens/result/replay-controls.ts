import { html, type TemplateResult } from "lit/html.js";
import { narrate } from "../../../words/narrate.js";
import { iconButton } from "../../views/controls.js";
import type { Scene } from "../screen.js";
import type { Replay, Stride } from "./replay.js";

const STRIDES: Stride[] = ["move", "turn", "round"];

/** It runs from the left in every language, as media controls do. So do the buttons. */
export function replaySlider({ words, session, frame }: Scene, replay: Replay): TemplateResult {
  const [first, last] = replay.span ?? [];
  const seek = (event: Event): void => replay.seek((event.target as HTMLInputElement).valueAsNumber);
  const told = narrate(session.playback.log[replay.version - 1] ?? frame.event, frame.table, words, session.youSeat);
  return html`<input type="range" dir="ltr" min=${first} max=${last} .value=${String(replay.version)} @input=${seek}
    aria-label=${words.replay} aria-valuetext=${told} />`;
}

export function replayButtons({ words }: Scene, replay: Replay): TemplateResult {
  const { playing } = replay;
  return html`<div class="tools replay" part="tools" dir="ltr" role="group" aria-label=${words.replay}>
    ${STRIDES.toReversed().map((by) => iconButton(words.previous[by], by, () => replay.step(by, -1), "mirrored"))}
    ${iconButton(playing ? words.pause : words.play, playing ? "pause" : "play", () => replay.toggle(), "primary")}
    ${STRIDES.map((by) => iconButton(words.next[by], by, () => replay.step(by, 1)))}
    ${iconButton(words.backToResult, "close", () => replay.seek(Number.POSITIVE_INFINITY))}
  </div>`;
}
