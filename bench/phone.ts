// A first game on a slow phone, in this checkout and in those that BENCH_AGAINST names.

import { once } from "node:events";
import { createServer, type Server as HttpServer, request } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { basename } from "node:path";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { brotliCompressSync, constants } from "node:zlib";
import { type Browser, chromium } from "playwright-core";
import { compareRounds } from "./cpu.js";
import { printTable } from "./figures.js";
import { RAM, type Server, startOurs } from "./servers.js";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 25);
const CPU_SLOWDOWN = 4;
/** Milliseconds, and bytes a second. */
const NETWORK = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
/** A quick level, as suits a network that compresses on the fly. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };

const STEPS = { answers: "A start screen that answers", firstCard: "The table's first card" };

/** Milliseconds from the request for embed.js. */
type Times = Record<keyof typeof STEPS, number>;

/**
 * The visitor, who taps the main button as soon as it is painted. It runs in the page, so that no message to the browser
 * is timed. It is text because the loader of this file adds calls of its own to a function.
 */
const VISITOR = `window.visit = (async () => {
  const painted = async (selector) => {
    while (performance.now() < 30_000) {
      await new Promise(requestAnimationFrame);
      const found = document.querySelector("trash-game")?.shadowRoot?.querySelector(selector);
      if (found) return new Promise((resolve) => setTimeout(resolve, 0, found));
    }
    throw new Error("The element never showed " + selector);
  };
  let asked;
  const send = fetch;
  window.fetch = (url, init) => {
    if (init?.method === "POST" && String(url).endsWith("/v1/games")) asked ??= performance.now();
    return send(url, init);
  };
  (await painted(".ways > .primary")).click();
  await painted(".spot .card");
  const dealt = performance.now();
  const tag = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("/embed.js")).startTime;
  return { answers: asked - tag, firstCard: dealt - tag };
})()`;

export async function comparePhone(): Promise<void> {
  const others = process.env.BENCH_AGAINST?.split(",") ?? [];
  if (others.length === 0) return console.log("Name a built checkout in BENCH_AGAINST to compare with.");
  const servers = await Promise.all([".", ...others].map((checkout) => startOurs({ within: RAM, checkout })));
  const edges = await Promise.all(servers.map(({ url }) => startEdge(url)));
  const blogs = await Promise.all(edges.map(({ url }) => startBlog(url)));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

  const runs = blogs.map(({ url }) => ({ url, visits: [] as Times[] }));
  // One round warms the servers and the browser.
  for (const { url } of runs) await firstGame(browser, url);
  const order = [...runs];
  for (let round = 0; round < ROUNDS; round++) {
    // The order changes, so that none always goes first.
    order.push(order.shift() as (typeof runs)[number]);
    for (const { url, visits } of order) visits.push(await firstGame(browser, url));
  }
  await browser.close();
  await Promise.all([...blogs, ...edges, ...servers].map((server) => server.stop()));

  const rows = Object.entries(STEPS).flatMap(([step, label]) => {
    const [ours = [], ...theirs] = runs.map(({ visits }) => visits.map((times) => times[step as keyof Times]));
    return others.map((other, index) => [label, basename(other), ...compareRounds(ours, theirs[index] as number[])]);
  });
  printTable(
    `A first game on a slow phone, in Chromium ${browser.version()}`,
    ["From the tag to", "Against", "Ours, ms", "Theirs, ms", "Ratio", "Lowest", "Highest"],
    rows,
  );
}

/** A new context has nothing cached or stored. */
async function firstGame(browser: Browser, blog: string): Promise<Times> {
  const context = await browser.newContext(PHONE);
  const page = await context.newPage();
  // This starts the site's process, which is no part of the element's time.
  await page.goto(`${blog}/empty`);
  const devtools = await context.newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", NETWORK);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await page.addInitScript(VISITOR);
  await page.goto(blog, { waitUntil: "commit" });
  const times = await page.evaluate<Times>("window.visit");
  await context.close();
  return times;
}

/** Someone else's site, with the README's two lines. */
function startBlog(api: string): Promise<Server> {
  const snippet = `<script type="module" src="${api}/embed.js"></script>\n<trash-game></trash-game>`;
  const blog = createServer(({ url }, response) => {
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<!doctype html><html lang="en"><title>A blog</title><link rel="icon" href="data:,">
      <meta name="viewport" content="width=device-width"><h1>A blog</h1>${url === "/" ? snippet : ""}`);
  });
  return listen(blog);
}

/** Stands in for Cloudflare's network, which compresses scripts. The local server does not, on loopback. */
function startEdge(origin: string): Promise<Server> {
  const { hostname, port } = new URL(origin);
  const edge = createServer((asked, response) => {
    const { method, url: path, headers } = asked;
    // No connection is kept, as the runtime may close an idle one just as it is used again.
    const onward = request({ hostname, port, method, path, headers, agent: false }, async (reply) => {
      const { "content-length": _length, ...kept } = reply.headers;
      const body = await buffer(reply);
      const isScript = kept["content-type"]?.includes("javascript") && !kept["content-encoding"];
      response.writeHead(reply.statusCode as number, isScript ? { ...kept, "content-encoding": "br" } : kept);
      response.end(isScript ? brotliCompressSync(body, BROTLI) : body);
    });
    asked.pipe(onward).on("error", () => response.destroy());
  });
  edge.on("upgrade", ({ method, url, headers }, socket) => {
    const onward = connect({ host: hostname, port: Number(port), noDelay: true });
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`${method} ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(socket, onward, socket, () => {});
  });
  return listen(edge);
}

async function listen(server: HttpServer): Promise<Server> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop: async () => void server.close() };
}
