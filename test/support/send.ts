import { Agent, request } from "undici";

/** workerd drops a connection after five idle seconds. On a busy machine, the usual four here would race with that. */
const dispatcher = new Agent({ keepAliveTimeout: 500 });

/** As much of `fetch` as the API tests use, for a fraction of its CPU. */
export async function send(url, { headers, ...init }) {
  // `fetch` sends this type with a string body, so clients do.
  const type = typeof init.body === "string" && { "content-type": "text/plain;charset=UTF-8" };
  const reply = await request(url, { ...init, headers: { ...type, ...headers }, dispatcher });
  return { status: reply.statusCode, headers: new Headers(reply.headers), text: () => reply.body.text() };
}
