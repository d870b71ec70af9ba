import { html, type TemplateResult } from "lit/html.js";

export function toggle(label: string, isOn: boolean, set: (isOn: boolean) => void): TemplateResult {
  return html`<label class="toggle">${label}<input type="checkbox" .checked=${isOn} @change=${() => set(!isOn)} /></label>`;
}
