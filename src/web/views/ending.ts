import { html, nothing, type TemplateResult } from "lit";
import { LIMITS } from "../../contract/limits.js";
import { narrate } from "../../words/narrate.js";
import type { Scene } from "./scene.js";

export function resultView({ words, actions, session, frame: { table } }: Scene): TemplateResult {
  const { verdict, playback, seat } = session;
  const { ending } = playback;
  const won = seat !== null && table.winner === seat;
  const hadRivals = table.players.filter(({ name }) => name !== null).length >= LIMITS.minSeats;
  const rematch = table.rematchId ? words.goToRematch : seat !== null && hadRivals && words.rematch;
  const fair = verdict.valid && verdict.sandbox ? words.knownCards : words.verified;
  // The focus goes to the result and not to a button, so a key that is still held starts nothing.
  return html`<div class="result">
    <h2 tabindex="-1" data-focus>${won ? words.youWin : ending && narrate(ending, table, words)}</h2>
    <p>${verdict.valid ? `✓ ${fair}` : `✗ ${words.notVerified}`}</p>
    <div class="buttons">
      ${rematch ? html`<button class="primary" @click=${actions.rematch}>${rematch}</button>` : nothing}
      ${actions.backToStart ? html`<button @click=${actions.backToStart}>${words.newGame}</button>` : nothing}
    </div>
  </div>`;
}

export function replayView({ words, session, frame }: Scene): TemplateResult | typeof nothing {
  const { log, ending: last } = session.playback;
  const first = log.find(({ type }) => type === "round.started");
  if (!first || !last) return nothing;
  const version = Math.min(frame.table.version, last.seq);
  const rewind = (event: Event): void => session.rewind((event.target as HTMLInputElement).valueAsNumber);
  return html`<label class="replay">${words.replay}
    <input type="range" min=${first.seq} max=${last.seq} .value=${String(version)} @input=${rewind}
      aria-valuetext=${narrate(log[version - 1] ?? last, frame.table, words)} />
  </label>`;
}
