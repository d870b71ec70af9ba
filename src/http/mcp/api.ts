import type { ReplyTo, Route } from "../../contract/operations/index.js";
import { splitRoute } from "../../contract/route.js";
import type { ErrorCode, Problem } from "../../contract/types.js";

/** How the tools reach the deployment that serves them. */
export interface Deployment {
  baseUrl: string;
  /** Where it is mounted in someone else's Worker. */
  prefix: string;
  /** Whether it has an app, without which no user token is read. */
  hasUsers: boolean;
  /** The game that a code was given to, even if the code has ended. No route tells this, so no answer may. */
  gameOfCode(code: string): Promise<string | null>;
  fetchRoute(request: Request): Response | Promise<Response>;
}

interface RouteRequest {
  /** The game's id, or a join code. */
  id?: string;
  seat?: number;
  query?: Record<string, number>;
  body?: unknown;
  token?: string;
  idempotencyKey?: string;
}

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

export function isRefusal(error: unknown, code: ErrorCode): error is Refusal {
  return error instanceof Refusal && error.problem.code === code;
}

/** They say who is calling, and from where. */
const FORWARDED = ["authorization", "x-api-key", "origin", "cf-connecting-ip"];

/** Calls our routes as the sender of an MCP request. */
export class Api {
  constructor(
    private readonly mcpRequest: Request,
    private readonly deployment: Deployment,
  ) {}

  get baseUrl(): string {
    return this.deployment.baseUrl;
  }

  get hasUsers(): boolean {
    return this.deployment.hasUsers;
  }

  gameOfCode(code: string): Promise<string | null> {
    return this.deployment.gameOfCode(code);
  }

  /** The token that the MCP client sends with every request, if it has one. */
  get headerToken(): string | undefined {
    return /^bearer\s+(\S+)$/i.exec(this.mcpRequest.headers.get("authorization") ?? "")?.[1];
  }

  /** The reply's body, or null for a 204. It throws a `Refusal` for a problem. */
  async call<Given extends Route>(route: Given, request: RouteRequest): Promise<ReplyTo<Given>> {
    const { id = "", seat, query = {}, body, token, idempotencyKey } = request;
    const { method, path } = splitRoute(route);
    const filled = path.replace("{seat}", String(seat)).replace(/\{\w+\}/, encodeURIComponent(id));
    const url = new URL(this.deployment.prefix + filled, this.mcpRequest.url);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
    const headers = new Headers([...this.mcpRequest.headers].filter(([name]) => FORWARDED.includes(name)));
    if (token) headers.set("authorization", `Bearer ${token}`);
    if (idempotencyKey) headers.set("idempotency-key", idempotencyKey);

    const { signal } = this.mcpRequest;
    const response = await this.deployment.fetchRoute(
      new Request(url, { method, headers, body: JSON.stringify(body), signal }),
    );
    if (!response.ok) throw new Refusal(await response.json());
    return response.status === 204 ? (null as ReplyTo<Given>) : response.json();
  }
}
