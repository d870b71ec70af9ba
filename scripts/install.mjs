// Installs a folder's locked dependencies when one is missing or at another version. It can use none of them itself.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const folder = join(fileURLToPath(new URL("..", import.meta.url)), process.argv[2] ?? "");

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

if (!installed) {
  console.error("Installing the locked dependencies…");
  const command = "npm ci --ignore-scripts --include=dev --include=optional --no-audit --no-fund";
  process.exit(spawnSync(command, { cwd: folder, shell: true, stdio: ["ignore", 2, 2] }).status ?? 1);
}
