import { compile } from "../../words/format.js";
import { findLanguage, type Language, localeOf } from "../../words/language.js";
import type { ElementMessages, Words } from "../../words/words.js";
import { languageTagOf, type TrashElement } from "../element/host.js";
import type { Chunks } from "./chunks.js";
import { MESSAGE_CHUNKS } from "./languages.js";

const pageWording = (): Promise<typeof import("./page-wording.js")> => import("./page-wording.js");

/** One element's words, in the language that the page asks for. */
export class Wording {
  /** Undefined until a language has loaded. */
  words: Words | undefined;
  language: Language = "en";
  /** The words that load on demand are here too. */
  isComplete = false;
  /** What is wrong with the page's `lang` or `messages`. */
  mistakes: string[] = [];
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
    const { lang, messages } = this.element;
    const isCustom = messages || (lang && !known);
    const custom = isCustom ? this.chunks.get(pageWording) : null;
    // The page's keys are checked against all of ours.
    const parts = MESSAGE_CHUNKS[language].slice(0, needsAll || isCustom ? 2 : 1);
    const modules = parts.map((chunk) => this.chunks.get(chunk));
    const sources = [tag, messages, custom, ...modules];
    const isLoading = custom === undefined || modules.includes(undefined);
    if (isLoading || sources.every((source, index) => source === this.#sources[index])) return;
    // A page in a language that we lack has done nothing wrong, so its players see no notice.
    if (tag && !known && !custom && tag !== this.#sources[0])
      console.warn(`<trash-game>: lang="${tag}" is not built in. Give messages to add it.`);
    this.#sources = sources;

    const builtIn = Object.assign({}, ...modules.flatMap((module) => Object.values(module as object)));
    const base = compile<ElementMessages>(builtIn, (known && localeOf(tag)) ?? language);
    const { words = base, mistakes = [] } = custom?.applyPageWording(base, builtIn, tag, messages) ?? {};
    this.words = words;
    this.mistakes = mistakes;
    this.language = language;
    this.isComplete = modules.length > 1;
  }
}
