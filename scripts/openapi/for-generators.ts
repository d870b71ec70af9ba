// The schemas say what this release sends. A generated client must also outlive it, and send back what it was given.

import { type Document, ref, type Schema } from "./json-schema.js";

/** Each union that may gain members, with the name of its open form and of the member that takes the rest. */
const OPEN_UNIONS = {
  GameEvent: ["AnyEvent", "UnknownEvent", { seq: { type: "integer" }, at: { type: "string", format: "date-time" } }],
  ServerMessage: ["AnyServerMessage", "UnknownMessage", {}],
} as const;

/** The path in `components.schemas` of each enum in a reply that may gain values. */
const OPEN_ENUMS = [
  "Problem.properties.code",
  "Delivery.properties.type",
  "FeedEvent.properties.type",
  "AppList.properties.apps.items.properties.feedEvents.items",
  "Webhook.properties.events.items",
  "AddedWebhook.properties.events.items",
  "Webhook.properties.text",
  "AddedWebhook.properties.text",
  "GameFinishedEvent.properties.reason",
  "ChatMessage.properties.reaction",
];

export function forGenerators(document: Document): Document {
  const swaps = new Map([
    ["LegalMove", "Move"],
    ...Object.entries(OPEN_UNIONS).map(([name, [open]]) => [name, open] as const),
  ]);
  const opened: Document = JSON.parse(JSON.stringify(document), (key, value) => {
    const swap = key === "$ref" && swaps.get(value.split("/").at(-1));
    return swap ? ref(swap).$ref : value;
  });
  const { schemas } = opened.components;

  for (const [name, [open, unknown, fields]] of Object.entries(OPEN_UNIONS)) {
    const properties = { type: { type: "string" }, ...fields };
    schemas[open] = { description: "An open set: later releases add kinds.", anyOf: [ref(name), ref(unknown)] };
    // As a child of a discriminated schema it gets a `type` of its own in TypeScript, so narrowing goes on working.
    schemas[`${unknown}Fields`] = {
      type: "object",
      properties,
      required: Object.keys(properties),
      discriminator: { propertyName: "type" },
    };
    // Without its own `type`, quicktype merges it with its parent and writes Go that does not compile.
    schemas[unknown] = {
      description: "A kind from a later release. Pass over it.",
      type: "object",
      allOf: [ref(`${unknown}Fields`)],
    };
  }

  for (const path of OPEN_ENUMS) {
    const parts = path.split(".");
    const field = parts.pop() as string;
    const owner = parts.reduce((part: Schema, name) => part[name] as Schema, schemas);
    const known = owner[field] as Schema;
    const description = "An open set: later releases add values.";
    owner[field] = { description, anyOf: [...(known.anyOf ?? [known]), { type: "string" }] };
  }
  return opened;
}
