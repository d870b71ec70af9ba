import { CONTRACT } from "./contract.js";

const TEXTS = ["a", "Ana", "žluťoučký", "🃏", "7", "my-site", "<b>", "' OR 1=1 --"];
const JUNK = [
  null,
  true,
  -1,
  0,
  1.5,
  13,
  1e308,
  2 ** 53,
  "",
  " ",
  "1e3",
  "\0",
  "\ud800",
  "x".repeat(3000),
  [],
  {},
  [[]],
  [null],
];

/** Each nearly fills a body, with what is costly to normalise, match, walk or report. */
export const BULK = [
  `a${"\u0301".repeat(15_000)}${"\u0316".repeat(15_000)}`,
  `${" ".repeat(60_000)}a`,
  "9".repeat(60_000),
  Array(30_000).fill(1),
  Array(20_000).fill({}),
  Array(100).fill(Array(300).fill(1)),
  { ["n".repeat(60_000)]: 1 },
  Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`n${index}`, 1])),
];
const ODD_NAMES = ["extra", "constructor", "toString", "__proto__", "", "type"];

/** A value that fits a schema of the contract. `known` gives the value for a field of that name. */
export function fromSchema(schema, random, known) {
  const again = (inner) => fromSchema(inner, random, known);
  const some = (least) => Array.from({ length: least + random.int(3) });
  if (schema.$ref) return again(CONTRACT.components.schemas[schema.$ref.split("/").at(-1)]);
  if (schema.oneOf ?? schema.anyOf) return again(random.pick(schema.oneOf ?? schema.anyOf));
  if (schema.enum) return random.pick(schema.enum);
  if ("const" in schema) return schema.const;
  if (schema.type === "boolean") return random.oneIn(2);
  if (schema.type === "string") return random.pick(TEXTS);
  if (schema.type === "array") return some(schema.minItems ?? 0).map(() => again(schema.items));
  if (schema.type !== "object") {
    const { minimum = 0, maximum = 20 } = schema;
    return random.pick([minimum, maximum, minimum + random.int(Math.min(maximum - minimum, 20) + 1)]);
  }
  if (!schema.properties) return Object.fromEntries(some(0).map(() => [random.pick(TEXTS), random.pick(TEXTS)]));
  const fields = Object.entries(schema.properties).filter(
    ([name]) => schema.required?.includes(name) || random.oneIn(3),
  );
  return Object.fromEntries(fields.map(([name, field]) => [name, known[name] ?? again(field)]));
}

/** The value with one part swapped for junk, taken out, or added. */
export function damage(value, random, junk = JUNK) {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (entries.length === 0 || random.oneIn(8)) return random.pick(junk);
  const index = random.int(entries.length);
  if (random.oneIn(6)) entries.splice(index, 1);
  else if (random.oneIn(5)) entries.push([random.pick(ODD_NAMES), random.pick(junk)]);
  else entries[index][1] = damage(entries[index][1], random, junk);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** JSON that is sometimes cut short. No byte is altered, so no URL turns into another that could be registered. */
export function damagedJson(value, random) {
  const text = JSON.stringify(random.oneIn(2) ? damage(value, random) : value);
  return random.oneIn(12) ? text.slice(0, random.int(text.length)) : text;
}
