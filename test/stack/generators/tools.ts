import { join } from "node:path";
import { expect } from "vitest";
import { ROOT, run } from "../../support/process.js";

export const GENERATORS = join(ROOT, "test/stack/generators");

/** Runs a command that must succeed, and gives what it printed. */
export async function succeed(command, args, options) {
  const { code, stdout, stderr } = await run(command, args, options);
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

export const installGenerators = () => succeed(process.execPath, ["scripts/install.mjs", "test/stack/generators"]);

/** Runs a page's `bash` block against `server`, with the locked generator in place of the one that `npx` would fetch. */
export function runBlock(block, server, options) {
  const npx = `npx() { tool=\${1%@*}; shift; "${GENERATORS}/node_modules/.bin/$tool" "$@"; }`;
  return succeed("bash", ["-ec", `${npx}\n${block.replaceAll("http://127.0.0.1:8787", server.url)}`], options);
}
