import * as z from "zod";
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponseObject,
} from "zod-openapi";
import { version } from "../../package.json";
import { LIMITS } from "../../src/contract/limits.js";
import type { OperationId } from "../../src/contract/operations/index.js";
import { OPERATION_IDS, OPERATIONS, TAGS } from "../../src/contract/operations/index.js";
import type { Operation, Role, Success } from "../../src/contract/operations/operation.js";
import { namesGame } from "../../src/contract/operations/operation.js";
import { splitRoute } from "../../src/contract/route.js";
import { ClientMessage } from "../../src/contract/socket.js";
import { Deletion, Delivery, Reminder, TestDelivery } from "../../src/contract/webhooks.js";
import { DELIVERY, exampleOf, examplesOf, GAME_ID, PATH_EXAMPLES } from "./examples.js";
import { failuresOf, PROBLEM_EXAMPLES } from "./failures.js";
import type { Document } from "./json-schema.js";

const DESCRIPTION = `An event-sourced API for the card game Trash (Garbage).

**To play:** create a game, and keep a seat's token. Wait for that seat with \`GET …/turn?wait=60\`, send one of
\`turn.legalMoves\` to \`POST …/moves\`, and go on until \`status\` is \`finished\`.

**Access.** Whoever knows a game's id may watch it and take an open seat, unless it is private. A seat token moves for one seat; the host
token manages the game. In an app's games, a user token does what that user's seat token does, and the app's key
what the host's does. A wrong token is a 401 even where none is needed.

**Errors** are RFC 9457 problems with a stable \`code\`. A refused request changes nothing.

**Input** may have any \`Content-Type\`, null for an optional field, any letter case in an enum, and a whole number
as a string. An unknown field or query parameter is a 422.

**Growth.** Fields, event types and error codes may be added. None is renamed or removed. A set that may grow
is an \`anyOf\` of what is known and a catch-all, so that a generated client reads the rest without throwing.

**Generating a client** in a language without union types, such as C#? Use \`openapi-3.0.json\`, beside this document.`;

const REPLY_HEADERS = {
  Location: "The game's path.",
  ETag: "The game's version and a digest of this document. Send it back as it came.",
  "Content-Disposition": "Names the file.",
  "Idempotent-Replayed": "`true` when this is the first reply again.",
};

type Security = Record<string, string[]>;

const SCHEMES: Record<Role, string[]> = {
  anyone: ["", "seatToken", "hostToken", "userToken", "apiKey"],
  opener: ["", "apiKey", "userToken"],
  seat: ["seatToken", "userToken"],
  host: ["hostToken", "apiKey", "userToken"],
  invited: ["userToken", "seatToken"],
  rematcher: ["seatToken", "userToken"],
  seeker: ["seatToken", "userToken"],
  self: ["userToken"],
  user: ["userToken"],
  app: ["apiKey"],
  admin: ["apiKey"],
};

function securityOf({ access, target, route }: Operation): Security[] {
  // Away from a game, a key or a user token only says whose lobby or guest it is.
  const elsewhere = route.includes("{") ? SCHEMES.opener : [];
  const names = access.includes("anyone") && target !== "game" ? elsewhere : access.flatMap((role) => SCHEMES[role]);
  return [...new Set(names)].map((name) => (name ? { [name]: [] } : {}));
}

function keyHeader(kind: Operation["key"]): z.ZodRawShape {
  if (!kind) return {};
  const password = kind === "password";
  const description = `The same key and request give the first successful reply again and change nothing.${
    password ? " Here the key alone fetches a token again, so keep it secret. A UUID is best." : ""
  }`;
  const key = z.string().min(password ? LIMITS.passwordKeyLength : 1);
  return { "Idempotency-Key": key.max(LIMITS.keyLength).optional().describe(description) };
}

function successOf(success: Success, id: OperationId): ZodOpenApiResponseObject {
  const { description, schema, mediaType = "application/json", headers = [] } = success;
  const names = [...headers, ...(OPERATIONS[id].key ? (["Idempotent-Replayed"] as const) : [])];
  const described = names.map((name) => [name, { description: REPLY_HEADERS[name], schema: { type: "string" } }]);
  return {
    description,
    headers: names.length > 0 ? Object.fromEntries(described) : undefined,
    content: schema && { [mediaType]: { schema, example: exampleOf(schema, id) } },
  };
}

function operationOf(operationId: OperationId): ZodOpenApiOperationObject {
  const operation = OPERATIONS[operationId];
  const { summary, description, path, query, body, headers, replies } = operation;
  const id = namesGame(operation) && {
    id: z.string().meta({ description: "The game's id.", example: GAME_ID }),
  };
  const named = Object.entries(path?.shape ?? {}).map(([name, field]) => [
    name,
    field.meta({ param: { example: PATH_EXAMPLES[name] } }),
  ]);
  return {
    operationId,
    tags: Object.keys(TAGS).filter((tag) => TAGS[tag]?.operations[operationId]),
    summary,
    description,
    security: securityOf(operation),
    requestParams: {
      path: z.object({ ...id, ...Object.fromEntries(named) }),
      ...(query && { query }),
      header: z.object({ ...headers, ...keyHeader(operation.key) }),
    },
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: { "application/json": { schema: body, ...examplesOf(body) } },
    },
    responses: {
      ...Object.fromEntries(
        Object.entries(replies).map(([status, success]) => [status, successOf(success, operationId)]),
      ),
      ...failuresOf(operation),
    },
  };
}

const delivery: ZodOpenApiOperationObject = {
  operationId: "receiveDelivery",
  tags: ["Webhooks"],
  summary: "A notification",
  description:
    "Sent at least once and in order for each webhook, with one id and one body across retries. " +
    "Retries come after about 1 s, 5 s, 30 s, 2 min, 10 min and 1 h, then every 6 h, and not before `Retry-After`. " +
    "Three days of failure disable the webhook.",
  security: [],
  requestParams: {
    header: z.object({
      "webhook-id": z.string().describe("The same on every try, so a repeat can be ignored."),
      "webhook-timestamp": z.string().describe("Seconds since 1970, at this try."),
      "webhook-signature": z
        .string()
        .describe(
          "`v1,` and the base64 HMAC-SHA-256 of `<id>.<timestamp>.<body>`. With several secrets, one for each, separated by spaces.",
        ),
    }),
  },
  requestBody: { required: true, content: { "application/json": { schema: Delivery, example: DELIVERY } } },
  responses: {
    "2XX": { description: "Delivered, if it comes within 15 seconds. Redirects are not followed." },
    410: { description: "Disables the webhook." },
  },
};

const deletion: ZodOpenApiOperationObject = {
  ...delivery,
  operationId: "receiveDeletion",
  summary: "A deletion",
  description:
    "Sent to an app's webhook that asks for `game.deleted`. It is signed and retried as any notification is.",
  requestBody: { required: true, content: { "application/json": { schema: Deletion, example: exampleOf(Deletion) } } },
};

const reminder: ZodOpenApiOperationObject = {
  ...delivery,
  operationId: "receiveReminder",
  summary: "A reminder",
  description:
    "In a game with `timer.remindBefore`, it goes where its turn's `turn.started` goes. It is retried only while that turn is open.",
  requestBody: { required: true, content: { "application/json": { schema: Reminder, example: exampleOf(Reminder) } } },
};

const test: ZodOpenApiOperationObject = {
  ...delivery,
  operationId: "receiveTest",
  summary: "A test",
  description: "Sent to an app's webhook on request. It is signed as any notification is, and never retried.",
  requestBody: {
    required: true,
    content: { "application/json": { schema: TestDelivery, example: exampleOf(TestDelivery) } },
  },
  responses: { "2XX": { description: "The test has passed." } },
};

/** Just what this release sends and takes. Both published documents are made from it. */
export function exactDocument(): Document {
  const paths: ZodOpenApiPathsObject = {};
  for (const id of OPERATION_IDS) {
    const { path, method } = splitRoute(OPERATIONS[id].route);
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(id) };
  }
  const bearer = { type: "http", scheme: "bearer" } as const;
  const document = createDocument(
    {
      openapi: "3.1.0",
      info: { title: "Trash API", version, description: DESCRIPTION, license: { name: "MIT", identifier: "MIT" } },
      servers: [{ url: "/", description: "The host that serves this document." }],
      tags: Object.entries(TAGS).map(([name, { description }]) => ({ name, description })),
      paths,
      webhooks: {
        delivery: { post: delivery },
        deletion: { post: deletion },
        reminder: { post: reminder },
        test: { post: test },
      },
      components: {
        schemas: { ClientMessage },
        examples: PROBLEM_EXAMPLES,
        securitySchemes: {
          seatToken: { ...bearer, description: "Moves for one seat. It starts `seat<number>_`." },
          hostToken: { ...bearer, description: "Manages the game and makes no moves. It starts `host_`." },
          apiKey: {
            type: "apiKey",
            in: "header",
            name: "X-API-Key",
            description: "An app's key, the admin key, or one of `API_KEYS`.",
          },
          userToken: { ...bearer, bearerFormat: "JWT", description: "One user of one app, in all their games." },
        },
      },
    },
    {
      override: ({ jsonSchema, zodSchema }) => {
        // Replies may gain fields, so only what a client sends is closed.
        if (zodSchema instanceof z.ZodObject && !zodSchema.def.catchall) delete jsonSchema.additionalProperties;
        // Both are noise to a reader, and the second makes generators reach for big integers.
        if (jsonSchema.format?.startsWith("date")) delete jsonSchema.pattern;
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      },
    },
  );
  return document as unknown as Document;
}
