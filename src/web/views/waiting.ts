import { html, nothing, type TemplateResult } from "lit";
import { LIMITS } from "../../contract/limits.js";
import { activePlayers } from "../../engine/table.js";
import type { Words } from "../../words/en.js";
import { howToPlay, nameField, onSubmit } from "./parts.js";
import type { Scene } from "./scene.js";
import { nameplate } from "./seat.js";

export function waitingView(scene: Scene, invitation: string): TemplateResult {
  const { words, actions, session, frame } = scene;
  const { table } = frame;
  const seated = session.seat !== null;
  const canStart = activePlayers(table).length >= LIMITS.minSeats;
  return html`<div class="panel">
    <h2>${seated && table.lobby !== null && !session.host ? words.searching : words.waiting}</h2>
    <ul class="seats">
      ${table.players.map((player) =>
        player.status === "open"
          ? html`<li class="open">${words.openSeat}</li>`
          : html`<li>${nameplate(scene, player)}</li>`,
      )}
    </ul>
    ${
      seated
        ? html`${invitationField(words, invitation)}
          <div class="buttons">
            ${session.host ? html`<button @click=${actions.addBot}>${words.addBot}</button>` : nothing}
            ${session.host && canStart ? html`<button @click=${actions.start}>${words.startNow}</button>` : nothing}
            <button @click=${actions.leave}>${words.leave}</button>
          </div>`
        : html`<form class="inline" @submit=${onSubmit(words, actions.join)}>
            ${nameField(words)}<button class="primary" data-focus>${words.takeSeat}</button>
          </form>`
    }
    ${howToPlay(words)}
  </div>`;
}

function invitationField(words: Words, link: string): TemplateResult {
  const copy = async (event: Event): Promise<void> => {
    const button = event.currentTarget as HTMLElement;
    // Where the clipboard is not offered, the link is at least selected.
    button.parentElement?.querySelector("input")?.select();
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    button.classList.toggle("done", copied === true);
  };
  return html`<div class="inline">
    <label class="field">${words.invitation}<input readonly .value=${link} /></label>
    <button class="primary copy" aria-live="polite" data-focus @click=${copy}>
      <span>${words.copy}</span><span>${words.copied}</span>
    </button>
  </div>`;
}
