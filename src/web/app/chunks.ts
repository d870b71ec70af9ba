import { html, type TemplateResult } from "lit/html.js";
import type { Words } from "../../words/words.js";
import { button } from "../views/controls.js";

type Chunk = () => Promise<object>;

/** Shared by every element in the page. */
const loaded = new Map<Chunk, object>();
const sheets = new Map<string, CSSStyleSheet>();

export async function preload(chunk: Chunk): Promise<void> {
  loaded.set(chunk, await chunk());
}

/**
 * Loads code on demand. A chunk fails when the network does, or when a deploy has replaced it, and a browser never asks
 * for it again. So the cure for both is `reloadApp`.
 */
export class Chunks {
  #failed = false;
  readonly #requested = new Set<Chunk>();

  constructor(
    private readonly root: ShadowRoot,
    private readonly onChange: () => void,
    private readonly reloadApp: () => Promise<void>,
  ) {}

  /** A chunk's `styles` export is added to the shadow root. */
  get<Module extends object>(chunk: () => Promise<Module>): Module | undefined {
    const module = loaded.get(chunk) as Module | undefined;
    if (module && "styles" in module) this.addStyles(module.styles as string);
    if (!module && !this.#requested.has(chunk)) {
      this.#requested.add(chunk);
      preload(chunk).then(this.onChange, () => this.recover());
    }
    return module;
  }

  /** A constructed sheet passes a Content-Security-Policy that forbids inline styles. */
  addStyles(css: string): void {
    const sheet = sheets.get(css) ?? new CSSStyleSheet();
    if (!sheets.has(css)) sheet.replaceSync(css);
    sheets.set(css, sheet);
    if (!this.root.adoptedStyleSheets.includes(sheet))
      this.root.adoptedStyleSheets = [...this.root.adoptedStyleSheets, sheet];
  }

  placeholder(words: Words): TemplateResult {
    if (!this.#failed) return html`<p class="loading">${words.loading}</p>`;
    return html`<p role="alert">${words.loadFailed}</p>${button(words.tryAgain, () => this.recover(), "primary autofocus")}`;
  }

  retryIfFailed(): void {
    if (this.#failed) this.recover();
  }

  recover(): void {
    this.#setFailed(false);
    this.reloadApp().catch(() => this.#setFailed(true));
  }

  #setFailed(failed: boolean): void {
    this.#failed = failed;
    this.onChange();
  }
}
