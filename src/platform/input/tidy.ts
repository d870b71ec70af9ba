// Rewrites input as people send it into the form its schema declares: null for an optional field, any letter
// case in an enum, a number in a string. What it cannot mend it leaves for validation, but of input that is sure
// to be refused it leaves little more than a problem can name, as a fault costs far more to report than to read.
import * as z from "zod";
import { CardName } from "../../contract/basics.js";
import { LIMITS } from "../../contract/limits.js";
import { invalid } from "../refusal.js";

interface Pass {
  /** In a query string a boolean has no other spelling. */
  allText: boolean;
  faults: number;
}

type Tidier = (value: unknown, pass: Pass) => unknown;

const tidiers = new WeakMap<z.core.$ZodType, Tidier>();
const BOOLEANS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));

export function tidy(schema: z.core.$ZodType, value: unknown, allText: boolean): unknown {
  return tidierOf(schema)(value, { allText, faults: 0 });
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function tidierOf(schema: z.core.$ZodType): Tidier {
  let tidier = tidiers.get(schema);
  if (!tidier) {
    tidier = makeTidier(schema);
    tidiers.set(schema, tidier);
  }
  return tidier;
}

function makeTidier(schema: z.core.$ZodType): Tidier {
  if (schema instanceof z.ZodOptional) return tidierOf(schema.unwrap());
  if (schema instanceof z.ZodArray) return listTidier(schema);
  if (schema instanceof z.ZodObject) return objectTidier(schema);
  if (schema instanceof z.ZodDiscriminatedUnion) return unionTidier(schema.options as z.ZodObject[]);
  if (schema instanceof z.ZodRecord) return tidyPairs;
  if (schema === CardName) return wordTidier(CardName.options, (word) => word.replace(/^[t0]/, "10"));
  if (schema instanceof z.ZodEnum) return wordTidier(schema.options);
  if (schema instanceof z.ZodLiteral) return wordTidier([...schema.values]);
  if (schema instanceof z.ZodNumber)
    return (value) => (typeof value === "string" && /^[+-]?\d+$/.test(wordOf(value)) ? Number(value) : value);
  if (schema instanceof z.ZodBoolean)
    return (value, { allText }) => (allText ? (BOOLEANS.get(wordOf(value)) ?? value) : value);
  return (value) => value;
}

function wordOf(value: unknown): string {
  const word = typeof value === "string" ? value.trim() : "";
  return word.length > LIMITS.quotedLength ? "" : word.toLowerCase();
}

function wordTidier(options: readonly unknown[], respell = (word: string): string => word): Tidier {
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

function listTidier({ element }: z.ZodArray): Tidier {
  const [tidyItem, longest] = [tidierOf(element), longestListOf(element)];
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
function objectTidier({ shape, def }: z.ZodObject, siblings: string[] = []): Tidier {
  const fields = new Map(
    Object.entries(shape).map(([name, field]) => [
      name,
      { mend: tidierOf(field), optional: field instanceof z.ZodOptional },
    ]),
  );
  const strict = def.catchall !== undefined;
  return (value, pass) => {
    if (!isObject(value)) return value;
    refuseProto(value);
    const tidied: Record<string, unknown> = {};
    for (const name in value) {
      const field = fields.get(name);
      if (!field) {
        if (value[name] === null && siblings.includes(name)) continue;
        if (strict && pass.faults++ <= LIMITS.errorsPerProblem) tidied[name] = null;
      } else if (value[name] !== null || !field.optional) tidied[name] = field.mend(value[name], pass);
    }
    return tidied;
  };
}

function unionTidier(options: z.ZodObject[]): Tidier {
  const names = options.flatMap(({ shape }) => Object.keys(shape));
  const byType = new Map(options.map((option) => [option.shape.type.value as string, objectTidier(option, names)]));
  return (value, pass) =>
    isObject(value)
      ? ((byType.get(value.type as string) ?? byType.get(wordOf(value.type)))?.(value, pass) ?? value)
      : value;
}

/** Every record in a request is metadata. */
function tidyPairs(value: unknown, pass: Pass): unknown {
  if (!isObject(value)) return value;
  refuseProto(value);
  const names = Object.keys(value).slice(0, LIMITS.metadataPairs + 1);
  pass.faults += names.filter((name) => typeof value[name] !== "string").length;
  return Object.fromEntries(names.map((name) => [name, value[name]]));
}

/** Validation would drop this one name without a word. */
function refuseProto(value: object): void {
  if (!Object.hasOwn(value, "__proto__")) return;
  throw invalid([{ pointer: "", detail: "No field may be named __proto__. Rename it." }]);
}
