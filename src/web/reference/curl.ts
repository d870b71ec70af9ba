import type { Operation } from "./carry-over.js";

interface Media {
  example?: unknown;
  examples?: Record<string, { value: unknown }>;
}

export interface DescribedOperation extends Operation {
  parameters?: { in: string; name: string; required?: boolean }[];
  requestBody?: { content: Record<string, Media> };
  responses: Record<string, { content?: Record<string, Media> }>;
}

const CREDENTIALS: Record<string, string> = {
  seatToken: "Authorization: Bearer $SEAT_TOKEN",
  hostToken: "Authorization: Bearer $HOST_TOKEN",
  userToken: "Authorization: Bearer $USER_TOKEN",
  apiKey: "X-API-Key: $API_KEY",
};

/** The key is the sample in RFC 6455. Any other would do. */
const WEBSOCKET_HANDSHAKE = [
  "Connection: Upgrade",
  "Upgrade: websocket",
  "Sec-WebSocket-Version: 13",
  "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==",
];

/** One word in a POSIX shell, in which nothing is expanded. */
const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

const variableFor = (name: string): string =>
  name === "id" ? "$GAME_ID" : `$${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;

/** Only our own paths go in double quotes. The address comes from the deployment, and may hold a `$`. */
function urlOf(baseUrl: string, path: string): string {
  if (!path.includes("{")) return quote(baseUrl + path);
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => variableFor(name));
  return /^[\w.:/-]+$/.test(baseUrl) ? `"${baseUrl}${filled}"` : `${quote(baseUrl)}"${filled}"`;
}

/** The first way to authenticate, unless the operation needs none. */
function credentialOptions({ security = [] }: Operation): string[] {
  const schemes = security.map((way) => Object.keys(way)[0]);
  const header = schemes.includes(undefined) ? undefined : CREDENTIALS[schemes[0] ?? ""];
  return header ? [`-H "${header}"`] : [];
}

function queryOptions({ parameters = [] }: DescribedOperation): string[] {
  return parameters
    .filter((parameter) => parameter.in === "query" && parameter.required)
    .map(({ name }) => `--get --data-urlencode "${name}=${variableFor(name)}"`);
}

function bodyOptions({ requestBody }: DescribedOperation): string[] {
  const media = requestBody?.content["application/json"];
  if (!media) return [];
  const example = media.example ?? Object.values(media.examples ?? {})[0]?.value;
  return ["-H 'Content-Type: application/json'", `-d ${quote(JSON.stringify(example))}`];
}

function streamOptions({ responses }: DescribedOperation): string[] {
  if (responses[200]?.content?.["text/event-stream"]) return ["--no-buffer"];
  if (!responses[101]) return [];
  return ["--http1.1 --no-buffer --output -", ...WEBSOCKET_HANDSHAKE.map((header) => `-H ${quote(header)}`)];
}

/** An operation as a command with its first example. Ids and credentials are shell variables, so it holds no secret. */
export function curlCommand(baseUrl: string, method: string, path: string, operation: DescribedOperation): string {
  const verb = method === "get" ? "" : `-X ${method.toUpperCase()} `;
  const options = [credentialOptions, queryOptions, bodyOptions, streamOptions].flatMap((some) => some(operation));
  return [`curl ${verb}${urlOf(baseUrl, path)}`, ...options].join(" \\\n  ");
}
