import { cs } from "./cs.js";
import type { Words } from "./en.js";
import { en } from "./en.js";

export const LANGUAGES = { en, cs } satisfies Record<string, Words>;

export type Language = keyof typeof LANGUAGES;

/** The nearest that we have to a tag such as `cs-CZ`. */
export function languageOf(tag: string): Language {
  return /^cs(\b|_)/i.test(tag) ? "cs" : "en";
}
