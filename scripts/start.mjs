// The server runs in this process, so a signal sent to it stops everything.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

for (const script of ["install.mjs", "build.mjs"]) {
  const { status } = spawnSync(process.execPath, [fileURLToPath(new URL(script, import.meta.url))], {
    stdio: "inherit",
  });
  if (status !== 0) process.exit(status ?? 1);
}

process.argv.splice(2, 0, "serve");
await import(new URL("../dist/cli.js", import.meta.url).href);
