import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { outcome } from "../support/api.js";
import { useServer } from "../support/server.js";

const server = useServer();
const get = (path, options) => server.call("GET", path, options);

it.each([
  ["/", "'none'"],
  ["/docs", "'none'"],
  ["/console", "'none'"],
  [`/embed/${"a".repeat(32)}`, "*"],
])("serves %s under a strict policy, to be framed by %s", async (path, ancestors) => {
  const { status, headers } = await get(path);
  const policy = headers.get("content-security-policy");
  expect([status, headers.get("content-type")]).toEqual([200, "text/html; charset=utf-8"]);
  expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(policy).not.toContain("unsafe");
  expect(policy.split("frame-ancestors ")[1]).toBe(ancestors);
  expect((await get(path, { headers: { "if-none-match": headers.get("etag") } })).status).toBe(304);
});

it("keeps embed.js within 56 KiB gzipped", async () => {
  const { text } = await get("/embed.js");
  expect(text).toContain("trash-game");
  expect(gzipSync(text).length).toBeLessThanOrEqual(56 * 1024);
});

it.each(["/assets/missing.js", "/assets/..%2F..%2Fworker.js", "/worker.js"])("has nothing at %s", async (path) => {
  expect(outcome(await get(path))).toBe("404 route_not_found");
});

it("leads an oEmbed consumer from a game's page to a frame without a token", async () => {
  const game = await server.duel();
  const address = `${server.url}/embed/${game.id}`;
  const [, discovery] = /href="([^"]*oembed[^"]*)"/.exec((await get(`/embed/${game.id}`)).text);
  const found = await get(`${discovery.replace(server.url, "")}&maxwidth=400`);
  expect(found.body).toMatchObject({ width: 400, html: expect.stringContaining(`src="${address}"`) });

  const ask = (url, more = "") => get(`/oembed?url=${encodeURIComponent(url)}${more}`);
  expect((await ask(`${address}#token=${game.tokens[0]}`)).text).not.toContain("token");
  expect(outcome(await ask(`${server.url}/embed/${"0".repeat(32)}`))).toBe("404 game_not_found");
  expect(outcome(await ask(address, "&format=xml"))).toBe("501 not_implemented");
});
