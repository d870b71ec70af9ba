import { html, nothing, type TemplateResult } from "lit";
import { LIMITS } from "../../contract/limits.js";
import type { ChatMessage } from "../../contract/types.js";
import { REACTIONS } from "../../contract/vocabulary.js";
import type { Words } from "../../words/en.js";
import { button } from "./parts.js";
import type { Scene } from "./scene.js";

export function said({ reaction, text }: ChatMessage, words: Words): string {
  return reaction ? words.reactions[reaction] : (text ?? "");
}

/** It floats over the seat, so that nothing moves when it comes. */
export function bubble({ words, session }: Scene, seat: number): TemplateResult | typeof nothing {
  const message = session.chat.fresh.findLast((one) => one.seat === seat);
  return message ? html`<bdi class="bubble" aria-hidden="true">${said(message, words)}</bdi>` : nothing;
}

export function chatView({ words, actions, session, frame: { table } }: Scene): TemplateResult | typeof nothing {
  if (table.chat === "off") return nothing;
  const { chat, seat } = session;
  const send = (event: Event): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const text = String(new FormData(form).get("text")).trim();
    if (text) actions.say({ text });
    form.reset();
  };
  const lines = chat.heard
    .toReversed()
    .map(
      (message) =>
        html`<li><bdi class="name">${table.players[message.seat]?.name}</bdi> <bdi>${said(message, words)}</bdi></li>`,
    );
  return html`<div class="chat" role="group" aria-label=${words.chat}>
    <div class="buttons">
      ${seat === null ? nothing : REACTIONS.map((reaction) => button(words.reactions[reaction], () => actions.say({ reaction })))}
      <button aria-pressed=${chat.muted} @click=${actions.toggleMute}>${words.mute}</button>
    </div>
    ${
      table.chat === "text" && seat !== null
        ? html`<form class="inline" @submit=${send}>
            <label class="field">${words.message}<input name="text" maxlength=${LIMITS.chatLength} autocomplete="off" /></label>
            <button>${words.send}</button>
          </form>`
        : nothing
    }
    ${table.chat === "text" && lines.length > 0 ? html`<ul tabindex="0" aria-label=${words.chat}>${lines}</ul>` : nothing}
  </div>`;
}
