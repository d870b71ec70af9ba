import { compile } from "../../words/format.js";
import { findLanguage, type Language, localeOf } from "../../words/language.js";
import type { ElementMessages, Words } from "../../words/words.js";
import { languageTagOf, type TrashElement } from "../element/host.js";
import type { Chunks } from "./chunks.js";
import { MESSAGE_CHUNKS } from "./languages.js";

/** One element's words, in the language that the page asks for. */
export class Wording {
  /** Undefined until a language has loaded. */
  words: Words | undefined;
  language: Language = "en";
  /** The words that load on demand are here too. */
  isComplete = false;
  /** What `words` were made from. */
  #sources: unknown[] = [];

  constructor(
    private readonly element: TrashElement,
    private readonly chunks: Chunks,
  ) {}

  /** The old words stay until the new ones have loaded. */
  sync(needsAll: boolean): void {
    const tag = languageTagOf(this.element);
    const known = findLanguage(tag);
    const language = known ?? "en";
    const modules = MESSAGE_CHUNKS[language].slice(0, needsAll ? 2 : 1).map((chunk) => this.chunks.get(chunk));
    const sources = [tag, ...modules];
    if (modules.includes(undefined) || sources.every((source, index) => source === this.#sources[index])) return;
    this.#sources = sources;
    const messages = Object.assign({}, ...modules.flatMap((module) => Object.values(module as object)));
    this.words = compile<ElementMessages>(messages, (known && localeOf(tag)) ?? language);
    this.language = language;
    this.isComplete = modules.length > 1;
  }
}
