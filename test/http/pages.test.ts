import { Miniflare } from "miniflare";
import { expect, it, onTestFinished } from "vitest";
import { unstable_getMiniflareWorkerOptions } from "wrangler";
import { outcome } from "../support/api.js";
import { ROOT } from "../support/process.js";
import { startCommand, startServer, useServer } from "../support/server.js";

const server = useServer();
const get = (path, options) => server.call("GET", path, options);

it.each([
  ["/", "'none'"],
  ["/developers", "'none'"],
  ["/docs", "'none'"],
  ["/console", "'none'"],
  [`/embed/${"a".repeat(32)}`, "*"],
])("serves %s under a strict policy, to be framed by %s", async (path, ancestors) => {
  const { status, headers } = await get(path);
  const policy = headers.get("content-security-policy");
  expect(status).toBe(200);
  expect(headers.get("content-type")).toBe("text/html; charset=utf-8");
  expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(policy).not.toContain("unsafe");
  expect(policy.split("frame-ancestors ")[1]).toBe(ancestors);
  expect((await get(path, { headers: { "if-none-match": headers.get("etag") } })).status).toBe(304);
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

it("unfurls an invitation with who invites and to what, as text, and anew when that changes", async () => {
  const game = await server.create({ players: [{ name: '"><b>&amp;' }], rules: { rowsToWin: 3 } });
  const before = await get(`/embed/${game.id}`);
  expect(before.text).toContain('"og:title" content="&quot;&gt;&lt;b&gt;&amp;amp; invites you to a game of Trash"');
  expect(before.text).toContain('"og:description" content="Players: 2. Rows to win: 3.');
  const image = await fetch(/"og:image" content="([^"]*)/.exec(before.text)[1]);
  expect(image.headers.get("content-type")).toBe("image/png");
  expect((await get(`/embed/${game.id}?lang=cs`)).text).toContain("vás zve");
  await game.join("Bo");
  const after = await get(`/embed/${game.id}`, { headers: { "if-none-match": before.headers.get("etag") } });
  expect(after.text).toMatch(/"og:title" content="Trash: .*, Bo"/);
});

it("gives its outside address, whether or not a proxy takes the path off", async () => {
  const behind = await startCommand({ PUBLIC_URL: "https://example.com/games/trash/" });
  expect(behind.process.stdout).not.toContain("key");
  for (const prefix of ["", "/games/trash"]) {
    const { headers, body } = await behind.call("POST", `${prefix}/v1/games`);
    expect(headers.get("location")).toBe(`/games/trash/v1/games/${body.game.id}`);
    const link = `https://example.com/games/trash/embed/${body.game.id}`;
    expect((await behind.call("GET", `${prefix}/oembed?url=${link}`)).body.html).toContain(`src="${link}"`);
  }
});

it.each(["example.com", "https://example.com/?a", "https://a:b@example.com"])("refuses PUBLIC_URL=%s", async (url) => {
  await expect(startServer({ PUBLIC_URL: url })).rejects.toThrow("PUBLIC_URL must be");
});

it("lets scripts and styles skip the Worker on Cloudflare's router, and no page", async () => {
  const { workerOptions } = unstable_getMiniflareWorkerOptions(`${ROOT}/wrangler.toml`);
  const script = 'export default { fetch: () => new Response("The Worker ran.") }';
  const router = new Miniflare({ assets: workerOptions.assets, modules: true, script, cf: false });
  onTestFinished(() => router.dispose());
  const ask = async (path) => fetch(new URL(path, await router.ready));
  for (const path of ["/embed.js", "/client.js", "/assets/frame.js", "/assets/frame.css", "/assets/icon.svg"]) {
    const [free, ours] = [await ask(path), await get(path)];
    expect(await free.text()).toBe(ours.text);
    for (const name of ["access-control-allow-origin", "x-content-type-options", "referrer-policy"])
      expect(free.headers.get(name)).toBe(ours.headers.get(name));
  }
  for (const path of ["/", "/index.html", "/embed.html", "/console.html", "/embed/a", "/openapi.json", "/v1/health"])
    expect(await (await ask(path)).text()).toBe("The Worker ran.");
});
