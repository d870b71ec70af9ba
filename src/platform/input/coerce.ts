// Rewrites input as people send it into the form its schema declares: null for an optional field, any letter
// case in an enum, a tag for its language, a number in a string. Anything else is left for validation. Input that is
// sure to be refused is cut short first, because reporting each fault costs far more than reading it.
import * as z from "zod";
import { CardName, Language, UserId } from "../../contract/basics.js";
import { isObject } from "../../contract/is-object.js";
import { LIMITS } from "../../contract/limits.js";
import { InviteEntry, Invitee } from "../../contract/requests.js";
import { findLanguage } from "../../words/language.js";
import { validationError } from "../api-error.js";

interface Pass {
  /** In a query string a boolean has no other spelling. */
  allText: boolean;
  faults: number;
}

type Coercer = (value: unknown, pass: Pass) => unknown;

const coercers = new WeakMap<z.core.$ZodType, Coercer>();
const BOOLEANS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));

export function coerce(schema: z.core.$ZodType, value: unknown, allText: boolean): unknown {
  return coercerOf(schema)(value, { allText, faults: 0 });
}

function coercerOf(schema: z.core.$ZodType): Coercer {
  let tidier = coercers.get(schema);
  if (!tidier) {
    tidier = makeCoercer(schema);
    coercers.set(schema, tidier);
  }
  return tidier;
}

function makeCoercer(schema: z.core.$ZodType): Coercer {
  if (schema instanceof z.ZodOptional) return coercerOf(schema.unwrap());
  if (schema instanceof z.ZodArray) return arrayCoercer(schema);
  if (schema instanceof z.ZodObject) return objectCoercer(schema);
  if (schema instanceof z.ZodDiscriminatedUnion) return unionCoercer(schema.options as z.ZodObject[]);
  if (schema instanceof z.ZodRecord) return coerceMetadata;
  if (isUserIdSchema(schema)) return (value) => (Number.isSafeInteger(value) ? String(value) : value);
  if (schema === InviteEntry) return (value, pass) => coercerOf(isObject(value) ? Invitee : UserId)(value, pass);
  if (schema === CardName) return enumCoercer(CardName.options, (word) => word.replace(/^[t0]/, "10"));
  if (schema === Language) return enumCoercer(Language.options, (tag) => findLanguage(tag) ?? tag);
  if (schema instanceof z.ZodEnum) return enumCoercer(schema.options);
  if (schema instanceof z.ZodLiteral) return enumCoercer([...schema.values]);
  if (schema instanceof z.ZodNumber)
    return (value) => (typeof value === "string" && /^[+-]?\d+$/.test(wordOf(value)) ? Number(value) : value);
  if (schema instanceof z.ZodBoolean)
    return (value, { allText }) => (allText ? (BOOLEANS.get(wordOf(value)) ?? value) : value);
  return (value) => value;
}

/** `describe` gives a copy of a schema, which shares its definition. */
function isUserIdSchema(schema: z.core.$ZodType): boolean {
  return schema._zod.def === UserId._zod.def;
}

function wordOf(value: unknown): string {
  const word = typeof value === "string" ? value.trim() : "";
  return word.length > LIMITS.quotedLength ? "" : word.toLowerCase();
}

function enumCoercer(options: readonly unknown[], respell = (word: string): string => word): Coercer {
  const exact = new Set(options);
  const byWord = new Map(options.map((option) => [String(option).toLowerCase(), option]));
  return (value, pass) => {
    if (exact.has(value)) return value;
    const meant = byWord.get(respell(wordOf(value)));
    if (meant === undefined) pass.faults++;
    return meant ?? value;
  };
}

/** No list of objects or of texts may be longer than a table has seats. */
function longestListOf(element: z.core.$ZodType): number {
  if (element instanceof z.ZodEnum) return Number.POSITIVE_INFINITY;
  return element instanceof z.ZodArray ? LIMITS.stackedDeals : LIMITS.maxSeats;
}

function arrayCoercer({ element }: z.ZodArray): Coercer {
  const [tidyItem, longest] = [coercerOf(element), longestListOf(element)];
  return (value, pass) => {
    if (!Array.isArray(value)) return value;
    const items: unknown[] = [];
    for (const item of value) {
      if (items.length > longest || (items.length > 0 && pass.faults > LIMITS.errorsPerProblem)) break;
      items.push(tidyItem(item, pass));
    }
    return items;
  };
}

/** `siblings` are the fields of a union's other variants, which generated clients send as null. */
function objectCoercer({ shape, def }: z.ZodObject, siblings: string[] = []): Coercer {
  const fields = new Map(
    Object.entries(shape).map(([name, field]) => [
      name,
      { mend: coercerOf(field), optional: field instanceof z.ZodOptional },
    ]),
  );
  const strict = def.catchall !== undefined;
  return (value, pass) => {
    if (!isObject(value)) return value;
    refuseProto(value);
    const coerced: Record<string, unknown> = {};
    for (const name in value) {
      const field = fields.get(name);
      if (!field) {
        if (value[name] === null && siblings.includes(name)) continue;
        if (strict && pass.faults++ <= LIMITS.errorsPerProblem) coerced[name] = null;
      } else if (value[name] !== null || !field.optional) coerced[name] = field.mend(value[name], pass);
    }
    return coerced;
  };
}

function unionCoercer(options: z.ZodObject[]): Coercer {
  const names = options.flatMap(({ shape }) => Object.keys(shape));
  const byType = new Map(options.map((option) => [option.shape.type.value as string, objectCoercer(option, names)]));
  return (value, pass) =>
    isObject(value)
      ? ((byType.get(value.type as string) ?? byType.get(wordOf(value.type)))?.(value, pass) ?? value)
      : value;
}

/** Every record in a request is metadata. */
function coerceMetadata(value: unknown, pass: Pass): unknown {
  if (!isObject(value)) return value;
  refuseProto(value);
  const names = Object.keys(value).slice(0, LIMITS.metadataPairs + 1);
  pass.faults += names.filter((name) => typeof value[name] !== "string").length;
  return Object.fromEntries(names.map((name) => [name, value[name]]));
}

/** Zod would silently drop this field. */
function refuseProto(value: object): void {
  if (!Object.hasOwn(value, "__proto__")) return;
  throw validationError([{ pointer: "", detail: "No field may be named __proto__. Rename it." }]);
}
