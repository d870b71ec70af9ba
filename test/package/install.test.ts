// These install from the package registry, so they are not part of `npm test`.
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Miniflare } from "miniflare";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { unstable_getMiniflareWorkerOptions } from "wrangler";
import { blocks } from "../support/docs.js";
import { launch, ROOT, run, tempFolder } from "../support/process.js";
import { EXPECTED_MINIFLARE, portFreed } from "../support/server.js";

// npm hands its own settings to a script, which must not reach an install that stands for a user's.
const env = Object.fromEntries(
  Object.entries({ ...process.env, WRANGLER_SEND_METRICS: "false" }).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/i.test(name),
  ),
);

async function succeed(cwd, command, ...args) {
  const { code, stdout, stderr } = await run(command, args, { cwd, env });
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** A repository of the working tree's own files, with nothing installed or built. */
async function freshClone() {
  const clone = tempFolder();
  const files = await succeed(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0"))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  await succeed(clone, "git", "init", "-q");
  await succeed(clone, "git", "add", "-A");
  await succeed(clone, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Copy");
  return clone;
}

async function install(...args) {
  const project = tempFolder();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  await succeed(project, "npm", "install", "--no-audit", "--no-fund", ...args);
  return project;
}

async function serveAndPlay(cwd, command, args, example) {
  const server = launch(command, [...args, "--port", "0"], { cwd, env });
  const [url] = await server.printed(/(?<=is at )\S+(?=\n)/);
  expect((await server.printed(/(?<=Miniflare )\d+/))[0]).toBe(EXPECTED_MINIFLARE);
  expect(await succeed(cwd, process.execPath, example, url)).toContain("wins");
  for (const path of ["/", "/docs", "/embed.js", "/assets/swagger-ui-bundle.js"]) {
    expect((await fetch(url + path)).status).toBe(200);
  }
  // To npm alone, as a process manager would send it.
  process.kill(server.pid, "SIGTERM");
  await portFreed(url);
  await server.closed;
}

const TYPED_USE = `
import { type Game, TrashClient } from "trash-api/client";
import "trash-api/element";
import { createGame } from "trash-api/engine";

export function place(onTurn: (seat: number) => void): void {
  const table = document.createElement("trash-game");
  table.addEventListener("trash-turn", ({ detail }) => onTurn(detail.seat));
  // @ts-expect-error There is no such theme.
  table.theme = "plaid";
  table.messages = { events: { wins: "{name} did it" }, rowsToGo: { one: "1 left", other: "{count} left" } };
  // @ts-expect-error There is no such key.
  table.messages = { stok: "Deck" };
}

const decision = createGame({ players: [{ bot: "normal" }, { bot: "easy" }] }, "seed", 0);
const status: Game["status"] | null = decision.ok ? decision.state.table.status : null;
console.log(status);
// @ts-expect-error There is no such move.
export const wrong = () => new TrashClient("http://api").game("id").playMove({ type: "shuffle" });
`;

async function checkExports(project) {
  writeFileSync(join(project, "use.ts"), TYPED_USE);
  await succeed(
    project,
    join(ROOT, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "use.ts",
  );
  expect(await succeed(project, process.execPath, "use.js")).toBe("finished\n");
}

const tool = (name) => join(ROOT, "node_modules/.bin", name);
const STRICT = "--strict --noEmit --module preserve --target es2022".split(" ");

async function checkReactTypes(project) {
  const wrong = '// @ts-expect-error\nexport const wrong = <trash-game className="wide" game-id={7} />;';
  writeFileSync(join(project, "table.tsx"), blocks("docs/integrating.md", "tsx")[0] + wrong);
  await succeed(project, "npm", "install", "--no-audit", "--no-fund", "@types/react@19");
  await succeed(project, tool("tsc"), ...STRICT, "--jsx", "react-jsx", "table.tsx");
}

/** Checks the types of a project's index.ts, bundles it with Wrangler and runs it on workerd. Returns its origin. */
async function startOwnWorker(project: string): Promise<string> {
  const types = join(ROOT, "node_modules/@cloudflare/workers-types/index.d.ts");
  await succeed(project, tool("tsc"), ...STRICT, "--lib", "es2022", "--skipLibCheck", types, "index.ts");
  await succeed(project, tool("wrangler"), "deploy", "--dry-run", "--outdir", "out");

  const { workerOptions } = unstable_getMiniflareWorkerOptions(join(project, "wrangler.toml"));
  const modules = [{ type: "ESModule", path: join(project, "out/index.js") }];
  const worker = new Miniflare({ ...workerOptions, modules, modulesRoot: project, cf: false });
  onTestFinished(() => worker.dispose());
  return (await worker.ready).origin;
}

function copyExample(project: string, ...names: string[]): void {
  for (const name of names) cpSync(join(project, "node_modules/trash-api/examples/worker", name), join(project, name));
}

/** The example as it is shipped. */
async function checkOwnWorker(project) {
  copyExample(project, "index.ts", "wrangler.toml");
  const origin = await startOwnWorker(project);
  const base = `${origin}/trash`;
  expect(await succeed(project, "npx", "trash-api", "check", base)).not.toMatch(/FAIL/i);
  expect(await succeed(project, process.execPath, join(ROOT, "examples/polling-player.mjs"), base)).toContain("wins");

  const created = await fetch(`${base}/v1/games`, { method: "POST" });
  const game = await (await fetch(origin + created.headers.get("location"))).json();
  for (const path of ["", "/developers", "/docs", "/console", `/embed/${game.id}`]) {
    const page = await fetch(base + path);
    for (const [, address] of (await page.text()).matchAll(
      /(?:src|href|content)="((?:\.\.|assets|embed|http)[^"]*)"/g,
    )) {
      expect((await fetch(new URL(address, page.url))).status, address).toBe(200);
    }
  }
  const [appChunk] = /chunk-mount-[\w-]+\.js/.exec(await (await fetch(`${base}/embed.js`)).text());
  for (const name of [appChunk, "app.js"]) {
    const { status, headers } = await fetch(`${base}/assets/${name}`);
    expect(status).toBe(200);
    expect(headers.get("access-control-allow-origin")).toBe("*");
  }
  expect((await (await fetch(`${base}/openapi.json`)).json()).servers[0].url).toBe("/trash");
  const [own, missing] = [await fetch(origin), await fetch(`${base}/v1/nothing`)];
  expect(own.status).toBe(200);
  expect(own.headers.get("access-control-allow-origin")).toBe(null);
  expect((await missing.json()).code).toBe("route_not_found");
  expect((await fetch(`${base}/v1/health`, { method: "PUT" })).status).toBe(405);
}

let tarball;
beforeAll(async () => {
  const folder = tempFolder();
  await succeed(ROOT, "npm", "pack", "--pack-destination", folder);
  tarball = join(folder, readdirSync(folder)[0]);
});

it("starts from a fresh clone with npm start alone", async () => {
  await serveAndPlay(await freshClone(), "npm", ["start", "--"], "examples/webhook-player.mjs");
});

it.each([
  ["npm pack", async () => tarball],
  ["a git URL", async () => `git+${pathToFileURL(await freshClone())}`],
])("installs from %s, serves a whole game and resolves its exports with types", async (_source, source) => {
  const project = await install(await source());
  await serveAndPlay(project, "npx", ["trash-api", "serve"], "node_modules/trash-api/examples/webhook-player.mjs");
  await checkExports(project);
  await checkReactTypes(project);
  await checkOwnWorker(project);
});

const MOUNTS = `
import { Hono } from "hono";
import { trash } from "trash-api/worker";

export { DirectoryObject, GameObject, LobbyObject, UserObject } from "trash-api/worker";

const app = new Hono<{ Bindings: { TITLE: string } }>();
app.use((_context, next) => next());
app.get("/own", (context) => context.text("Mine"));
app.route("/trash", trash);
app.route("/clubs/:club", new Hono().route("/cards", trash));
app.route("/", trash);
// @ts-expect-error It is a Hono app, not any.
trash.shuffle;
export default app;
`;

it.each(["4.6", "4", "5"])("mounts in Hono %s at the root, under a prefix and under a parameter", async (version) => {
  const project = await install(`hono@${version}`, "--omit=optional", tarball);
  copyExample(project, "wrangler.toml");
  writeFileSync(join(project, "index.ts"), MOUNTS);
  const origin = await startOwnWorker(project);
  for (const prefix of ["", "/trash", "/clubs/a%2Fb%20c/cards"]) {
    const created = await fetch(`${origin}${prefix}/v1/games`, { method: "POST" });
    expect(created.status, prefix).toBe(201);
    expect(created.headers.get("location")).toBe(`${prefix}/v1/games/${(await created.json()).game.id}`);
    for (const path of ["", "/", "/embed.js", "/push-worker.js"])
      expect((await fetch(origin + prefix + path)).status).toBe(200);

    const agent = new Client({ name: "test", version: "1" });
    await agent.connect(new StreamableHTTPClientTransport(new URL(`${origin}${prefix}/mcp`)));
    const game = { players: [{ name: "Agent" }], visibility: "private" };
    const { code, next } = (await agent.callTool({ name: "create_game", arguments: game })).structuredContent;
    expect(next).toContain(`${origin}${prefix}/j/${code}`);
    await agent.close();
  }
  expect(await succeed(project, "npx", "trash-api", "check", `${origin}/clubs/7/cards`)).not.toMatch(/FAIL/i);
  expect(await (await fetch(`${origin}/own`)).text()).toBe("Mine");
});

it("installs the client without workerd", async () => {
  const project = await install("--omit=optional", tarball);
  expect(readdirSync(join(project, "node_modules")).filter((name) => /workerd|miniflare/.test(name))).toEqual([]);
  await checkExports(project);
  const { code, stderr } = await run("npx", ["trash-api", "serve", "--port", "0"], { cwd: project, env });
  expect(code).toBe(3);
  expect(stderr).toContain("needs miniflare");
});
