// Turns messages, which are data, into what the code calls: a text, or a function of its named placeholders.

import type { PluralForms } from "./plural-forms.js";

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never;

type Fill<Names extends string> = (values: Record<Names, string | number>) => string;

/** English's texts give the types, so the compiler checks the placeholders of every call. */
export type Compiled<Source> = Source extends string
  ? [Placeholders<Source>] extends [never]
    ? string
    : Fill<Placeholders<Source>>
  : Source extends { other: infer Text }
    ? Fill<Placeholders<Text> | "count">
    : { [Key in keyof Source]: Compiled<Source[Key]> };

/** The same keys in another language. Whatever has a `{count}` may have plural forms. */
export type Translation<Source> = Source extends string
  ? "count" extends Placeholders<Source>
    ? string | PluralForms
    : string
  : Source extends { other: string }
    ? string | PluralForms
    : { [Key in keyof Source]: Translation<Source[Key]> };

export interface Formats {
  /** A valid language tag. */
  locale: string;
  direction: "ltr" | "rtl";
  formatNumber(number: number): string;
  formatList(items: string[]): string;
}

export const PLACEHOLDER = /\{(\w+)\}/g;

const RIGHT_TO_LEFT_LANGUAGE = /^(ar|ckb|dv|fa|he|ps|ur|yi)\b/;
const RIGHT_TO_LEFT = /[\u0590-\u08FF\u200F\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;

/** Keeps a right-to-left name from reordering the text around it. Other names get no marks, which a terminal may show. */
export function bidiIsolate(name: string): string {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/** `Source` is the type of the English messages that these stand for. */
export function compile<Source>(messages: object, locale: string): Compiled<Source> & Formats {
  const direction = RIGHT_TO_LEFT_LANGUAGE.test(locale) ? "rtl" : "ltr";
  // Made at first use, so that a Worker's start does not pay for every language.
  let plurals: Intl.PluralRules | undefined;
  const formatNumber = (number: number): string => number.toLocaleString(locale);
  const show = (value: string | number = ""): string => {
    if (typeof value === "number") return formatNumber(value);
    // A Latin name must not turn an Arabic sentence round, as it would at its start.
    return direction === "rtl" && !RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value;
  };
  // English keeps its plain commas, as its other styles add "&" or a comma before "and".
  const formatList = (items: string[]): string =>
    new Intl.ListFormat(locale, { style: /^en\b/.test(locale) ? "narrow" : "long" }).format(items.map(show));
  const fill =
    (forms: PluralForms): Fill<string> =>
    (values) => {
      plurals ??= new Intl.PluralRules(locale);
      const text = forms[plurals.select(Number(values.count))] ?? forms.other;
      return text.replace(PLACEHOLDER, (_, name) => show(values[name]));
    };
  const convert = (message: string | object): unknown => {
    if (typeof message === "string") return message.match(PLACEHOLDER) ? fill({ other: message }) : message;
    if ("other" in message) return fill(message as PluralForms);
    return Object.fromEntries(Object.entries(message).map(([key, inner]) => [key, convert(inner)]));
  };
  return { ...(convert(messages) as Compiled<Source> & object), locale, direction, formatNumber, formatList };
}
