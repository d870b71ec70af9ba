import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Shape, shape } from "./drawings.js";

/**
 * Nothing, if there is no action. Its `kind` may hold `primary`, `autofocus` to be given the focus, and `submit` to be
 * pressed by Enter in a field of the same `.form`. There are no real forms, as a sandboxed frame may forbid them.
 */
export function button(
  label: unknown,
  action: (() => unknown) | null | false,
  kind = "",
): TemplateResult | typeof nothing {
  if (!action) return nothing;
  return html`<button class=${kind} part="button ${kind.includes("primary") ? "primary" : ""}"
    ?data-focus=${kind.includes("autofocus")} ?data-submit=${kind.includes("submit")} @click=${() => action()}>${label}</button>`;
}

export function iconButton(label: string, icon: Shape, action: () => void, kind = ""): TemplateResult {
  return html`<button class="round ${kind}" part="button" aria-label=${label} title=${label} @click=${action}>${shape(icon)}</button>`;
}

export function textOfField({ target }: Event): string {
  return (target as HTMLInputElement).value;
}
