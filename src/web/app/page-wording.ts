// The page's `messages`, and what is wrong with them or with its `lang`. Few pages need this, so it loads on demand.

import { LANGUAGE_CODES } from "../../contract/vocabulary.js";
import { findLanguage, localeOf } from "../../words/language.js";
import { validOverrides, withOverrides } from "../../words/overrides.js";
import type { Words } from "../../words/words.js";

/** `base` is compiled from `builtIn`. `messages` is the property, or the attribute's JSON. */
export function applyPageWording(
  base: Words,
  builtIn: Record<string, unknown>,
  tag: string,
  messages: unknown,
): { words: Words; mistakes: string[] } {
  if (!messages) {
    const mistake = `lang="${tag}" is not one of ${LANGUAGE_CODES.join(", ")}. Give messages to add a language.`;
    return { words: base, mistakes: [mistake] };
  }
  let overrides = messages;
  try {
    if (typeof messages === "string") overrides = JSON.parse(messages);
  } catch {
    return { words: base, mistakes: ["The messages attribute must be JSON. Set an object as the property instead."] };
  }
  const locale = localeOf(tag);
  const mistakes = tag && !locale && !findLanguage(tag) ? [`lang="${tag}" is not a language tag.`] : [];
  const valid = validOverrides(overrides, builtIn, mistakes);
  return { words: withOverrides(base, valid, locale ?? base.locale), mistakes };
}
