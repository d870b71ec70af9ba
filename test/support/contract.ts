import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

export const PUBLISHED = JSON.parse(readFileSync(new URL("../../openapi/openapi.json", import.meta.url), "utf8"));

const named = (name) => `#/components/schemas/${name}`;
const KNOWN_PART = { [named("AnyEvent")]: named("GameEvent"), [named("AnyServerMessage")]: named("ServerMessage") };

/** What a release itself sends: a document without the room that it leaves for later ones. */
export function withClosedSets(document) {
  return JSON.parse(JSON.stringify(document), (name, value) => {
    if (name === "$ref") return KNOWN_PART[value] ?? value;
    if (name === "legalMoves" && value.items) return { ...value, items: { $ref: named("LegalMove") } };
    if (!value?.description?.startsWith?.("An open set: later releases add values")) return value;
    const known = value.anyOf.slice(0, -1);
    return known.length > 1 ? { anyOf: known } : known[0];
  });
}

export const CONTRACT = withClosedSets(PUBLISHED);

function operationsOf(contract) {
  return Object.entries(contract.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
}

export const OPERATIONS = operationsOf(CONTRACT).map((operation) => ({
  ...operation,
  pattern: new RegExp(`^${operation.path.replace(/\{\w+\}/g, "[^/]+")}/?$`),
}));

// The published schemas leave replies open for growth. Here they are closed, so that an unlisted field fails.
const closed = JSON.parse(JSON.stringify(CONTRACT.components.schemas), (name, value) => {
  if (name === "mapping" || /^(Any|Unknown)/.test(name)) return undefined;
  return value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value;
});
const ajv = addFormats(new Ajv({ strict: false, discriminator: true }));
ajv.addSchema({ components: { schemas: closed } }, "contract");

export function checkSchema(name, value) {
  const validate = ajv.getSchema(`contract#/components/schemas/${name.split("/").at(-1)}`);
  if (validate(value)) return;
  throw new Error(`Not a ${name}: ${ajv.errorsText(validate.errors)} in ${JSON.stringify(value).slice(0, 500)}`);
}

export function checkAgainstContract(method, path, { status, headers, body, text }) {
  const fail = (why) => {
    throw new Error(`${method} ${path.slice(0, 200)} answered ${status} ${text.slice(0, 300)}: ${why}`);
  };
  if (headers.get("access-control-allow-origin") !== "*") fail("it has no CORS header");
  if (status >= 400 && Buffer.byteLength(text) > 4096) fail("a problem is over 4 KiB");
  const { pathname } = new URL(path, "http://api");
  const operation = OPERATIONS.find((one) => one.method === method && one.pattern.test(pathname));
  if (!operation) {
    if (status >= 400 && method !== "HEAD") checkSchema("Problem", body);
    return;
  }
  const response = operation.responses[status] ?? fail("the contract has no such status");
  if (!response.content) {
    if (text !== "") fail("the contract gives it no body");
    return;
  }
  const [type, charset] = headers.get("content-type").split("; ");
  if (type.endsWith("json") && charset !== "charset=utf-8") fail("it names no charset");
  const media = response.content[type] ?? fail("the contract has no such media type");
  if (media.schema.$ref) checkSchema(media.schema.$ref, body);
  if (status >= 400 && !media.examples[body.code]) fail("the contract does not list this code");
  if (status === 500) fail("the server failed");
}

/** Each example of a request or a reply once, with the name of its schema. */
export function examplesBySchema() {
  const parts = OPERATIONS.flatMap(({ requestBody, responses }) => [requestBody, ...Object.values(responses)]);
  const media = parts.flatMap((part) => Object.values(part?.content ?? {})).filter(({ schema }) => schema.$ref);
  const all = media.flatMap(({ schema, example, examples = { only: { value: example } } }) =>
    Object.entries(examples).map(([name, { value = CONTRACT.components.examples[name].value }]) =>
      JSON.stringify([schema.$ref.split("/").at(-1), value]),
    ),
  );
  return [...new Set(all)].map((pair) => JSON.parse(pair));
}
