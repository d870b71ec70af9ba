// Checks a page's own messages, and lays them over a built-in language.

import { isObject } from "../contract/is-object.js";
import { bidiIsolate, compile, PLACEHOLDER } from "./format.js";
import { PLURAL_CATEGORIES } from "./plural-forms.js";
import type { Words } from "./words.js";

type Group = Record<string, unknown>;

/** English with no punctuation at either end and no number at its start keeps its order in any direction. */
const KEEPS_ITS_ORDER = /^[a-z][ -~]*[a-z\d]$/i;

/** The overrides that fit `builtIn`, which are a language's messages. Each of the rest adds to `mistakes`. */
export function validOverrides(overrides: unknown, builtIn: Group, mistakes: string[], path = "messages"): Group {
  if (!isObject(overrides)) {
    mistakes.push(`${path} must be an object with keys such as ${Object.keys(builtIn)[0]}.`);
    return {};
  }
  const valid: Group = {};
  for (const [key, message] of Object.entries(overrides)) {
    if (message === undefined || message === null) continue;
    const original = Object.hasOwn(builtIn, key) ? builtIn[key] : undefined;
    if (isObject(original) && !("other" in original)) {
      valid[key] = validOverrides(message, original, mistakes, `${path}.${key}`);
      continue;
    }
    const name = `${path}.${key}`;
    const mistake =
      original === undefined ? `${name} is not a known key.` : mistakeIn(name, message, placeholdersOf(original));
    if (mistake) mistakes.push(mistake);
    else valid[key] = message;
  }
  return valid;
}

/** Each side keeps its own plural rules, as `base` may be English under a page in another language. */
export function withOverrides(base: Words, overrides: Group, locale: string): Words {
  const own = compile<unknown>(overrides, locale);
  return merge(own.direction === "rtl" && base.direction === "ltr" ? leftToRight(base) : base, own) as Words;
}

/** Isolates English that stands in for a right-to-left language. A default name gets no marks, as the server refuses them. */
function leftToRight(message: unknown): unknown {
  if (typeof message === "string") return KEEPS_ITS_ORDER.test(message) ? message : `\u2066${message}\u2069`;
  if (isObject(message)) return mapValues(message, leftToRight);
  const isolate = (value: unknown): unknown => (typeof value === "string" ? bidiIsolate(value) : value);
  return (values: Group) => leftToRight((message as (values: Group) => string)(mapValues(values, isolate)));
}

function mapValues(group: Group, change: (value: unknown) => unknown): Group {
  return Object.fromEntries(Object.entries(group).map(([key, value]) => [key, change(value)]));
}

function merge(base: unknown, own: unknown): unknown {
  // A text that leaves out its placeholders is still called with them.
  if (typeof base === "function" && typeof own === "string") return () => own;
  if (!isObject(base) || !isObject(own)) return own;
  return { ...base, ...Object.fromEntries(Object.keys(own).map((key) => [key, merge(base[key], own[key])])) };
}

/** `allowed` are the placeholders that the message at `path` may use. */
function mistakeIn(path: string, message: unknown, allowed: string[]): string | undefined {
  if (typeof message === "string" || !allowed.includes("count")) return mistakeInText(path, message, allowed);
  if (!isObject(message)) return `${path} must be a text, or an object of plural forms.`;
  const unknown = Object.keys(message).find((form) => !PLURAL_CATEGORIES.some((known) => known === form));
  if (unknown !== undefined)
    return `${path} has the unknown form ${unknown}. It takes ${PLURAL_CATEGORIES.join(", ")}.`;
  if (!("other" in message)) return `${path} needs the form other.`;
  return Object.entries(message)
    .map(([form, text]) => mistakeInText(`${path}.${form}`, text, allowed))
    .find(Boolean);
}

function mistakeInText(path: string, text: unknown, allowed: string[]): string | undefined {
  if (typeof text !== "string") return `${path} must be a text.`;
  if (text.trim() === "") return `${path} is blank.`;
  const unknown = placeholdersOf(text).find((name) => !allowed.includes(name));
  const takes = allowed.map((name) => `{${name}}`).join(", ") || "none";
  return unknown && `${path} has the unknown placeholder {${unknown}}. It takes ${takes}.`;
}

export function placeholdersOf(message: unknown): string[] {
  const text = isObject(message) ? Object.values(message).join(" ") : String(message);
  return [...new Set(Array.from(text.matchAll(PLACEHOLDER), ([, name]) => name as string))];
}
