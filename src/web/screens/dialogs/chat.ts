import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { isTransient, TrashError } from "../../../client/error.js";
import { LIMITS } from "../../../contract/limits.js";
import type { NewChatMessage } from "../../../contract/types.js";
import { REACTIONS } from "../../../contract/vocabulary.js";
import { randomHex } from "../../../platform/random-hex.js";
import { button, textOfField } from "../../views/controls.js";
import { chatText } from "../../views/player.js";
import { toggle } from "../../views/toggle.js";
import type { Dialog, Scene } from "../screen.js";

/** Why the last message was not sent. It goes with the dialog, or the next attempt. */
const failures = new WeakMap<Dialog, unknown>();

export function chatView(scene: Scene): TemplateResult {
  const { app, words, session } = scene;
  const { chat, seat } = session;
  const allowsText = scene.frame.table.chat === "text";
  const messages = chat.visible;
  chat.lastRead = messages.at(-1)?.id ?? chat.lastRead;

  const react = (reaction: (typeof REACTIONS)[number]): unknown =>
    button(words.reactions[reaction], async () => {
      if ((await send(scene, { reaction })) && app.dialog?.name === "chat") app.showDialog(null);
    });
  const sendDraft = async (): Promise<void> => {
    const { draft } = chat;
    draft.key ??= randomHex(16);
    const isSent = draft.text.trim() !== "" && (await send(scene, { text: draft.text }, draft.key));
    // They may have typed on meanwhile.
    if (isSent && chat.draft.text.startsWith(draft.text))
      chat.draft = { text: chat.draft.text.slice(draft.text.length) };
    app.view.update();
  };
  const onInput = (event: Event): void => {
    chat.draft = { text: textOfField(event) };
  };
  const setMuted = (isMuted: boolean): void => {
    chat.setMuted("all", isMuted);
    app.view.update();
  };
  const field = html`<div class="inline form">
    <input class="text" dir="auto" name="text" part="field" aria-label=${words.chatMessage} placeholder=${words.chatMessage} autocomplete="off"
      maxlength=${LIMITS.chatLength} .value=${live(chat.draft.text)} @input=${onInput} />${button(words.send, sendDraft, "submit")}
  </div>`;
  const lines = messages
    .toReversed()
    .map((message) => html`<li><bdi class="name">${message.name}</bdi> <bdi>${chatText(message, words)}</bdi></li>`);

  return html`<div class="chat" part="chat">
    ${seat !== null && allowsText ? field : nothing}
    <p class="reason" role="status">${reason(scene) || nothing}</p>
    ${seat === null ? nothing : html`<div class="reactions">${REACTIONS.map(react)}</div>`}
    ${lines.length > 0 ? html`<ul tabindex="0" aria-label=${words.chat}>${lines}</ul>` : nothing}
    ${toggle(words.muteGame, chat.muted.includes("all"), setMuted)}
  </div>`;
}

async function send({ app, session }: Scene, message: NewChatMessage, idempotencyKey?: string): Promise<boolean> {
  const dialog = app.dialog as Dialog;
  failures.delete(dialog);
  try {
    await session.client.sendChat(message, { retries: 0, idempotencyKey });
    return true;
  } catch (error) {
    failures.set(dialog, error);
    app.view.update();
    return false;
  }
}

function reason({ app, words }: Scene): string {
  const error = failures.get(app.dialog as Dialog);
  if (!(error instanceof TrashError)) return error ? words.failed : "";
  if (error.code === "rate_limited") return words.chatErrors.tooFast;
  if (error.code === "invalid_request") return words.chatErrors.badText;
  return isTransient(error) ? words.chatErrors.offline : app.describe(error);
}
