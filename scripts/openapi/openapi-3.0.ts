// The same API as OpenAPI 3.0, for languages that have no union types. Generators for those take the first member of a
// `oneOf`, make an empty class of an `anyOf`, and throw on an enum value that they do not know. So none of these is left.
import { flattenUnion } from "./flatten-union.js";
import { type Document, isNull, nameOf, ref, resolve, type Schema, type Schemas } from "./json-schema.js";

const GROWTH = `**Growth.** Fields, event types and error codes may be added. None is renamed or removed.

**This document** is for generating clients in languages without union types. A move, an event or a socket message is
one object with the fields of every kind, and its \`type\` says which are set. An enum is a string whose known values
are in \`x-extensible-enum\`. The exact schemas, with examples, are in \`openapi.json\`.`;

const LICENSE = { name: "MIT", url: "https://opensource.org/license/mit" };

const capitalise = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function withoutEnum({ enum: values, const: only, ...schema }: Schema): Schema {
  const known = values ?? (only === undefined ? undefined : [only]);
  if (!known) return schema;
  const list = `Known values: ${known.map((value) => `\`${value}\``).join(", ")}.`;
  return { ...schema, description: [schema.description, list].filter(Boolean).join(" "), "x-extensible-enum": known };
}

/** Converts schemas, and collects the named ones that they use. */
class Converter {
  readonly converted: Schemas = {};
  private readonly nullable = new Set<string>();

  constructor(private readonly source: Schemas) {}

  /** An object without a name of its own gets `name`, or a generator would number it: `Data2`, `Data3`. */
  convert(schema: Schema, name: string): Schema {
    const { $ref, anyOf, ...rest } = schema;
    if ($ref) return this.convertReference(schema);
    if (anyOf) return this.convertAlternatives(anyOf, rest, name);
    if (Array.isArray(rest.type)) {
      const { type, ...others } = rest;
      return this.convert({ anyOf: (type as string[]).map((one) => ({ type: one })), ...others }, name);
    }
    if (rest.properties) {
      if (name in this.source || name in this.converted) throw new Error(`Two schemas are named ${name}.`);
      return this.define(name, rest);
    }
    const { propertyNames: _, items, additionalProperties: values, ...plain } = rest;
    return {
      ...withoutEnum(plain),
      items: items && this.convert(items, `${name}Item`),
      additionalProperties: typeof values === "object" ? this.convert(values, `${name}Value`) : values,
    };
  }

  /** In 3.0 nothing may stand beside a `$ref`, so an object that is null somewhere is nullable itself. */
  schemas(): Schemas {
    const marked = Object.entries(this.converted).map(([name, schema]) => [
      name,
      this.nullable.has(name) ? { ...schema, nullable: true } : schema,
    ]);
    return Object.fromEntries(marked);
  }

  private convertReference({ $ref = "", ...beside }: Schema): Schema {
    // Every legal move is a move, and one type lets a client send it back.
    const name = nameOf($ref) === "LegalMove" ? "Move" : nameOf($ref);
    const target = resolve(ref(name), this.source);
    if (target.type !== "object") return this.convert({ ...target, ...beside }, name);
    if (name in this.converted) return ref(name);
    return this.define(name, target.oneOf ? flattenUnion(target, this.source) : target);
  }

  /** What is left of several forms is the fullest: an invitee as an object, and a message's id as a string. */
  private convertAlternatives(anyOf: Schema[], beside: Schema, name: string): Schema {
    const forms = anyOf.filter((form) => !isNull(form));
    const schema = this.convert({ ...(forms.find((form) => form.$ref) ?? forms[0]), ...beside }, name);
    if (forms.length === anyOf.length) return schema;
    if (!schema.$ref) return { ...schema, nullable: true };
    this.nullable.add(nameOf(schema.$ref));
    return schema;
  }

  private define(name: string, object: Schema): Schema {
    const properties: Schemas = {};
    this.converted[name] = { ...object, properties };
    for (const [key, field] of Object.entries(object.properties ?? {})) {
      const schema = this.convert(field, name + capitalise(key));
      // A time in milliseconds does not fit the 32 bits that generators give an integer.
      if (schema.type === "integer" && key.endsWith("At")) schema.format = "int64";
      // Or C# would send 0 and false for what was left unset. The server takes null as absent.
      const isOptional = !object.required?.includes(key) && schema.type !== undefined;
      properties[key] = isOptional ? { ...schema, nullable: true } : schema;
    }
    return ref(name);
  }
}

export function asOpenApi30({ info, components, paths, webhooks, ...document }: Document): object {
  const converter = new Converter(components.schemas);
  const convertAll = (part: unknown): unknown =>
    JSON.parse(JSON.stringify(part), (key, value) => {
      if (key === "example" || key === "examples") return undefined;
      return value?.schema ? { ...value, schema: converter.convert(value.schema, "Inline") } : value;
    });
  const operations = { paths: convertAll(paths), "x-webhooks": convertAll(webhooks) };
  converter.convert(ref("ClientMessage"), "ClientMessage");
  return {
    ...document,
    openapi: "3.0.3",
    info: { ...info, description: info.description.replace(/\*\*Growth.*/s, GROWTH), license: LICENSE },
    ...operations,
    components: { ...components, examples: undefined, schemas: converter.schemas() },
  };
}
