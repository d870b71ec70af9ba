// Reads a tool's arguments as agents send them.

import * as z from "zod";
import { isObject } from "../../contract/is-object.js";
import { validate } from "../../platform/input/validate.js";
import type { Tool } from "./tools.js";

type Fields = Record<string, unknown>;

/** Gives a function that splits a call's arguments into the tool's own, validated, and the body for its route. */
export function argumentReader(tool: Tool): (given: Fields) => { own: Fields; body: Fields } {
  const passedOn = { ...tool.body, ...tool.unadvertised };
  const unread = Object.fromEntries(Object.keys(passedOn).map((name) => [name, z.unknown().optional()]));
  // An unknown field is refused here, as the route would list its own fields and not the tool's.
  const schema = z.strictObject({ ...tool.own, ...unread });
  return (given) => {
    const fields = Object.entries(validate(schema, given, "body"));
    const own = Object.fromEntries(fields.filter(([name]) => name in tool.own));
    const body = Object.fromEntries(fields.filter(([name]) => name in passedOn));
    return { own, body: fieldsAsMeant(passedOn, body) };
  };
}

/** Models often quote a list, an object or a boolean. Whatever else is wrong is left for the route to name. */
function asMeant(schema: z.core.$ZodType | undefined, value: unknown): unknown {
  if (schema instanceof z.ZodOptional) return asMeant(schema.unwrap(), value);
  if (schema instanceof z.ZodBoolean) return typeof value === "string" ? unquoted(value.toLowerCase()) : value;
  if (schema instanceof z.ZodArray) {
    const list = unquoted(value);
    return Array.isArray(list) ? list.map((item) => asMeant(schema.element, item)) : value;
  }
  if (schema instanceof z.ZodObject) {
    const fields = unquoted(value);
    return isObject(fields) ? fieldsAsMeant(schema.shape, fields) : value;
  }
  if (schema instanceof z.ZodDiscriminatedUnion) {
    const fields = unquoted(value);
    if (typeof fields === "string") return { [schema.def.discriminator]: fields };
    const shape = Object.assign({}, ...(schema.options as z.ZodObject[]).map((option) => option.shape));
    return isObject(fields) ? fieldsAsMeant(shape, fields) : value;
  }
  return value;
}

function fieldsAsMeant(shape: z.ZodRawShape, fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, asMeant(shape[name], value)]));
}

function unquoted(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
