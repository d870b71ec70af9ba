import { CarryOver } from "../reference/carry-over.js";
import { curlCommand, type DescribedOperation } from "../reference/curl.js";
import { curlPlugin } from "../reference/curl-plugin.js";

declare const SwaggerUIBundle: (options: Record<string, unknown>) => {
  specActions: { changeParam(operation: string[], name: string, place: "path", value: string): void };
};

interface Request {
  url: string;
  method?: string;
  headers: Record<string, string>;
}

const contract = await (await fetch("openapi.json")).json();
const paths: Record<string, Record<string, DescribedOperation>> = contract.paths;
const baseUrl = new URL(contract.servers[0].url, location.href).href.replace(/\/$/, "");
const carried = new CarryOver();

/** Whatever the visitor has given under "Authorize" comes first. */
function addToken(request: Request): Request {
  const { pathname } = new URL(request.url, location.href);
  if (!carried.gameId || !pathname.includes(carried.gameId)) return request;
  const path = Object.keys(paths).find((one) => new RegExp(`${one.replace(/\{\w+\}/g, "[^/]+")}$`).test(pathname));
  const token = carried.tokenFor(paths[path ?? ""]?.[request.method?.toLowerCase() ?? ""] ?? {});
  const isAuthorised = Object.keys(request.headers).some((name) => /^(authorization|x-api-key)$/i.test(name));
  if (token && !isAuthorised) request.headers.Authorization = `Bearer ${token}`;
  return request;
}

function fillIn<Response extends { ok: boolean; body?: object }>(response: Response): Response {
  if (!response.ok || !response.body) return response;
  const before = [carried.gameId, carried.webhookId];
  carried.note(response.body);
  for (const [index, [name, value]] of Object.entries({ id: carried.gameId, webhookId: carried.webhookId }).entries()) {
    if (!value || value === before[index]) continue;
    for (const [path, methods] of Object.entries(paths).filter(([path]) => path.includes(`{${name}}`)))
      for (const method in methods) reference.specActions.changeParam([path, method], name, "path", value);
  }
  const hint = document.getElementById("hint") as HTMLElement;
  if (carried.gameId) hint.textContent = `Requests now carry the id and tokens of game ${carried.gameId}.`;
  return response;
}

function commandFor(path: string, method: string): string | undefined {
  const operation = paths[path]?.[method];
  return operation && curlCommand(baseUrl, method, path, operation);
}

const reference = SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  plugins: [curlPlugin(commandFor)],
  requestInterceptor: addToken,
  responseInterceptor: fillIn,
  // The default would send this host's address to an outside validator.
  validatorUrl: null,
  // The highlighter writes inline styles, which the Content-Security-Policy forbids.
  syntaxHighlight: false,
});
