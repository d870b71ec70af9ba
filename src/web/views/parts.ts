import { html, type TemplateResult } from "lit";
import { LIMITS } from "../../contract/limits.js";
import type { Words } from "../../words/en.js";
import { recall, remember } from "../memory.js";

export function nameField(words: Words): TemplateResult {
  return html`<label class="field">${words.yourName}
    <input name="name" maxlength=${LIMITS.nameLength} autocomplete="nickname" placeholder=${words.defaultName}
      value=${recall<string>("name") ?? ""} />
  </label>`;
}

/** Handles a form that holds `nameField`, and keeps the name for next time. */
export function onSubmit(words: Words, act: (name: string, form: FormData, button: string) => void): EventListener {
  return (event) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const name = String(form.get("name")).trim();
    remember("name", name);
    act(name || words.defaultName, form, ((event as SubmitEvent).submitter as HTMLButtonElement | null)?.value ?? "");
  };
}

export function howToPlay(words: Words): TemplateResult {
  return html`<details>
    <summary>${words.howToPlay}</summary>
    <ol>${words.rules.map((line) => html`<li>${line}</li>`)}</ol>
  </details>`;
}
