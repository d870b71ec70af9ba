import type { LANGUAGE_CODES } from "../contract/vocabulary.js";
import { cs } from "./cs.js";
import type { Words } from "./en.js";
import { en } from "./en.js";

export type Language = (typeof LANGUAGE_CODES)[number];

export const LANGUAGES: Record<Language, Words> = { en, cs };

/** The nearest that we have to a tag such as `cs-CZ`. */
export function languageOf(tag: string): Language {
  return /^cs(\b|_)/i.test(tag) ? "cs" : "en";
}
