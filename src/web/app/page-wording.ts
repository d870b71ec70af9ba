// The page's `messages`, and what is wrong with them or with its `lang`. Few pages need this, so it loads on demand.

import { findLanguage, localeOf } from "../../words/language.js";
import { validOverrides, withOverrides } from "../../words/overrides.js";
import type { Words } from "../../words/words.js";

/** `base` is compiled from `builtIn`. `messages` is the property, or the attribute's JSON. What is wrong adds to `mistakes`. */
export function applyPageWording(
  base: Words,
  builtIn: Record<string, unknown>,
  tag: string,
  messages: unknown,
  mistakes: string[],
): Words {
  let overrides = messages;
  try {
    if (typeof messages === "string") overrides = JSON.parse(messages);
  } catch {
    mistakes.push("The messages attribute must be JSON. Set an object as the property instead.");
    return base;
  }
  const locale = localeOf(tag);
  if (tag && !locale && !findLanguage(tag)) mistakes.push(`lang="${tag}" is not a language tag.`);
  return withOverrides(base, validOverrides(overrides, builtIn, mistakes), locale ?? base.locale);
}
