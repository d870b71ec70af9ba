import { html, type TemplateResult } from "lit/html.js";
import { button } from "../../views/controls.js";
import type { App } from "../screen.js";

export function invitationLink({ words }: App, link: string): TemplateResult {
  // It rejects when the visitor closes the sheet.
  const share = (): unknown => navigator.share({ title: words.title, url: link }).catch(() => {});
  const copy = async (event: Event): Promise<void> => {
    const pressed = event.currentTarget as HTMLElement;
    // Where the clipboard is not offered, the link is at least selected.
    pressed.parentElement?.querySelector("input")?.select();
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    pressed.dataset.done = copied || document.execCommand("copy") ? "copied" : "selected";
  };
  return html`<div class="inline">
    <label class="field">${words.sendLink}<input readonly dir="ltr" part="field" .value=${link} /></label>
    <button class="primary copy-link" part="button primary" aria-live="polite" data-focus @click=${copy}>
      <span>${words.copy}</span><span>${words.copied}</span><span>${words.selected}</span>
    </button>
  </div>${button(words.share, navigator.canShare?.({ url: link }) && share)}`;
}
