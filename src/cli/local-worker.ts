// Runs inside workerd, around the Worker, and does the part of Cloudflare's network: it knows each caller's address,
// counts rates and compresses files. It shares the Worker's isolate, as a Worker in front would double a request's CPU.

import { MemoryRateLimiter, type Rate } from "../platform/memory-rate-limiter.js";

/** What the command tells this file, in the binding `LOCAL_OPTIONS`. */
export interface LocalOptions {
  /** By the name of each limiter's binding. */
  rates: Record<string, Rate>;
  /** A proxy sets `CF-Connecting-IP`. Without one, a caller could put any address there. */
  behindProxy: boolean;
  compressFiles: boolean;
}

interface Worker<Env> {
  fetch(request: Request, env: Env, context: unknown): Response | Promise<Response>;
}

export function forLocalServer(worker: Worker<object>): Worker<{ LOCAL_OPTIONS: LocalOptions }> {
  let bindings: object | undefined;
  return {
    fetch(request, env, context) {
      const { rates, behindProxy, compressFiles } = env.LOCAL_OPTIONS;
      bindings ??= { ...env, ...limitersFor(rates) };
      const LOCAL_CALLER = (): string =>
        (behindProxy && request.headers.get("cf-connecting-ip")) || peerAddress(request);
      const response = worker.fetch(request, { ...bindings, LOCAL_CALLER }, context);
      return compressFiles ? Promise.resolve(response).then((ready) => compressIfFile(request, ready)) : response;
    },
  };
}

function limitersFor(rates: LocalOptions["rates"]): Record<string, MemoryRateLimiter> {
  return Object.fromEntries(Object.entries(rates).map(([name, rate]) => [name, new MemoryRateLimiter(rate)]));
}

/** workerd gives the other end of the connection as `192.0.2.1:50000` or `[2001:db8::1]:50000`. */
function peerAddress(request: Request): string {
  const { clientIp } = (request as Request & { cf: { clientIp: string } }).cf;
  return clientIp.startsWith("[")
    ? clientIp.slice(1, clientIp.indexOf("]"))
    : clientIp.slice(0, clientIp.lastIndexOf(":"));
}

/** Only pages, scripts and styles may be cached publicly. workerd encodes a body as its header says. */
function compressIfFile(request: Request, response: Response): Response {
  if (response.status !== 200 || !response.headers.get("cache-control")?.startsWith("public")) return response;
  const file = new Response(response.body, response);
  file.headers.append("vary", "accept-encoding");
  const acceptsGzip = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i.test(request.headers.get("accept-encoding") ?? "");
  if (acceptsGzip) file.headers.set("content-encoding", "gzip");
  return file;
}
