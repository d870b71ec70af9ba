import { LANGUAGE_CODES } from "../contract/vocabulary.js";

export type Language = (typeof LANGUAGE_CODES)[number];

/** The language of a tag such as `de-AT` or `PT_br`, if we have it. */
export function findLanguage(tag: string): Language | undefined {
  const [code] = tag.toLowerCase().split(/[^a-z]/);
  return LANGUAGE_CODES.find((known) => known === code);
}

/** The same, or else English. */
export function languageOf(tag: string): Language {
  return findLanguage(tag) ?? "en";
}

/** The tag as `Intl` takes it, or undefined if it is malformed. */
export function localeOf(tag: string): string | undefined {
  try {
    return Intl.getCanonicalLocales(tag.replaceAll("_", "-"))[0];
  } catch {
    return undefined;
  }
}

/** The whole tag if we have its language, as its region sets digits and dates. Otherwise English. */
export function builtInLocaleOf(tag: string): string {
  return (findLanguage(tag) && localeOf(tag)) ?? languageOf(tag);
}
