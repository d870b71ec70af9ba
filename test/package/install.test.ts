// These install from the package registry, so they are not part of `npm test`.
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, it } from "vitest";
import { launch, ROOT, run, tempFolder } from "../support/process.js";
import { portFreed } from "../support/server.js";

// npm hands its own settings to a script, which must not reach an install that stands for a user's.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/i.test(name)),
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
import { createGame } from "trash-api/engine";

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
});

it("installs the client without workerd", async () => {
  const project = await install("--omit=optional", tarball);
  expect(readdirSync(join(project, "node_modules")).filter((name) => /workerd|miniflare/.test(name))).toEqual([]);
  await checkExports(project);
  const { code, stderr } = await run("npx", ["trash-api", "serve", "--port", "0"], { cwd: project, env });
  expect([code, stderr]).toEqual([3, expect.stringContaining("needs miniflare")]);
});
