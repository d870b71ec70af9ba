import { isNull, resolve, type Schema, type Schemas } from "./json-schema.js";

/** What a generator makes of a schema, apart from whether it may be null. */
function typeOf(schema: Schema, schemas: Schemas): string {
  const member = schema.anyOf?.find((one) => !isNull(one));
  if (member) return typeOf(member, schemas);
  const { type, items, properties = {} } = resolve(schema, schemas);
  if (items) return `${typeOf(items, schemas)}[]`;
  if (type === "object") return schema.$ref ?? `{${Object.keys(properties)}}`;
  return String([type].flat().filter((one) => one !== "null"));
}

/** One field that takes what each kind puts under this name. */
function mergeField(name: string, fields: Schema[], schemas: Schemas): Schema {
  const types = new Set(fields.map((field) => typeOf(field, schemas)));
  // A generated client would throw on the second type, even in a kind that it does not know.
  if (types.size > 1) throw new Error(`\`${name}\` is ${[...types].join(" and ")} in one union. Use another name.`);
  const [first = {}] = fields;
  const spellings = new Set(fields.map(({ description: _, ...rest }) => JSON.stringify(rest)));
  const [type = ""] = types;
  const isScalar = ["string", "integer", "number", "boolean"].includes(type);
  const merged = spellings.size > 1 && isScalar ? { type } : first;
  const isExplainedAlike = fields.every(({ description }) => description === first.description);
  return { ...merged, description: isExplainedAlike ? first.description : undefined };
}

/** A union that is told apart by `type`, as one object with the fields of every kind. */
export function flattenUnion({ oneOf = [], description }: Schema, schemas: Schemas): Schema {
  const members = oneOf.map((member) => resolve(member, schemas));
  const kindOf = (member: Schema): string => String(member.properties?.type?.const);
  const properties: Schemas = { type: { type: "string", enum: members.map(kindOf) } };
  const names = [...new Set(members.flatMap((member) => Object.keys(member.properties ?? {})))];

  for (const name of names.filter((one) => one !== "type")) {
    const owners = members.filter((member) => member.properties?.[name]);
    const fields = owners.map((owner) => owner.properties?.[name] ?? {});
    const field = mergeField(name, fields, schemas);
    const where = owners.length < members.length && `In ${owners.map((owner) => `\`${kindOf(owner)}\``).join(", ")}.`;
    properties[name] = { ...field, description: [field.description, where].filter(Boolean).join(" ") || undefined };
  }
  const required = names.filter((name) => members.every((member) => member.required?.includes(name)));
  const isClosed = members.every((member) => member.additionalProperties === false);
  return { type: "object", description, properties, required, ...(isClosed && { additionalProperties: false }) };
}
