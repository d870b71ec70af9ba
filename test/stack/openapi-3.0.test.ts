import { readFileSync } from "node:fs";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { describe, expect, it } from "vitest";
import { flattenUnion } from "../../scripts/openapi/flatten-union.js";
import { CONTRACT, examplesBySchema, OPERATIONS } from "../support/contract.js";
import { startServer } from "../support/server.js";

const TEXT = readFileSync(new URL("../../openapi/openapi-3.0.json", import.meta.url), "utf8");
const DOCUMENT = JSON.parse(TEXT);
const { schemas } = DOCUMENT.components;

it("is served as it is committed, with the prefix of its deployment", async () => {
  const server = await startServer({ PUBLIC_URL: "https://example.com/trash" });
  const { body } = await server.call("GET", "/openapi-3.0.json");
  expect(body).toEqual({ ...DOCUMENT, servers: [{ ...DOCUMENT.servers[0], url: "/trash" }] });
});

it("has every operation, with its parameters and statuses", () => {
  const outline = ({ operationId, security, parameters = [], responses }) => [
    operationId,
    security,
    parameters.map(({ name }) => name),
    Object.keys(responses),
  ];
  expect(Object.values(DOCUMENT.paths).flatMap(Object.values).map(outline)).toEqual(OPERATIONS.map(outline));
});

it("has no union, closed enum or keyword of 3.1", () => {
  expect(TEXT.match(/"(anyOf|oneOf|allOf|enum|const|propertyNames)":|"type": (\[|"null")/g)).toBeNull();
});

it("lists the known values of an enum", () => {
  const known = ({ "x-extensible-enum": values }) => values;
  expect(known(schemas.Problem.properties.code)).toEqual(CONTRACT.components.schemas.ErrorCode.enum);
  expect(known(schemas.GameEvent.properties.type)).toEqual(
    Object.keys(CONTRACT.components.schemas.GameEvent.discriminator.mapping),
  );
});

it("gives a time in milliseconds 64 bits", () => {
  expect(schemas.UserBackup.properties.blocksChangedAt).toMatchObject({ type: "integer", format: "int64" });
});

it("has a field of the right type for everything in the examples", () => {
  const closed = JSON.parse(JSON.stringify(schemas), (_name, value) =>
    value?.type === "object" && value.properties ? { ...value, additionalProperties: false } : value,
  );
  const ajv = addFormats(new Ajv({ strict: false, code: { optimize: false } }));
  ajv.addSchema({ components: { schemas: closed } }, "3.0");
  const faults = examplesBySchema().filter(([name, value]) => !ajv.validate(`3.0#/components/schemas/${name}`, value));
  expect(faults).toEqual([]);
});

describe("a union as one object", () => {
  const kind = (name, properties) => ({
    type: "object",
    properties: { type: { const: name }, ...properties },
    required: ["type", ...Object.keys(properties)],
  });
  const upTo = (maximum) => ({ type: "integer", maximum });

  it("requires only what every kind has, and takes what any kind takes", () => {
    const oneOf = [kind("a", { seat: upTo(3), slot: upTo(10) }), kind("b", { seat: upTo(11) })];
    expect(flattenUnion({ oneOf }, {})).toEqual({
      type: "object",
      properties: {
        type: { type: "string", enum: ["a", "b"] },
        seat: { type: "integer" },
        slot: { ...upTo(10), description: "In `a`." },
      },
      required: ["type", "seat"],
    });
  });

  it("is refused if two kinds give one name two types", () => {
    const oneOf = [kind("a", { seat: upTo(3) }), kind("b", { seat: { type: "string" } })];
    expect(() => flattenUnion({ oneOf }, {})).toThrow("`seat` is integer and string");
  });
});
