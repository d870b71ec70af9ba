import { html, nothing, type TemplateResult } from "lit/html.js";
import { Blocks } from "../../game/blocks.js";
import { button } from "../../views/controls.js";
import type { Dialog, Scene } from "../screen.js";

/** Each dialog reads them anew, as they may have changed on another device. */
const blocksByDialog = new WeakMap<Dialog, Blocks>();

/** Blocks or unblocks the user in a seat. The server lets a running game go on, so a block mutes them in it too. */
export function blockView({ app, words, session }: Scene, seat: number, userId: string, name: string): TemplateResult {
  const dialog = app.dialog as Dialog;
  const blocks = blocksByDialog.get(dialog) ?? new Blocks(app.trash, () => app.view.update());
  blocksByDialog.set(dialog, blocks);
  const isBlocked = blocks.has(userId);
  const change = async (): Promise<void> => {
    if (await blocks.set(userId, !isBlocked)) session.chat.setMuted(seat, !isBlocked);
    app.view.update();
  };
  const outcome = blocks.failure ? app.describe(blocks.failure) : isBlocked && words.isBlocked({ name });
  // Blocking twice is harmless, so it is offered even if the list could not be read.
  return html`${button(isBlocked ? words.unblockNamed({ name }) : words.blockNamed({ name }), !blocks.isReading && change, "wraps")}
    <p class="reason" role="status">${outcome || nothing}</p><small>${words.blockHint}</small>`;
}
