import * as z from "zod";
import { CardName } from "../../contract/basics.js";

/**
 * Rewrites input as people send it into the form its schema declares: null for an optional field,
 * any letter case in an enum, a number in a string. What it cannot mend it leaves for validation.
 * `allText` is for query strings, where a boolean has no other spelling.
 */
export function tidy(schema: z.core.$ZodType, value: unknown, allText: boolean): unknown {
  if (schema instanceof z.ZodOptional) return tidy(schema.unwrap(), value, allText);
  if (typeof value === "string") return tidyText(schema, value, allText);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item) => tidy(schema.element, item, allText));
  }
  if (!isObject(value)) return value;
  if (schema instanceof z.ZodObject) return tidyObject(schema, value, allText);
  if (schema instanceof z.ZodDiscriminatedUnion) {
    const options = schema.options as z.ZodObject[];
    const chosen = options.find(({ shape }) => tidy(shape.type, value.type, allText) === shape.type.value);
    return chosen ? tidyObject(chosen, value, allText) : value;
  }
  return value;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function tidyObject({ shape }: z.ZodObject, value: Record<string, unknown>, allText: boolean): unknown {
  const entries = Object.entries(value).flatMap(([name, given]) => {
    if (!Object.hasOwn(shape, name)) return [[name, given]];
    const field = shape[name];
    return given === null && field instanceof z.ZodOptional ? [] : [[name, tidy(field, given, allText)]];
  });
  return Object.fromEntries(entries);
}

function tidyText(schema: z.core.$ZodType, value: string, allText: boolean): unknown {
  const word = value.trim().toLowerCase();
  if (schema === CardName) return word.toUpperCase().replace(/^[T0]/, "10");
  if (schema instanceof z.ZodEnum) return sameWord(schema.options, word) ?? value;
  if (schema instanceof z.ZodLiteral) return sameWord([...schema.values], word) ?? value;
  if (schema instanceof z.ZodNumber && /^[+-]?\d+$/.test(word)) return Number(word);
  if (schema instanceof z.ZodBoolean && allText) {
    if (word === "true" || word === "1") return true;
    if (word === "false" || word === "0") return false;
  }
  return value;
}

function sameWord(options: unknown[], word: string): unknown {
  return options.find((option) => String(option).toLowerCase() === word);
}
