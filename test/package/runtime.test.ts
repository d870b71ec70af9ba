// The local server runs on Miniflare 4 or 5, by the version of Node. CI runs these on both.
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { optionalDependencies } from "../../package.json";
import current from "../../scripts/current/package.json";
import { CLI, launch, ROOT, run, tempFolder } from "../support/process.js";
import { listenOnLoopback } from "../support/receiver.js";
import { EXPECTED_MINIFLARE, startCommand } from "../support/server.js";

const lockOf = (folder: string): Record<string, { version: string }> =>
  JSON.parse(readFileSync(join(ROOT, folder, "package-lock.json"), "utf8")).packages;

function copyOfBuild(...linkedFolders: string[]): string {
  const copy = tempFolder();
  for (const name of ["dist", "package.json"]) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  for (const name of linkedFolders) symlinkSync(join(ROOT, name), join(copy, name));
  return copy;
}

it("offers a package's users the two Miniflares that a clone is tested on", () => {
  const locked = [".", "scripts/current"].map((folder) => lockOf(folder)["node_modules/miniflare"].version);
  expect(optionalDependencies.miniflare.split(" || ")).toEqual(locked);
  expect(locked[1]).toBe(current.dependencies.miniflare);
});

it.each([".", "scripts/current"])("locks no old ws in %s", (folder) => {
  const copies = Object.entries(lockOf(folder)).filter(([path]) => path.endsWith("node_modules/ws"));
  expect(copies).not.toEqual([]);
  expect(copies.filter(([, { version }]) => version.localeCompare("8.23", "en", { numeric: true }) < 0)).toEqual([]);
});

it("serves on the newest Miniflare that this Node can run", async () => {
  const server = await startCommand();
  expect((await server.process.printed(/(?<=Miniflare )\d+/))[0]).toBe(EXPECTED_MINIFLARE);
});

it("deploys with the Wrangler that belongs to that Miniflare", async () => {
  const folder = EXPECTED_MINIFLARE === "4" ? "." : "scripts/current";
  const { version } = JSON.parse(readFileSync(join(ROOT, folder, "node_modules/wrangler/package.json"), "utf8"));
  expect((await run(process.execPath, ["scripts/wrangler.mjs", "--version"])).stdout).toContain(version);
});

it("keeps games at the top of the data folder, and leaves no temporary folder", async () => {
  const [data, TMPDIR] = [tempFolder(), tempFolder()];
  const args = [CLI, "serve", "--port", "0", "--data", data, "--var", "RATE_LIMITS=on"];
  const server = launch(process.execPath, args, { env: { ...process.env, TMPDIR } });
  const [url] = await server.printed(/http:\S+(?=\n)/);
  expect((await fetch(`${url}/v1/games`, { method: "POST" })).status).toBe(201);
  process.kill(server.pid, "SIGTERM");
  await server.closed;
  expect(readdirSync(data).filter((name) => !/^trash-api-\w+Object$|\.key$/.test(name))).toEqual([]);
  expect(readdirSync(join(data, "trash-api-GameObject"))).toContainEqual(expect.stringMatching(/^\w{64}\.sqlite$/));
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("trash-api"))).toEqual([]);
});

it.runIf(EXPECTED_MINIFLARE === "5")("says on Miniflare 4 that it cannot open a folder which 5 has used", async () => {
  const server = await startCommand();
  const game = await server.duel();
  await server.kill();
  // With no scripts/current/, the command finds the Miniflare 4 of the root.
  const args = ["dist/cli.js", "serve", "--port", "0", "--data", server.data];
  const ended = await run(process.execPath, args, { cwd: copyOfBuild("node_modules") });
  expect(ended).toMatchObject({ code: 3, stderr: expect.stringMatching(/^trash-api: .*Node 22\.19.*\n$/) });
  await server.start();
  expect(await game.read()).toEqual(game.created.game);
});

it("ends when workerd does", async () => {
  const server = await startCommand();
  const { stdout } = await run("pgrep", ["-P", String(server.process.pid), "workerd"]);
  expect(stdout).toMatch(/^\d+\n$/);
  process.kill(Number(stdout), "SIGKILL");
  expect(await server.process.closed).toMatchObject({ code: 3, stderr: expect.stringContaining("runtime stopped") });
});

// The real Worker refuses a loopback URL by its text. This stand-in does not, like a public name that resolves there.
it.each([
  ["true", "reached"],
  ["false", "refused"],
])("with WEBHOOK_ALLOW_LOOPBACK=%s, a fetch to loopback is %s by the runtime", async (allowed, outcome) => {
  const receiver = await listenOnLoopback((_request, response) => response.end("reached"));
  const copy = copyOfBuild("node_modules", "scripts");
  writeFileSync(
    join(copy, "dist/worker.js"),
    `class Empty {}
    export { Empty as GameObject, Empty as LobbyObject, Empty as UserObject, Empty as DirectoryObject };
    export default { fetch: () => fetch("${receiver.url}").catch(() => new Response("refused")) };`,
  );
  const args = ["dist/cli.js", "serve", "--port", "0", "--var", `WEBHOOK_ALLOW_LOOPBACK=${allowed}`];
  const [url] = await launch(process.execPath, args, { cwd: copy }).printed(/http:\S+(?=\n)/);
  expect(await (await fetch(url)).text()).toBe(outcome);
});
