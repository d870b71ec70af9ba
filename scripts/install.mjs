// Installs a folder's locked dependencies when one is missing or at another version. It can use none of them itself.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runsCurrentTools } from "./node-version.mjs";

/** @param {string} name A folder, from the root of the project. */
function install(name) {
  const folder = join(fileURLToPath(new URL("..", import.meta.url)), name);

  /** @param {string} path */
  function readJson(path) {
    const file = join(folder, path);
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null;
  }

  const { packages } = readJson("package-lock.json");
  const { dependencies, devDependencies, optionalDependencies } = packages[""];
  const installed = Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).every(
    (name) => readJson(`node_modules/${name}/package.json`)?.version === packages[`node_modules/${name}`].version,
  );
  if (installed) return;

  console.error("Installing the locked dependencies…");
  // npm would warn that a package wants a newer Node, though it only ever runs in the Worker.
  const command = "npm ci --ignore-scripts --include=dev --include=optional --no-audit --no-fund --loglevel=error";
  const { status } = spawnSync(command, { cwd: folder, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

install(process.argv[2] ?? "");
if (!process.argv[2] && runsCurrentTools) install("scripts/current");
