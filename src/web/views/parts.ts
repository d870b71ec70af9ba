import { html, nothing, type TemplateResult } from "lit";
import { LIMITS } from "../../contract/limits.js";
import type { Words } from "../../words/en.js";
import { recall, remember } from "../memory.js";
import type { Placement } from "../placement.js";
import type { Shape } from "./drawings.js";
import { shape } from "./drawings.js";

export function nameField(words: Words, { user }: Placement): TemplateResult | typeof nothing {
  if (user) return nothing;
  return html`<label class="field">${words.yourName}
    <input name="name" part="field" maxlength=${LIMITS.nameLength} autocomplete="nickname" placeholder=${words.defaultName}
      value=${recall<string>("name") ?? ""} />
  </label>`;
}

/** A sandboxed frame may forbid forms, so a `.form` is any element, and this reads the fields around a button. */
export function fieldsAround({ currentTarget }: Event): Record<string, string> {
  const form = (currentTarget as Element).closest(".form");
  const fields = [...(form?.querySelectorAll<HTMLInputElement>("[name]") ?? [])];
  return Object.fromEntries(
    fields.map(({ name, type, checked, value }) => [name, type === "checkbox" ? (checked ? "on" : "") : value.trim()]),
  );
}

/** What `nameField` holds, which is kept for next time. A signed-in user has none. */
export function givenName(event: Event, words: Words): string | undefined {
  const { name } = fieldsAround(event);
  if (name === undefined) return undefined;
  remember("name", name);
  return name || words.defaultName;
}

export function howToPlay(words: Words): TemplateResult {
  return html`<details><summary>${words.howToPlay}</summary>${ruleList(words)}</details>`;
}

export function ruleList(words: Words): TemplateResult {
  return html`<ol>${words.rules.map((line) => html`<li>${line}</li>`)}</ol>`;
}

/** For what cannot be undone. */
export function confirmed(label: string, question: string, act: () => void): TemplateResult {
  const confirm = (event: Event): void => {
    const details = (event.target as HTMLElement).closest("details") as HTMLDetailsElement;
    details.querySelector("summary")?.focus({ preventScroll: true });
    details.open = false;
    act();
  };
  return html`<details class="confirm" name="sheet"><summary part="button">${label}</summary>${button(question, confirm, "primary")}</details>`;
}

/** Its `kind` may hold `primary`, `next` to be given the focus, and `submit` to be pressed by Enter in a field. */
export function button(
  label: string,
  act: ((event: Event) => void) | null | false,
  kind = "",
): TemplateResult | typeof nothing {
  if (!act) return nothing;
  return html`<button class=${kind} part="button ${kind.includes("primary") ? "primary" : ""}"
    ?data-focus=${kind.includes("next")} ?data-submit=${kind.includes("submit")} @click=${act}>${label}</button>`;
}

export function iconButton(label: string, icon: Shape, act: () => void, kind = ""): TemplateResult {
  return html`<button class="round ${kind}" part="button" aria-label=${label} title=${label} @click=${act}>${shape(icon)}</button>`;
}

export function duration(seconds: number): string {
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
