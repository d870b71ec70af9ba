import { compile } from "../../words/format.js";
import { builtInLocaleOf, findLanguage, type Language, languageOf } from "../../words/language.js";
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
  #tag: string | undefined;
  #messages: unknown;

  constructor(
    private readonly element: TrashElement,
    private readonly chunks: Chunks,
  ) {}

  /** The old words stay until the new ones have loaded. */
  sync(needsAll: boolean): void {
    const tag = languageTagOf(this.element);
    const { messages } = this.element;
    // The page's keys are checked against all of ours.
    const isComplete = needsAll || Boolean(messages);
    if (tag === this.#tag && messages === this.#messages && isComplete === this.isComplete) return;
    if (!this.#compile(tag, messages, isComplete)) return;
    // A page in a language that we lack has done nothing wrong, so its players see no notice.
    if (tag && tag !== this.#tag && !messages && !findLanguage(tag))
      console.warn(`<trash-game>: lang="${tag}" is not built in. Give messages to add it.`);
    this.#tag = tag;
    this.#messages = messages;
    this.language = languageOf(tag);
    this.isComplete = isComplete;
  }

  /** Sets `words` and `mistakes`. It gives false instead while a chunk that they need is loading. */
  #compile(tag: string, messages: unknown, isComplete: boolean): boolean {
    const parts = MESSAGE_CHUNKS[languageOf(tag)].slice(0, isComplete ? 2 : 1).map((chunk) => this.chunks.get(chunk));
    const page = messages ? this.chunks.get(pageWording) : undefined;
    if (parts.includes(undefined) || (messages && !page)) return false;
    const builtIn = Object.assign({}, ...parts.flatMap((part) => Object.values(part as object)));
    const base = compile<ElementMessages>(builtIn, builtInLocaleOf(tag));
    this.mistakes = [];
    this.words = page?.applyPageWording(base, builtIn, tag, messages, this.mistakes) ?? base;
    return true;
  }
}
