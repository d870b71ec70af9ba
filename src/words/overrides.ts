// Checks a page's own messages, and lays them over a built-in language.

import { compile, PLACEHOLDER } from "./format.js";
import type { Words } from "./words.js";

type Group = Record<string, unknown>;

const PLURAL_CATEGORIES = ["zero", "one", "two", "few", "many", "other"];

/** The overrides that fit `builtIn`, which are a language's messages. Each of the rest adds to `mistakes`. */
export function validOverrides(overrides: unknown, builtIn: Group, mistakes: string[], path = "messages"): Group {
  if (!isGroup(overrides)) {
    mistakes.push(`${path} must be an object with keys such as ${Object.keys(builtIn)[0]}.`);
    return {};
  }
  const valid: Group = {};
  for (const [key, message] of Object.entries(overrides)) {
    if (message === undefined || message === null) continue;
    const original = Object.hasOwn(builtIn, key) ? builtIn[key] : undefined;
    if (isGroup(original) && !("other" in original)) {
      valid[key] = validOverrides(message, original, mistakes, `${path}.${key}`);
      continue;
    }
    const mistake = original === undefined ? "is not a known key." : mistakeIn(message, placeholdersOf(original));
    if (mistake) mistakes.push(`${path}.${key} ${mistake}`);
    else valid[key] = message;
  }
  return valid;
}

/** Each side keeps its own plural rules, as `base` may be English under a page in another language. */
export function withOverrides(base: Words, overrides: Group, locale: string): Words {
  return merge(base, compile<unknown>(overrides, locale)) as Words;
}

function merge(base: unknown, own: unknown): unknown {
  // A text that leaves out its placeholders is still called with them.
  if (typeof base === "function" && typeof own === "string") return () => own;
  if (!isGroup(base) || !isGroup(own)) return own;
  return { ...base, ...Object.fromEntries(Object.keys(own).map((key) => [key, merge(base[key], own[key])])) };
}

function mistakeIn(message: unknown, allowed: string[]): string | null {
  if (typeof message !== "string") {
    if (!allowed.includes("count")) return "must be a text.";
    if (!isPluralForms(message))
      return `must be a text, or texts under ${PLURAL_CATEGORIES.join(", ")}. It needs other.`;
  }
  const unknown = placeholdersOf(message).find((name) => !allowed.includes(name));
  if (unknown === undefined) return null;
  return `has the unknown placeholder {${unknown}}. It takes ${allowed.map((name) => `{${name}}`).join(", ") || "none"}.`;
}

function isPluralForms(message: unknown): boolean {
  return (
    isGroup(message) &&
    "other" in message &&
    Object.entries(message).every(([form, text]) => PLURAL_CATEGORIES.includes(form) && typeof text === "string")
  );
}

function placeholdersOf(message: unknown): string[] {
  const text = isGroup(message) ? Object.values(message).join(" ") : String(message);
  return [...new Set(Array.from(text.matchAll(PLACEHOLDER), ([, name]) => name as string))];
}

function isGroup(value: unknown): value is Group {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
