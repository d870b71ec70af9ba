import { expect, it } from "vitest";
import { CONTRACT, checkSchema, OPERATIONS, PUBLISHED } from "../support/contract.js";
import { useServer } from "../support/server.js";

const server = useServer();

it("is served as it is committed", async () => {
  expect((await server.call("GET", "/openapi.json")).body).toEqual(PUBLISHED);
});

it.each(OPERATIONS)("gives $operationId a description, security, failures and examples that fit", (operation) => {
  expect(operation.description.length).toBeGreaterThan(20);
  expect(operation.security).toBeInstanceOf(Array);
  expect(Object.keys(operation.responses)).toEqual(expect.arrayContaining(["422", "429", "500"]));
  const media = [operation.requestBody, ...Object.values(operation.responses)].flatMap((part) =>
    Object.values(part?.content ?? {}),
  );
  for (const { schema, example, examples } of media) {
    const values = examples
      ? Object.entries(examples).map(([name, { value }]) => value ?? CONTRACT.components.examples[name].value)
      : [example];
    for (const value of values) {
      expect(value).toBeDefined();
      if (schema.$ref) checkSchema(schema.$ref, value);
    }
  }
});

it.each(["Move", "LegalMove", "GameEvent", "ClientMessage", "ServerMessage"])("names each kind of %s", (name) => {
  const { oneOf, discriminator } = CONTRACT.components.schemas[name];
  expect(Object.values(discriminator.mapping)).toEqual(oneOf.map(({ $ref }) => $ref));
});
