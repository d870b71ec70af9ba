import { html, nothing, type TemplateResult } from "lit";
import { LIMITS } from "../../contract/limits.js";
import type { Words } from "../../words/en.js";
import { recall, remember } from "../memory.js";
import type { Placement } from "../placement.js";

export function nameField(words: Words, { user }: Placement): TemplateResult | typeof nothing {
  if (user) return nothing;
  return html`<label class="field">${words.yourName}
    <input name="name" maxlength=${LIMITS.nameLength} autocomplete="nickname" placeholder=${words.defaultName}
      value=${recall<string>("name") ?? ""} />
  </label>`;
}

/** Handles a form that holds `nameField`, and keeps the name for next time. */
export function onSubmit(
  words: Words,
  act: (name: string | undefined, form: FormData, button: string) => void,
): EventListener {
  return (event) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const name = String(form.get("name")).trim();
    if (form.has("name")) remember("name", name);
    act(
      form.has("name") ? name || words.defaultName : undefined,
      form,
      ((event as SubmitEvent).submitter as HTMLButtonElement | null)?.value ?? "",
    );
  };
}

export function howToPlay(words: Words): TemplateResult {
  return html`<details>
    <summary>${words.howToPlay}</summary>
    <ol>${words.rules.map((line) => html`<li>${line}</li>`)}</ol>
  </details>`;
}

/** For what cannot be undone. */
export function confirmed(label: string, question: string, act: () => void): TemplateResult {
  const confirm = (event: Event): void => {
    (event.target as HTMLElement).closest("details")?.removeAttribute("open");
    act();
  };
  return html`<details class="confirm"><summary>${label}</summary><button @click=${confirm}>${question}</button></details>`;
}

export function button(label: string, act: (() => void) | null | false, kind = ""): TemplateResult | typeof nothing {
  return act ? html`<button class=${kind} @click=${() => act()}>${label}</button>` : nothing;
}

export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
