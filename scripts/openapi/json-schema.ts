/** The keywords that the steps in this folder read. Any other passes through. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  nullable?: boolean;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  [keyword: string]: unknown;
}

export type Schemas = Record<string, Schema>;

export interface Document {
  info: { description: string };
  components: { schemas: Schemas };
  paths: unknown;
  webhooks: unknown;
}

export const ref = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });

export const nameOf = ($ref: string): string => $ref.slice($ref.lastIndexOf("/") + 1);

export function resolve(schema: Schema, schemas: Schemas): Schema {
  const found = schema.$ref ? schemas[nameOf(schema.$ref)] : schema;
  if (!found) throw new Error(`There is no ${schema.$ref}.`);
  return found;
}

export const isNull = ({ type }: Schema): boolean => type === "null";
